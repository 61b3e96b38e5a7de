"""What tests of whole programs share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SUB_PATH = "/under/a/path/"
SITE_URL = f"https://example.org{SUB_PATH}"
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
