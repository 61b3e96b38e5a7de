"""Under `mkdocs serve`, skip the work that a save cannot have changed."""

from pathlib import Path
from typing import Any

from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from straightcut.site import runner
from straightcut.site.child import stamp

RENDERED = ("content", "toc", "present_anchor_ids", "links_to_anchors", "_title_from_render")


class RenderedPages:
    """Each page's HTML, kept while its text, its results and the site's layout are the same."""

    def __init__(self) -> None:
        self.kept: dict[str, tuple[object, dict[str, Any]]] = {}

    def render(self, page: Page, config: MkDocsConfig, files: Files) -> None:
        results = runner.started_outputs(Path(str(page.file.abs_src_path)))
        key = page.markdown, results, set(files.src_uris), stamp(config.config_file_path)
        last_key, rendered = self.kept.get(page.file.src_uri, (None, {}))
        # A ::: directive shows docstrings, which are not in the key.
        if key != last_key or results is None or ":::" in str(page.markdown):
            Page.render(page, config, files)
            self.kept[page.file.src_uri] = key, {name: vars(page).get(name) for name in RENDERED}
        else:
            vars(page).update(rendered)
            # Anchors must be checked against this build's pages.
            links = rendered["links_to_anchors"] or {}
            page.links_to_anchors = {files.src_uris[to.src_uri]: links[to] for to in links}


class CompiledTemplates(BytecodeCache):
    """Jinja discards an entry whose template has changed."""

    def __init__(self) -> None:
        self.entries: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.entries.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.entries[bucket.key] = bucket.bytecode_to_string()
