"""The MkDocs plugin, which hands each event of a build to its pages."""

import logging
import signal
from pathlib import Path
from typing import Any

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from straightcut.site import PACKAGE
from straightcut.site.pages import Pages
from straightcut.site.processes import TIMEOUT
from straightcut.site.serve.notices import Notices
from straightcut.site.serve.reuse import Memory, ServedPages
from straightcut.site.styles import trim_page, trim_theme

EXTENSION = "straightcut.site.extension"
JUPYTER_SETTINGS = {
    "include": ["*.ipynb"],  # not helper .py files
    "ignore": ["*.md"],  # or it parses every page to see whether it is a notebook
    "cache": False,  # it is not keyed on the package
    "include_source": False,  # it would publish stored outputs
    "mathjax_version": 2,  # any other puts a CDN loader on every page
}


class SitePlugin(BasePlugin[LegacyConfig]):
    pages: Pages
    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        if dirty:
            raise Abort("--dirty would keep results that have changed; leave it out.")
        # Strict mode counts the warnings that are logged, and -q would stop them being logged.
        log = logging.getLogger("mkdocs")
        log.setLevel(min(log.getEffectiveLevel(), logging.WARNING))
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch files go
        self.serving = command == "serve"
        if self.serving:
            self.notices, self.memory = Notices(), Memory()

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        if jupyter := config.plugins.get("mkdocs-jupyter"):
            jupyter.config.update(JUPYTER_SETTINGS)
        config.watch.append(str(PACKAGE))
        config.markdown_extensions = [e for e in config.markdown_extensions if e != EXTENSION]
        timeout = config.mdx_configs.get(EXTENSION, {}).get("timeout", TIMEOUT)
        if self.serving:
            self.notices.begin()
            self.pages = ServedPages(config, timeout, self.memory)
        else:
            self.pages = Pages(config, timeout)

    @event_priority(-100)  # after mkdocs-jupyter has made each notebook a page
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        self.pages.start(files)

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self.pages.add_scripts(nav.pages, files)

    @event_priority(-100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        # This replaces MkDocs's reading of the file, and mkdocs-jupyter's own rendering, which
        # skips link checks and extensions.
        vars(page)["read_source"] = lambda _: self.pages.describe(page)
        vars(page)["render"] = lambda *_: self.pages.render(page, files)

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> None:
        self.pages.finish()
        if self.serving:
            env.bytecode_cache = self.memory.templates

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        return trim_page(output)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self.serving:
            self.pages.check_package()
            trim_theme(Path(config.site_dir))
        elif self.notices.show_warnings(config.site_dir):
            self.memory.rendered.clear()  # a page's warnings are logged only when it is rendered

    def on_serve(self, server: LiveReloadServer, *, config: MkDocsConfig, **_: Any) -> None:
        if self.serving:
            self.notices.attach(server, [config.docs_dir, config.config_file_path])

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()
        if self.serving:
            self.memory.rendered.clear()

    def on_shutdown(self) -> None:
        if hasattr(self, "pages"):
            self.pages.stop()
