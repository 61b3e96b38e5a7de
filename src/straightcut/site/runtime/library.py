"""Cut the standard library and the wheels into archives, for the browser to fetch as it needs."""

import json
from collections import defaultdict
from pathlib import PurePosixPath

from straightcut.site.runtime.tools import zipped

UNUSED_FOLDERS = {"bin", "tests", "include", "_examples", "_pyinstaller"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a"}


def is_used(name: str) -> bool:
    if ".dist-info/" in name:  # Pyodide would read these at every start
        return False
    path = PurePosixPath(name)
    return not UNUSED_FOLDERS.intersection(path.parts) and path.suffix not in UNUSED_SUFFIXES


def archives(modules: dict[str, bytes]) -> dict[str, bytes]:
    """The archives, and `library.json`, which gives the size of every file in each."""
    groups: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, content in sorted(modules.items()):
        path = PurePosixPath(name.removeprefix("site-packages/"))
        groups[f"library/{_group(path)}.zip"][name] = content
    index = {
        archive: {name: len(content) for name, content in files.items()}
        for archive, files in groups.items()
    }
    packed = {archive: zipped(files) for archive, files in groups.items()}
    return packed | {"library.json": json.dumps(index, separators=(",", ":")).encode()}


def _group(path: PurePosixPath) -> str:
    """A module travels with its package, but numpy is too large to go whole."""
    if path.suffix == ".so":
        parts = path.parts
    elif path.parts[0] == "numpy":
        parts = path.parent.parts[:2]
    else:
        parts = path.parts[:1]
    # Some hosts hide a file whose name starts with an underscore.
    return "-".join(part.partition(".")[0].strip("_") for part in parts).lower()
