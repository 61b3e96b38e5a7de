"""Write the runtime into the site, under names that change when the files do."""

import json
import os
import shutil
from pathlib import Path

from straightcut.site.runtime.tools import digest, read_folder, zipped


def package_sources(package: Path) -> dict[str, bytes]:
    """The package as the browser gets it: without the code that builds the site."""
    return {
        f"{package.name}/{name}": content
        for name, content in sorted(read_folder(package, "[!.]*").items())
        if "__pycache__" not in name and not name.startswith("site/")
    }


def publish(
    cache: Path, packs: dict[str, Path], sources: dict[str, bytes], store: Path, manifest: Path
) -> None:
    """Add to `store` what it lacks, and write a manifest of the current names."""
    public = store / cache.name
    if not public.exists():
        shutil.copytree(cache / "public", public, copy_function=shutil.copyfile)
    files = {
        file.relative_to(public).as_posix(): file
        for pattern in ("*.*", "editor/**/*.*")
        for file in sorted(public.glob(pattern))
    }
    for kind, pack in packs.items():
        files[kind] = store / pack.name
        if not files[kind].exists():
            shutil.copyfile(pack, files[kind])
    files["package.zip"] = store / f"{digest(repr(sources).encode())}.zip"
    if not files["package.zip"].exists():
        installed = {f"site-packages/{name}": content for name, content in sources.items()}
        files["package.zip"].write_bytes(zipped(installed))
    entries = {
        name: {
            "path": Path(os.path.relpath(file, manifest.parent)).as_posix(),
            "size": file.stat().st_size,
        }
        for name, file in files.items()
    }
    manifest.parent.mkdir(parents=True, exist_ok=True)
    manifest.write_text(json.dumps(entries), encoding="utf-8")
