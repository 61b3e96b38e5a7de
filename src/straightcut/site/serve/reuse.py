"""Skip the work that a save cannot have changed, and keep going when a page fails."""

import logging
import os
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from straightcut.page.steps import Result
from straightcut.site import PACKAGE
from straightcut.site.document import GAP, Document, PageError
from straightcut.site.extension import Filled
from straightcut.site.pages import Pages
from straightcut.site.serve.notices import SHOWN, notice
from straightcut.site.snapshot import snapshot, stamps

RENDERED = ("content", "toc", "present_anchor_ids", "links_to_anchors", "_title_from_render")
NAMES_A_PAGE = re.compile(r"\bdocs\b|\.md\b|\.ipynb\b")


class CompiledTemplates(BytecodeCache):
    """Jinja discards an entry whose template has changed."""

    def __init__(self) -> None:
        self.entries: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.entries.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.entries[bucket.key] = bucket.bytecode_to_string()


@dataclass
class Memory:
    """What earlier builds made of each page, beside everything that it depended on."""

    results: dict[str, tuple[object, list[Result]]] = field(default_factory=dict)
    rendered: dict[str, tuple[object, dict[str, Any]]] = field(default_factory=dict)
    templates: CompiledTemplates = field(default_factory=CompiledTemplates)


class ServedPages(Pages):
    def __init__(self, config: MkDocsConfig, timeout: float, memory: Memory) -> None:
        super().__init__(config, timeout)
        self.memory = memory

    def start(self, files: Files) -> None:
        libraries = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        self.project = snapshot([self.runner.root, PACKAGE, *map(Path, libraries)])
        self.project |= stamps(path for path in sys.path if path.endswith("-packages"))
        # A page's words count only for code that may read them. Editors' drafts never do.
        pages = {file.abs_src_path for file in files.documentation_pages()}
        self.but_for_pages = {
            path: None if path in pages else stamp
            for path, stamp in self.project.items()
            if not path.endswith(("~", ".swp"))
        }
        super().start(files)

    def read(self, file: File) -> Document:
        try:
            return super().read(file)
        except (PageError, OSError) as error:
            return _failed(error)

    def run(self, name: str) -> list[Result]:
        steps = self.documents[name].steps
        reads_pages = any(NAMES_A_PAGE.search(step.code) for step in steps)
        key = [replace(step, line=1, section="") for step in steps]  # a move changes no result
        basis = key, self.project if reads_pages else self.but_for_pages
        if name not in self.memory.results or self.memory.results[name][0] != basis:
            self.memory.results[name] = basis, super().run(name)
        return self.memory.results[name][1]

    def render(self, page: Page, files: Files) -> None:
        try:
            super().render(page, files)
        except Exception as error:
            # Rendered like any page, so that the other plugins find all that they expect.
            failed = _failed(error)
            page.markdown = failed.markdown
            self.convert(page, Filled(failed, [], ""), files)

    def finish(self) -> None:
        try:
            super().finish()
        except PageError as error:
            logging.getLogger("mkdocs").warning("%s", error)
            self.stop()

    def convert(self, page: Page, filled: Filled, files: Files) -> None:
        linked = {uri for uri in files.src_uris if not uri.endswith(".json")}
        basis = filled.document, filled.results, filled.footer, self.but_for_pages, linked
        last_basis, rendered = self.memory.rendered.get(page.file.src_uri, (None, {}))
        if basis != last_basis:
            super().convert(page, filled, files)
            rendered = {name: vars(page).get(name) for name in RENDERED}
            self.memory.rendered[page.file.src_uri] = basis, rendered
            return
        vars(page).update(rendered)
        # Links to anchors, and those that mkdocstrings makes, are resolved in every build.
        links = rendered["links_to_anchors"] or {}
        page.links_to_anchors = {files.src_uris[to.src_uri]: links[to] for to in links}
        if ":::" in filled.document.markdown:
            autorefs: Any = self.config.plugins["autorefs"]
            for anchor in rendered["present_anchor_ids"]:
                autorefs.register_anchor(page, anchor)


def _failed(error: Exception) -> Document:
    logging.getLogger(SHOWN).error("%s", error)
    return Document("", GAP.format(0), (notice("This page failed", str(error)),))
