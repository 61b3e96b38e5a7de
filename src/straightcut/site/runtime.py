"""Fetch, once, the Python and the editor that the site serves to its readers."""

import os
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

# package.json names the same versions, for their types.
NPM = {"pyodide": "314.0.8", "prism-code-editor": "5.4.0"}
TAKEN = {  # the name on the site, and in the npm package
    "pyodide": {
        "pyodide.js": "pyodide.mjs",  # some servers do not know that .mjs is a script
        "pyodide.asm.js": "pyodide.asm.mjs",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
        "python_stdlib.zip": "python_stdlib.zip",
        "pyodide-package.json": "package.json",  # names its licence and where its source is
    },
    "prism-code-editor": {
        "editor/LICENSE": "LICENSE",
        **{
            f"editor/{name}": f"dist/{name}"
            for name in (
                *("index.js", "layout.css", "prism/languages/python.js", "utils/index.js"),
                *("core-BIWFpCIO.js", "core-Dr0o9A-8.js"),  # these four are imported by those
                *("patterns-DSInPV_c.js", "utils--SPWoSa0.js"),
            )
        },
    },
}
WHEELS = {
    "numpy.zip": ["numpy==2.6.0"],
    "chardet.zip": ["chardet==7.8.0"],
    "openpyxl.zip": ["openpyxl==3.1.5", "et-xmlfile==2.0.0"],
}
PLATFORM = ["--python-version=3.14", "--python-platform=wasm32-pyemscripten_2026_0"]
UNUSED_FOLDERS = {"bin", "tests", "f2py", "include", "_examples", "_pyinstaller"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a"}

FILES = [*(name for taken in TAKEN.values() for name in taken), *WHEELS]
VERSION = sha256(repr((NPM, TAKEN, WHEELS, PLATFORM)).encode()).hexdigest()[:12]
SILENCE, PATIENCE = 10, 300  # seconds to wait for a reply, and for a whole download


class FetchError(Exception):
    """The runtime could not be fetched. The message is one line."""


def fetch_runtime() -> Path:
    """The folder that holds `FILES`, in the user's cache."""
    cache = user_cache_path("straightcut") / VERSION
    if all((cache / name).exists() for name in FILES):
        return cache
    npm = shutil.which("npm")  # finds npm.cmd on Windows
    if not npm:
        raise FetchError("npm is not installed")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as folder:
            scratch = Path(folder)
            _fetch_packages(npm, scratch)
            _fetch_wheels(scratch)
            # Each file arrives whole, so an interrupted or a rival fetch does no harm.
            for name in FILES:
                (cache / name).parent.mkdir(parents=True, exist_ok=True)
                if not (cache / name).exists():
                    (scratch / name).replace(cache / name)
    except OSError as error:
        raise FetchError(f"cannot fill {cache}: {error.strerror}") from None
    return cache


def archive(target: Path, root: Path, files: list[Path]) -> None:
    """Zip the files without their dates, so that the same files give the same bytes."""
    with ZipFile(target, "w") as zipped:
        for file in sorted(files):
            entry = ZipInfo(file.relative_to(root).as_posix())
            zipped.writestr(entry, file.read_bytes(), ZIP_DEFLATED)


def _fetch_packages(npm: str, scratch: Path) -> None:
    wanted = [f"{name}@{version}" for name, version in NPM.items()]
    hurry = ["--fetch-retries=0", f"--fetch-timeout={1000 * SILENCE}", "--prefer-offline"]
    _run("npm", [npm, "pack", *wanted, *hurry, "--loglevel=error"], scratch)
    for package, version in NPM.items():
        with tarfile.open(scratch / f"{package}-{version}.tgz") as packed:
            for name, source in TAKEN[package].items():
                content = packed.extractfile(f"package/{source}")
                assert content, f"{source} is not a file"
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).write_bytes(content.read())


def _fetch_wheels(scratch: Path) -> None:
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    install += [*PLATFORM, "--only-binary=:all:", "--no-deps"]
    for name, wheels in WHEELS.items():
        root = scratch / Path(name).stem
        _run("uv", [*install, "--target", str(root), *wheels], scratch)
        files = [file for file in root.rglob("[!.]*") if _is_used(file, root)]
        archive(scratch / name, root, files)


def _is_used(file: Path, root: Path) -> bool:
    unused = UNUSED_FOLDERS.intersection(file.relative_to(root).parts)
    return file.is_file() and not unused and file.suffix not in UNUSED_SUFFIXES


def _run(tool: str, command: list[str], folder: Path) -> None:
    environment = os.environ | {"UV_HTTP_RETRIES": "0", "UV_HTTP_TIMEOUT": str(SILENCE)}
    try:
        subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=PATIENCE, check=True
        )
    except subprocess.TimeoutExpired:
        raise FetchError(f"{tool} took over {PATIENCE} seconds") from None
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode("utf-8", "replace").strip().splitlines() or ["it gave no reason"]
        raise FetchError(f"{tool} could not fetch it ({said[0]})") from None
