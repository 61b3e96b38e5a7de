"""What tests of whole programs share."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from html import unescape
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]
SUB_PATH = "/under/a/path/"
SITE_URL = f"https://example.org{SUB_PATH}"
REPO_URL = "https://example.org/repository"
PAGES = [
    path.relative_to(ROOT / "docs").with_suffix("").as_posix().removesuffix("index") + "/"
    for path in sorted((ROOT / "docs").rglob("*"))
    if path.suffix in (".md", ".ipynb") and ".ipynb_checkpoints" not in path.parts
]
PAGES = [page.lstrip("/") for page in PAGES]


def run(module, *arguments, cwd, **environment):
    """Run `python -m module`, with both of its streams in `stdout`."""
    return subprocess.run(
        [sys.executable, "-X", "utf8", "-m", module, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def missing(reason):
    """Skip a test for lack of a tool, except in CI, where every test must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def block(code, options=""):
    return f'```python exec="on" {options}\n{code}\n```\n\n'


@contextmanager
def serving(command, cwd, output=None, **environment):
    """Run a server whose command names `{port}`, and yield a way to wait for a page's text."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def wait_for(path, text):
        shown, deadline = "", time.monotonic() + 120
        while text not in shown and text not in unescape(re.sub("<[^>]*>", "", shown)):
            assert server.poll() is None, "the server stopped"
            assert time.monotonic() < deadline, f"never saw {text!r} in {shown[-2000:]}"
            time.sleep(0.02)
            with suppress(OSError), urlopen(wait_for.address + path, timeout=60) as page:
                shown = page.read().decode()
        return shown

    wait_for.address = f"http://127.0.0.1:{port}/"
    arguments = [str(argument).format(port=port) for argument in command]
    with subprocess.Popen(
        arguments, cwd=cwd, env=os.environ | environment, stderr=output
    ) as server:
        try:
            yield wait_for
        finally:
            server.terminate()
