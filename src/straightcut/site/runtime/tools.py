"""Running npm, node and uv, and writing archives."""

import os
import shutil
import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SILENCE, PATIENCE = 10, 300  # seconds to wait for a reply, and for a whole command


class FetchError(Exception):
    """The runtime could not be made ready. The message is one line."""


def run(tool: str, command: list[str], folder: Path) -> None:
    program = shutil.which(command[0])  # finds npm.cmd on Windows
    if not program:
        raise FetchError(f"{tool} is not installed")
    environment = os.environ | {"UV_HTTP_RETRIES": "0", "UV_HTTP_TIMEOUT": str(SILENCE)}
    try:
        subprocess.run(
            [program, *command[1:]],
            cwd=folder,
            env=environment,
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise FetchError(f"{tool} took over {PATIENCE} seconds") from None
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode("utf-8", "replace").strip().splitlines() or ["it gave no reason"]
        raise FetchError(f"{tool} failed ({said[0]})") from None


def read_folder(folder: Path, pattern: str = "*") -> dict[str, bytes]:
    files = (file for file in folder.rglob(pattern) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_whole(file: Path, content: bytes) -> None:
    """A cached file is either all there or missing, even after an interrupt."""
    partial = file.with_name("partial")
    partial.write_bytes(content)
    partial.replace(file)


def zipped(files: dict[str, bytes], compression: int = ZIP_DEFLATED) -> bytes:
    """An archive without dates, so that the same files give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, compression)
    return buffer.getvalue()


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]
