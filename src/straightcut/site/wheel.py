"""The package as a wheel that the site serves, so that a notebook needs no clone."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution, version
from zipfile import ZIP_STORED

from straightcut.site import PACKAGE
from straightcut.site.runtime.tools import read_folder, zipped

LINK_TO_WHEEL = "downloads/straightcut.whl"  # as a page writes it; the build adds the version
WHEEL = "Wheel-Version: 1.0\nGenerator: straightcut\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_path() -> str:
    """Where the site serves the wheel, from the site's root."""
    return f"downloads/straightcut-{version('straightcut')}-py3-none-any.whl"


def wheel() -> bytes:
    """What a build backend would make, in a fraction of the time and from an installed copy too."""
    files = {f"straightcut/{name}": content for name, content in read_folder(PACKAGE).items()}
    if not (PACKAGE / "site" / "project").exists():  # a clone keeps the pages beside the package
        clone, project = PACKAGE.parents[1], "straightcut/site/project"
        files[f"{project}/mkdocs.yml"] = (clone / "mkdocs.yml").read_bytes()
        for name, content in read_folder(clone / "docs").items():
            files[f"{project}/docs/{name}"] = content
    files = {name: files[name] for name in sorted(files) if _is_source(name)}

    installed = distribution("straightcut")
    about = f"straightcut-{installed.version}.dist-info"
    for name in ("METADATA", "entry_points.txt"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{about}/WHEEL"] = WHEEL.encode()
    record = [f'"{name}",{_hash(content)},{len(content)}\n' for name, content in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    return zipped(files, ZIP_STORED)  # it is made again at every save


def _is_source(name: str) -> bool:
    return "__pycache__" not in name and "/." not in name


def _hash(content: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
