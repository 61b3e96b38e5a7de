"""Add to the site what a reader needs to run Python, in the browser or at home."""

import logging
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from mkdocs.config.base import LegacyConfig
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files

from straightcut.site import PACKAGE
from straightcut.site.runtime import licences
from straightcut.site.runtime.bytecode import precompiled
from straightcut.site.runtime.fetch import fetch_runtime
from straightcut.site.runtime.publish import package_sources, publish
from straightcut.site.runtime.tools import FetchError
from straightcut.site.wheel import LINK_TO_WHEEL, wheel, wheel_path

log = logging.getLogger("mkdocs.plugins.straightcut.browser")
log.setLevel(logging.INFO)  # a quiet build should also say what it left out


class BrowserPlugin(BasePlugin[LegacyConfig]):
    serving = False
    prepared = False
    runtime: Path | None = None
    packs: Future[dict[str, Path]]

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """With this method defined, MkDocs keeps one instance for every rebuild of `serve`."""
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        # Once is enough for `serve`: the browser compiles any module that has changed since.
        if not (self.serving and self.prepared):
            self._prepare()
        if self.runtime:
            script = ExtraScriptValue("assets/js/python/start.js")
            script.type = "module"
            config.extra_javascript.append(script)
            config.extra_css.append("assets/css/python.css")

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        package = File.generated(config, LINK_TO_WHEEL, content=wheel())
        package.dest_uri = wheel_path()
        files.append(package)
        files.append(File.generated(config, licences.PATH, content=self.licences))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self.runtime:
            return
        try:
            packs = self.packs.result()
        except FetchError as error:
            raise PluginError(f"Could not compile Python for the browser: {error}") from None
        folder = Path(config.site_dir, "assets", "python")
        # Each rebuild empties the site but for its hidden folders, which hosts do not serve.
        store = Path(config.site_dir, ".python") if self.serving else folder
        publish(self.runtime, packs, package_sources(PACKAGE), store, folder / "manifest.json")

    def _prepare(self) -> None:
        self.prepared = True
        self.licences = licences.theme_licences()
        try:
            self.runtime = fetch_runtime()
        except FetchError as error:
            if os.environ.get("CI"):
                raise PluginError(f"CI must build with Python for the browser: {error}") from None
            log.info(
                "Built with no Edit buttons, lab or table form, for want of Pyodide: %s", error
            )
            self.runtime = None
            return
        self.licences = (self.runtime / "licences.txt").read_text("utf-8") + self.licences
        background = ThreadPoolExecutor()
        self.packs = background.submit(precompiled, self.runtime, package_sources(PACKAGE))
        background.shutdown(wait=False)
