"""Fetch, once, the Python and the editor that the site serves to its readers.

The cache holds `public/`, which is served as it is, `lib/`, which is the browser's library
unpacked, `pyodide/`, which is npm's package, and `licences.txt`.
"""

import json
import shutil
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from straightcut.site.runtime.library import archives, is_used
from straightcut.site.runtime.licences import runtime_licences
from straightcut.site.runtime.pins import NPM, PLATFORM, SERVED, WHEELS
from straightcut.site.runtime.tools import (
    SILENCE,
    FetchError,
    digest,
    read_folder,
    run,
    write_folder,
    write_whole,
)

RECIPE = ("fetch.py", "library.py", "licences.py", "pins.py")
VERSION = digest(b"".join(Path(__file__).with_name(name).read_bytes() for name in RECIPE))


def fetch_runtime() -> Path:
    """The runtime's folder in the user's cache."""
    cache = user_cache_path("straightcut") / VERSION
    listing = cache / "contents.json"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            names = json.loads(listing.read_bytes()) if listing.exists() else []
            if not names or not all((cache / name).exists() for name in names):
                listing.unlink(missing_ok=True)
                files = _download()
                write_folder(cache, files)
                write_whole(listing, json.dumps(list(files)).encode())
    except OSError as error:
        raise FetchError(f"cannot fill {cache}: {error.strerror}") from None
    return cache


def _download() -> dict[str, bytes]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        npm = _npm_packages(Path(scratch))
        library = Path(scratch, "lib")
        shutil.unpack_archive(Path(scratch, "python_stdlib.zip"), library)
        _install_wheels(library / "site-packages", Path(scratch))
        installed = read_folder(library, "[!.]*")
    modules = {name: content for name, content in installed.items() if is_used(name)}
    # Without its list of packages, Pyodide does not offer to install what the site lacks.
    lock = json.loads(npm["pyodide/pyodide-lock.json"]) | {"packages": {}}
    return {
        **{name: content for name, content in npm.items() if name.startswith("pyodide/")},
        **{f"lib/{name}": content for name, content in modules.items()},
        **{f"public/{name}": npm[source] for name, source in SERVED.items()},
        **{f"public/{name}": content for name, content in archives(modules).items()},
        "public/pyodide-lock.json": json.dumps(lock).encode(),
        "licences.txt": runtime_licences(npm, installed).encode(),
    }


def _npm_packages(scratch: Path) -> dict[str, bytes]:
    wanted = [f"{name}@{version}" for name, (version, _) in NPM.items()]
    hurry = ["--fetch-retries=0", f"--fetch-timeout={1000 * SILENCE}", "--prefer-offline"]
    run("npm", ["npm", "pack", *wanted, *hurry, "--loglevel=error"], scratch)
    files = {}
    for package, (version, pinned) in NPM.items():
        packed = scratch / f"{package}-{version}.tgz"
        if sha256(packed.read_bytes()).hexdigest() != pinned:
            raise FetchError(f"npm's {package} {version} does not have the pinned hash")
        with tarfile.open(packed) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    files[member.name.replace("package", package, 1)] = file.read()
    (scratch / "python_stdlib.zip").write_bytes(files["pyodide/python_stdlib.zip"])
    return files


def _install_wheels(target: Path, scratch: Path) -> None:
    lines = [f"{name}=={version} --hash=sha256:{pin}\n" for name, (version, pin) in WHEELS.items()]
    (scratch / "wheels.txt").write_text("".join(lines), encoding="utf-8")
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    install += [*PLATFORM, "--only-binary=:all:", "--no-deps", "--require-hashes"]
    run("uv", [*install, "--target", str(target), "--requirements", "wheels.txt"], scratch)
