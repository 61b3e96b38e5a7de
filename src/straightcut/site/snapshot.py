"""Tell whether any file in a folder has changed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

Snapshot = dict[str, tuple[int, int, int]]
NOT_SOURCES = ("__pycache__", "node_modules")


def snapshot(folders: Iterable[Path]) -> Snapshot:
    """A stamp for each file, but for hidden folders, environments and built sites."""
    files = []
    for top in folders:
        for folder, subfolders, names in os.walk(top):
            if "pyvenv.cfg" in names or "sitemap.xml.gz" in names:
                subfolders.clear()
                continue
            subfolders[:] = [n for n in subfolders if n[0] != "." and n not in NOT_SOURCES]
            files += [f"{folder}{os.sep}{name}" for name in names]
    return stamps(files)


def stamps(paths: Iterable[str]) -> Snapshot:
    found = {}
    for path in paths:
        with suppress(OSError):  # it has just gone
            status = Path(path).stat()
            found[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return found


def changed(before: Snapshot, after: Snapshot) -> list[str]:
    return sorted({path for path, _ in before.items() ^ after.items()})
