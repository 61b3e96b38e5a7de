"""Add to the site what it needs to run Python in the browser."""

import json
import logging
import os
import shutil
from hashlib import sha256
from pathlib import Path

from mkdocs.config.base import LegacyConfig
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin

from straightcut.site import PACKAGE
from straightcut.site.runtime import FILES, VERSION, FetchError, archive, fetch_runtime

log = logging.getLogger("mkdocs.plugins.straightcut.browser")
log.setLevel(logging.INFO)  # a quiet build should also say what it left out


class BrowserPlugin(BasePlugin[LegacyConfig]):
    runtime: Path | None = None
    gave_up = False

    def on_startup(self, **_: object) -> None:
        """With this method defined, MkDocs keeps one instance for every rebuild of `serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        self.runtime = None if self.gave_up else self._fetch()
        if self.runtime:
            script = ExtraScriptValue("assets/js/python/start.js")
            script.type = "module"
            config.extra_javascript.append(script)
            config.extra_css.append("assets/css/python.css")

    def _fetch(self) -> Path | None:
        try:
            return fetch_runtime()
        except FetchError as error:
            if os.environ.get("CI"):
                raise PluginError(f"CI must build with Python for the browser: {error}") from None
            log.info("Built with no Edit buttons or table form, for want of Pyodide: %s", error)
            self.gave_up = True
            return None

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self.runtime:
            publish(self.runtime, PACKAGE, Path(config.site_dir, "assets", "python"))


def publish(runtime: Path, package: Path, folder: Path) -> None:
    """Write the files under names that change when they do, and a manifest of those names."""
    for name in FILES:
        (folder / VERSION / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(runtime / name, folder / VERSION / name)
    zipped = folder / "package.zip"
    archive(zipped, package.parent, _sources(package))
    digest = sha256(zipped.read_bytes()).hexdigest()[:12]
    paths = {name: f"{VERSION}/{name}" for name in FILES} | {zipped.name: f"package-{digest}.zip"}
    zipped.replace(folder / paths[zipped.name])
    manifest = {
        name: {"path": path, "size": (folder / path).stat().st_size} for name, path in paths.items()
    }
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _sources(package: Path) -> list[Path]:
    bundled_site = package / "site" / "project"
    return [
        file
        for file in package.rglob("[!.]*")
        if file.is_file() and "__pycache__" not in file.parts and bundled_site not in file.parents
    ]
