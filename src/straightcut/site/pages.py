"""The pages of one build: read each, run them side by side, and render each with its results."""

import os
import posixpath
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from hashlib import sha256
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from straightcut.page.steps import Result, Step
from straightcut.site import PACKAGE
from straightcut.site.document import Document, PageError, Slot
from straightcut.site.downloads import for_the_browser, scripts
from straightcut.site.extension import Filled
from straightcut.site.notebook import for_jupyter, open_notebook, read_notebook
from straightcut.site.processes import Runner
from straightcut.site.proofreading import proofread
from straightcut.site.provenance import provenance
from straightcut.site.reading import read_markdown
from straightcut.site.snapshot import changed, snapshot
from straightcut.site.wheel import LINK_TO_WHEEL, wheel_path


class Pages:
    def __init__(self, config: MkDocsConfig, timeout: float) -> None:
        self.config = config
        self.runner = Runner(Path(config.config_file_path).parent, timeout)
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.package = snapshot([PACKAGE])
        self.provenance = provenance()
        self.documents: dict[str, Document] = {}
        self.notebooks: dict[str, Any] = {}
        self.makers: dict[str, Step] = {}  # of each figure's files
        self.running: dict[str, Future[list[Result]]] = {}

    def start(self, files: Files) -> None:
        pages = files.documentation_pages()
        self.documents = {file.src_uri: self.read(file) for file in pages}
        # Start the slow pages first, and render the quick ones while those still run.
        quick_first = sorted(pages, key=lambda file: _code_length(self.documents[file.src_uri]))
        for file in reversed(quick_first):
            self.running[file.src_uri] = self.pool.submit(self.run, file.src_uri)
        # A figure's files exist once its page is rendered, so pages that link to them go last.
        quick_first.sort(key=lambda file: "figures/" in self.documents[file.src_uri].markdown)
        for file in quick_first:
            files.remove(file)
            files.append(file)

    def add_scripts(self, in_order: list[Page], files: Files) -> None:
        """Publish each joined script, and run it, since it must work without its pages."""
        for name, text in scripts(self.documents[page.file.src_uri] for page in in_order).items():
            path = f"downloads/{name}"
            self.publish(path, text, files)
            self.documents[path] = Document("", "", (Slot(Step("script", "block", text, path)),))
            self.running[path] = self.pool.submit(self.run, path)

    def read(self, file: File) -> Document:
        path = str(file.abs_src_path)
        if path.endswith(".ipynb"):
            self.notebooks[file.src_uri] = open_notebook(Path(path))
            return read_notebook(self.notebooks[file.src_uri], path)
        try:
            return read_markdown(file.content_string, path)
        except UnicodeError as error:
            raise PageError(path, 1, f"save this page as UTF-8: {error}") from None

    def run(self, name: str) -> list[Result]:
        return self.runner.run(self.documents[name].steps)

    def describe(self, page: Page) -> None:
        document = self.documents[page.file.src_uri]
        page.markdown = document.markdown
        page.meta = get_data(document.front_matter)[1]

    def render(self, page: Page, files: Files) -> None:
        document = self.documents[page.file.src_uri]
        results = self.running.pop(page.file.src_uri).result()
        for step, result in zip(document.steps, results, strict=True):
            for path, text in result.files.items():
                first = self.makers.setdefault(path, step)
                if path not in files.src_uris:
                    self.publish(path, text, files)
                elif files.src_uris[path].content_string != text:
                    cause = f"{path} is also made at {first.file}:{first.line}; rename the newer id"
                    raise PageError(step.file, step.line, cause)
        footer = self.provenance
        if any(step.shown for step in document.steps):
            steps = for_the_browser(document.steps, results)
            name = f"steps-{sha256((page.url + steps).encode()).hexdigest()[:12]}.json"
            self.publish(posixpath.join(posixpath.dirname(page.file.dest_uri), name), steps, files)
            footer += f'<div hidden data-steps="{name}"></div>'
        if page.file.src_uri in self.notebooks:
            self._offer_notebook(page, files)
        self.convert(page, Filled(document, results, footer), files)
        # MkDocs looks for anchors before the figures are in the page.
        figures = {Path(path).stem for result in results for path in result.files}
        page.present_anchor_ids = figures.union(page.present_anchor_ids or ())

    def convert(self, page: Page, filled: Filled, files: Files) -> None:
        config = copy(self.config)
        config["markdown_extensions"] = [*config.markdown_extensions, filled]
        Page.render(page, config, files)
        proofread(page.content or "", filled.document.steps, filled.results)

    def publish(self, path: str, text: str, files: Files) -> None:
        file = File(path, None, self.config.site_dir, False, inclusion=InclusionLevel.INCLUDED)
        file.content_string = text
        files.append(file)

    def finish(self) -> None:
        """Wait for what no page has waited for."""
        for run in self.running.values():
            run.result()
        self.stop()

    def check_package(self) -> None:
        """Pages that ran before and after an edit would disagree."""
        for path in changed(self.package, snapshot([PACKAGE])):
            raise PageError(path, 1, "this file changed during the build; build again")

    def stop(self) -> None:
        self.runner.stopping.set()
        self.pool.shutdown(cancel_futures=True)

    def _offer_notebook(self, page: Page, files: Files) -> None:
        site, notebook = self.config.site_url, self.notebooks[page.file.src_uri]
        address = site and f"{site}{page.file.src_uri}"
        wheel = f"{site}{wheel_path()}" if site else posixpath.basename(wheel_path())
        whole = for_jupyter(notebook, address, wheel, solutions=True)
        bare = for_jupyter(notebook, address, wheel, solutions=False)
        stem = posixpath.join(posixpath.dirname(page.file.dest_uri), page.file.name)
        offers = {"Download the notebook": (f"{stem}.ipynb", whole)}
        if bare != whole:
            offers["Without solutions"] = f"{stem}-no-solutions.ipynb", bare
        for path, text in offers.values():
            self.publish(path, text, files)
        page.meta["downloads"] = [(label, path) for label, (path, _) in offers.items()]
        if not site and LINK_TO_WHEEL in files.src_uris:  # the notebook cannot say where it is
            page.meta["downloads"].append(("The package that it needs", wheel_path()))


def _code_length(document: Document) -> int:
    return sum(len(step.code) for step in document.steps)
