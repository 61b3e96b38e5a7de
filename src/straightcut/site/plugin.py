"""The guarantees that a Markdown extension cannot give, because they concern MkDocs itself."""

import gc
import logging
import signal
from collections.abc import Callable, Iterator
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
from straightcut.site.child import PACKAGE, stamp
from straightcut.site.notebook import as_download, as_markdown, read_notebook
from straightcut.site.page import PageError, find_pieces
from straightcut.site.preview import Preview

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
        gc.freeze()  # or every collection would search all the imported libraries again
        if command == "serve":
            self.preview = Preview()

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        if jupyter := config.plugins.get("mkdocs-jupyter"):
            jupyter.config.update(JUPYTER_SETTINGS)
        if self.preview:
            self.preview.begin()
        config.watch.append(str(PACKAGE))
        jobs = sorted(_jobs(config), key=lambda job: sum(len(step.code) for step in job.steps))
        if self.preview and jobs:
            saved = max(jobs, key=lambda job: stamp(str(job.page)))
            jobs.sort(key=lambda job: job is saved)
        for job in reversed(jobs):
            runner.start(job)
        self.slowest_last = {str(job.page): place for place, job in enumerate(jobs)}

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        reference: Any = config.plugins.get("mkdocstrings")
        if self.preview and reference:
            reference.get_handler("python").env.bytecode_cache = self.preview.templates

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        # Render the quick pages while the code of the slow ones is still running.
        pages = files.documentation_pages()
        for file in sorted(
            pages, key=lambda file: self.slowest_last.get(str(file.abs_src_path), 0)
        ):
            files.remove(file)
            files.append(file)

    @event_priority(-100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        if page.file.src_uri.endswith(".ipynb"):  # read as it is rendered, where errors are shown
            vars(page)["read_source"] = lambda _: vars(page).update(markdown="", meta={})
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


def _jobs(config: MkDocsConfig) -> Iterator[runner.Job]:
    root = Path(config.config_file_path).parent
    timeout = config.mdx_configs.get(EXTENSION, {}).get("timeout", runner.TIMEOUT)
    for path in sorted(Path(config.docs_dir).rglob("[!.]*")):
        if path.suffix in (".md", ".ipynb") and ".ipynb_checkpoints" not in path.parts:
            with suppress(PageError, UnicodeError, OSError):  # reported when the page is rendered
                is_notebook = path.suffix == ".ipynb"
                text = as_markdown(read_notebook(path)) if is_notebook else path.read_text("utf-8")
                steps = tuple(piece for piece in find_pieces(text, path) if piece.runs)
                yield runner.Job(path, steps, root, timeout)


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
