"""Serve or build the copy of the site that ships inside the package."""

import json
import os
import socket
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from mkdocs.__main__ import cli

from straightcut.site import PACKAGE

MANIFEST = ".straightcut-site.json"  # lists what a build wrote, so that only that is ever removed


def serve(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError) as error:
        raise ValueError(f"cannot serve on port {port}: {error}; choose one with --port") from None
    _mkdocs("serve", "--dev-addr", f"127.0.0.1:{port}", "--no-livereload")


def build(directory: Path) -> None:
    """Write the site to a folder that is new, empty, or holds only an earlier build."""
    if directory.resolve().is_relative_to(PACKAGE.resolve()):
        raise ValueError(f"{directory} is inside the installed package; choose another folder")
    _earlier_build(directory)
    with TemporaryDirectory() as scratch:
        # The folder is not touched until the build has succeeded.
        _mkdocs("build", "--quiet", "--site-dir", scratch)
        written = dict(_contents(Path(scratch)))
        try:
            for name in _earlier_build(directory):
                (directory / name).unlink()
            directory.mkdir(parents=True, exist_ok=True)
            (directory / MANIFEST).write_text(json.dumps(written), encoding="utf-8")
            Path(scratch).chmod(directory.stat().st_mode)  # copytree copies the folder's mode
            copytree(scratch, directory, dirs_exist_ok=True)
        except OSError as error:
            raise ValueError(f"cannot write to {directory}: {error}") from None
    print(f"Built the site in {directory}")


def _earlier_build(directory: Path) -> list[str]:
    if directory.exists() and not directory.is_dir():
        raise ValueError(f"{directory} is a file, not a folder")
    manifest = directory / MANIFEST
    names = []
    try:
        ours = json.loads(manifest.read_text(encoding="utf-8")) if manifest.exists() else {}
        for name, digest in _contents(directory):
            if ours.get(name) != digest:
                raise ValueError(f"{directory} holds other files, such as {name}; use an empty one")
            names.append(name)
    except (OSError, json.JSONDecodeError) as error:
        raise ValueError(f"cannot tell what is in {directory}: {error}") from None
    return names


def _contents(folder: Path) -> Iterator[tuple[str, str]]:
    """Each file's name and digest."""
    for path in folder.rglob("*"):
        if path.name != MANIFEST and (path.is_symlink() or not path.is_dir()):
            digest = sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
            yield path.relative_to(folder).as_posix(), digest


def _mkdocs(*arguments: str) -> None:
    bundled = PACKAGE / "site" / "project"
    project = bundled if bundled.exists() else PACKAGE.parents[1]  # a clone has no bundled copy
    os.environ["NO_MKDOCS_2_WARNING"] = "1"  # the theme's notice is for the site's maintainers
    try:
        cli([*arguments, "--config-file", str(project / "mkdocs.yml")])
    except SystemExit as exit:
        if exit.code:
            raise SystemExit(2) from None
