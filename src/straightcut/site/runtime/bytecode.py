"""Compile ahead what every start needs, since most of a cold start is compiling Python.

Only Pyodide can write its own bytecode, so it rehearses a start under node.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from straightcut.site.runtime.tools import digest, run, write_folder, write_whole

STAGE = ("rehearsal.mjs", "rehearsal.py", "tools.py")


def precompiled(cache: Path, sources: dict[str, bytes]) -> dict[str, Path]:
    """The packs in the cache that start a package with these sources."""
    files = sources | {name: Path(__file__).with_name(name).read_bytes() for name in STAGE}
    record = cache / f"rehearsal-{digest(repr(files).encode())}.json"
    with FileLock(cache / "lock"):
        packs = json.loads(record.read_bytes()) if record.exists() else {}
        if not packs or not all((cache / name).exists() for name in packs.values()):
            with TemporaryDirectory() as folder:
                write_folder(Path(folder), files)
                run("node", ["node", "rehearsal.mjs", str(cache)], Path(folder))
                write_whole(record, Path(folder, "packs.json").read_bytes())
            packs = json.loads(record.read_bytes())
    return {kind: cache / name for kind, name in packs.items()}
