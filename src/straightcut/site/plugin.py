"""The guarantees that a Markdown extension cannot give, because they concern MkDocs itself."""

import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from straightcut.site import runner
from straightcut.site.child import PACKAGE
from straightcut.site.notebook import as_download, as_markdown, read_notebook
from straightcut.site.page import PageError, find_pieces
from straightcut.site.preview import Preview
from straightcut.site.reuse import put_saved_page_last

EXTENSION = "straightcut.site.extension"
JUPYTER_SETTINGS = {
    "include": ["*.ipynb"],  # not helper .py files
    "ignore": ["*.md"],  # or it parses every page to see whether it is a notebook
    "cache": False,  # it is not keyed on the package
    "include_source": False,  # it would publish stored outputs
    "mathjax_version": 2,  # any other puts a CDN loader on every page
}


class SitePlugin(BasePlugin[LegacyConfig]):
    preview: Preview | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        if dirty:
            raise Abort("--dirty would keep results that have changed; leave it out.")
        # Strict mode counts the warnings that are logged, and -q would stop them being logged.
        log = logging.getLogger("mkdocs")
        log.setLevel(min(log.getEffectiveLevel(), logging.WARNING))
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that children are ended
        if command == "serve":
            self.preview = Preview()

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        if jupyter := config.plugins.get("mkdocs-jupyter"):
            jupyter.config.update(JUPYTER_SETTINGS)
        if self.preview:
            self.preview.begin()
        config.watch.append(str(PACKAGE))
        self._start_pages(config)

    def _start_pages(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path).parent
        timeout = config.mdx_configs.get(EXTENSION, {}).get("timeout", runner.TIMEOUT)
        for path in sorted(Path(config.docs_dir).rglob("[!.]*")):
            if path.suffix in (".md", ".ipynb") and ".ipynb_checkpoints" not in path.parts:
                with suppress(PageError, UnicodeError):  # reported when the page is rendered
                    steps = tuple(each for each in find_pieces(_text(path), path) if each.runs)
                    runner.start(runner.Job(path, steps, root, timeout))

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        reference: Any = config.plugins.get("mkdocstrings")
        if self.preview and reference:
            reference.get_handler("python").env.bytecode_cache = self.preview.templates

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        if self.preview:
            put_saved_page_last(files)

    @event_priority(-100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        # This also undoes mkdocs-jupyter's override, which skips link checks and extensions.
        if self.preview:
            render = partial(_render, self.preview.pages.render, page)
            vars(page)["render"] = partial(self.preview.render, page, render)
        else:
            vars(page)["render"] = partial(_render, Page.render, page)

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> None:
        runner.stop()
        if self.preview:
            env.bytecode_cache = self.preview.templates

    def on_build_error(self, *, error: Exception) -> None:
        runner.stop()

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self.preview:
            self.preview.show_warnings(Path(config.site_dir))

    def on_serve(self, server: LiveReloadServer, *, config: MkDocsConfig, **_: Any) -> None:
        if self.preview:
            self.preview.attach(server, [config.docs_dir, config.config_file_path])

    def on_shutdown(self) -> None:
        runner.stop()


def _text(path: Path) -> str:
    return as_markdown(read_notebook(path)) if path.suffix == ".ipynb" else path.read_text("utf-8")


def _render(render: Callable[..., None], page: Page, config: MkDocsConfig, files: Files) -> None:
    source = Path(page.file.abs_src_path or "")
    if source.suffix == ".ipynb":
        notebook = read_notebook(source)
        page.markdown = as_markdown(notebook)
        page.meta.update(description=notebook.metadata.get("description"))
        page.meta["download"] = f"{page.url}{source.name}"
        content = as_download(notebook, config.site_url, page.file.src_uri)
        File.generated(config, page.meta["download"], content=content).copy_file()
    render(page, config, files)
