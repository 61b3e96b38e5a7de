"""The Markdown extensions that put results in a page.

`straightcut.site.extension` reads and runs each page by itself, so it holds under any builder.
Under MkDocs the plugin does that early, for all pages side by side, and uses `Filled` instead.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from straightcut.page.steps import Result
from straightcut.site.claims import CLAIM, WrapClaims
from straightcut.site.document import GAP, Document
from straightcut.site.processes import TIMEOUT, Runner
from straightcut.site.provenance import provenance
from straightcut.site.reading import normalise, read_markdown
from straightcut.site.slots import render_slot


class Filled(Extension):
    """Renders one document, whose results are known."""

    def __init__(self, document: Document, results: Sequence[Result], footer: str) -> None:
        self.document, self.results, self.footer = document, results, footer

    def extendMarkdown(self, md: Markdown) -> None:
        _register(md, lambda _: self.markdown(md))

    def markdown(self, md: Markdown) -> str:
        printed = {result.id: result.printed for result in self.results}

        def fill(gap: re.Match[str]) -> str:
            filling = self.document.fillings[int(gap[1])]
            if isinstance(filling, str):
                return md.htmlStash.store(filling)
            if filling.step.kind == "claim":
                return CLAIM.format(filling.step.id)
            return md.htmlStash.store(render_slot(filling, printed[filling.step.id], md))

        text = re.sub(GAP.format(r"(\d+)"), fill, self.document.markdown)
        return f"{text}\n\n{md.htmlStash.store(self.footer)}" if self.results else text


class ResultsExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"timeout": [TIMEOUT, "Seconds that one block may take."]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        _register(md, lambda text: self._compute(text, md))

    def _compute(self, text: str, md: Markdown) -> str:
        if hasattr(md, "_original_md"):  # markdown-exec is highlighting one block of a page
            return text
        page, root = _locate(md)
        # The builder has cut off any front matter, which shifts the lines.
        whole = normalise(page.read_text(encoding="utf-8")) if page.is_file() else text
        document = read_markdown(whole if whole.strip().endswith(text.strip()) else text, str(page))
        results = Runner(root, self.getConfig("timeout")).run(document.steps)
        return Filled(document, results, provenance()).markdown(md)


class _Rewrite(Preprocessor):
    def __init__(self, rewrite: Callable[[str], str]) -> None:
        self.rewrite = rewrite

    def run(self, lines: list[str]) -> list[str]:
        rewritten = self.rewrite("\n".join(lines)).split("\n")
        return [line if line.strip() else "" for line in (*rewritten, "", "")]


def _register(md: Markdown, rewrite: Callable[[str], str]) -> None:
    md.ESCAPED_CHARS.append("$")
    # After whitespace is normalised (30) and before fences are read (25).
    md.preprocessors.register(_Rewrite(rewrite), "results", 28)
    md.treeprocessors.register(WrapClaims(md), "claims", 25)  # before emphasis and links (20)


def _locate(md: Markdown) -> tuple[Path, Path]:
    """The page's file and the project's folder, from whichever builder is running."""
    if "relpath" in md.treeprocessors:
        mkdocs: Any = md.treeprocessors["relpath"]
        return Path(mkdocs.file.abs_src_path), Path(mkdocs.config.config_file_path).parent
    if "rendering_context" in md.preprocessors:
        zensical: Any = md.preprocessors["rendering_context"]
        root = Path(zensical.config["root_dir"])
        return root / zensical.config["docs_dir"] / zensical.page.path, root
    return Path("page"), Path.cwd()


def makeExtension(**settings: Any) -> ResultsExtension:
    return ResultsExtension(**settings)
