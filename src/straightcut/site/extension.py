"""The Markdown extension that runs a page and puts the results in it.

Every guarantee that can live here does, so that it holds under any builder.
"""

import re
from collections.abc import Iterator
from contextvars import ContextVar, copy_context
from html import escape
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown_exec import base_format

from straightcut.site import runner
from straightcut.site.maths import render_maths
from straightcut.site.notebook import render_cells
from straightcut.site.page import DISPLAY_OPTIONS, ON, Piece, find_pieces
from straightcut.site.provenance import provenance

# markdown-exec converts each block with a second Markdown, which loads this extension again.
_inside_block = ContextVar("inside_block", default=False)


class RunPage(Preprocessor):
    def __init__(self, md: Markdown, timeout: float) -> None:
        super().__init__(md)
        self.timeout = timeout

    def run(self, lines: list[str]) -> list[str]:
        if _inside_block.get():
            return lines
        text = "\n".join(lines)
        page, root = _locate(self.md)
        pieces = list(find_pieces(text, page, _first_line(page, text)))
        steps = tuple(piece for piece in pieces if piece.runs)
        outputs = runner.outputs(runner.Job(page, steps, root, self.timeout))
        html = self._render(list(zip(steps, outputs, strict=True)))
        parts, done = [], 0
        for piece in pieces:
            parts += [text[done : piece.span[0]], self._replacement(piece, html)]
            done = piece.span[1]
        parts.append(text[done:])
        if steps:
            parts += ["\n\n", self.md.htmlStash.store(provenance())]
        return [line if line.strip() else "" for line in "".join(parts).split("\n")]

    def _replacement(self, piece: Piece, html: Iterator[str]) -> str:
        if piece.kind == "header":
            return piece.code
        stashed = self.md.htmlStash.store(next(html) if piece.runs else render_maths(piece))
        if piece.kind in ("block", "cell"):
            return f"\n{piece.indent}{stashed}\n{piece.indent}"  # a paragraph of its own
        return stashed

    def _render(self, outputs: list[tuple[Piece, str]]) -> Iterator[str]:
        cells = tuple((step.code, out) for step, out in outputs if step.kind == "cell")
        rendered_cells = iter(render_cells(cells) if cells else ())
        for step, output in outputs:
            if step.kind == "result":
                yield _as_text(output)
            elif step.kind == "cell":
                yield _wrap(step, next(rendered_cells))
            else:
                yield _wrap(step, copy_context().run(_render_block, step, output, self.md))


def _wrap(block: Piece, html: str) -> str:
    # The browser reads `data-code` to run the page again.
    classes = "block" + " visible" * ("source" in block.options)
    classes += " markup" * (block.options.get("html") in ON)
    return f'<div class="{classes}" data-code="{escape(block.code)}">{html}</div>'


def _render_block(block: Piece, output: str, md: Markdown) -> str:
    _inside_block.set(True)
    language = block.options.get("result", "text")
    markup = block.options.get("html") in ON
    if output and not markup and language == "text":
        # Markdown would expand tabs and drop blank lines, even inside a fence.
        output = f'<pre class="output"><samp>{_as_text(output)}</samp></pre>'
        markup = True
    return base_format(
        language="python",
        run=lambda *_, **__: output,
        code=block.code,
        md=md,
        html=markup or not output,
        source=block.options.get("source", ""),
        result=language,
        update_toc=False,
        id_prefix="",
        extra={name: block.options[name] for name in DISPLAY_OPTIONS if name in block.options},
    )


def _as_text(output: str) -> str:
    # Markdown keeps its own bookkeeping in control characters, so show their pictures instead.
    return re.sub("[\0-\b\x0e-\x1f]", lambda c: chr(0x2400 + ord(c[0])), escape(output))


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


def _first_line(page: Path, text: str) -> int:
    # The builder has already cut off the front matter.
    whole = page.read_text(encoding="utf-8") if page.suffix == ".md" else text
    return 1 + max(0, whole.rstrip().count("\n") - text.rstrip().count("\n"))


class ResultsExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"timeout": [runner.TIMEOUT, "Seconds that one block may take."]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # After whitespace is normalised (30) and before fences are read (25).
        md.preprocessors.register(RunPage(md, self.getConfig("timeout")), "run_page", 28)


def makeExtension(**settings: Any) -> ResultsExtension:
    return ResultsExtension(**settings)
