"""Read a page, once, into a document: its blocks, values, claims and formulas."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from mkdocs.utils.meta import get_data

from straightcut.page.steps import Kind, Step
from straightcut.site.document import GAP, Document, PageError, Slot
from straightcut.site.fences import ON, for_the_highlighter, function_source, read_options
from straightcut.site.maths import mathml

PIECE = re.compile(
    r"""
      ^(?P<indent>[ >]*) (?P<fence>`{3,}+(?![^\n]*`)|~{3,}+) (?P<header>[^\n]*)
        (?: \n (?P<code>.*?) ^(?P=indent)(?P=fence)[ ]*$ )?
    | ^\#+\ (?=(?P<heading>[^\n{]+))
    | (?P<comment><!--.*?(?:-->|\Z))
    | \\[`$\\]                                                         # an escaped character
    | `=(?P<value>[^`=][^`]*)` (?!`[^=?])
    | `\?\s(?P<claim>[^`]+)` (?!`[^=?])
    | (?P<slip> `\ +=[^`]+` | `\?[\w.]+(?:[ (][^`]*)?` ) (?!`)
    | (?<!`) (?P<ticks>`{1,2}+) (?:(?!\n\n).)+? (?<!`)(?P=ticks)(?!`)  # other code
    | (?<!`) (?P<more_ticks>`{3,}+) [^\n]+? (?P=more_ticks)
    | \$\$ (?P<display>[^$]+) \$\$
    | \$ (?P<inline>(?!\s)(?:(?!\n\n)[^$`]|`[=?][^`]*`)+(?<!\s)) \$ (?!\d)
    | (?P<stray> `+ | \$\$ )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
STEP_IN_TEXT = re.compile(r"`[=?][^`=][^`]*`")


def normalise(text: str) -> str:
    """What Markdown does to a page before any extension sees it."""
    return re.sub("(?m)^ +$|[\x02\x03]", "", text.expandtabs(4))


def read_markdown(text: str, file: str) -> Document:
    text = normalise(text)
    front_matter = text.removesuffix(get_data(text)[0])
    if found := STEP_IN_TEXT.search(front_matter):
        line = 1 + text.count("\n", 0, found.start())
        raise PageError(file, line, f"{found[0]} cannot run in front matter")
    reader = Reader()
    reader.read(text.removeprefix(front_matter), file, 1 + front_matter.count("\n"))
    return reader.document(front_matter)


@dataclass
class Reader:
    """Builds a document from one stretch of Markdown, or from a notebook's many."""

    markdown: str = ""
    fillings: list[str | Slot] = field(default_factory=list)
    section: str = ""
    ids: list[str] = field(default_factory=list)

    def document(self, front_matter: str) -> Document:
        return Document(front_matter, self.markdown, tuple(self.fillings))

    def read(self, text: str, file: str, first_line: int = 1) -> None:
        done = 0
        for piece in PIECE.finditer(text):
            self.markdown += text[done : piece.start()]
            done = piece.end()
            line = first_line + text.count("\n", 0, piece.start())
            try:
                self._add(piece, file, line)
            except (ValueError, SyntaxError) as error:
                raise PageError(file, line, str(error)) from None
        self.markdown += text[done:]

    def step(self, kind: Kind, code: str, file: str, line: int, **details: Any) -> Step:
        digest = sha256(f"{kind} {code}".encode()).hexdigest()[:6]
        twins = self.ids.count(digest)
        self.ids.append(digest)
        name = f"{digest}-{twins + 1}" if twins else digest
        return Step(name, kind, code, file, line, self.section, **details)

    def add_block(self, slot: Slot, indent: str = "") -> None:
        self.markdown += f"{indent}\n{indent}{self._gap(slot)}\n{indent}"  # a paragraph of its own

    def _add(self, piece: re.Match[str], file: str, line: int) -> None:
        if piece["fence"]:
            self._add_fence(piece, file, line)
        elif code := piece["value"] or piece["claim"]:
            kind: Kind = "value" if piece["value"] else "claim"
            if kind == "claim" and not self.markdown.rpartition("\n\n")[2].strip():
                raise ValueError("a claim must come straight after its sentence")
            code = re.sub(r"\n *>+", "\n", code).strip()  # the sentence may wrap in a quotation
            self.markdown += self._gap(Slot(self.step(kind, code, file, line)))
        elif piece["slip"]:
            raise ValueError(f"{piece[0]} would not run: write `= value` or `? claim`")
        elif piece["stray"]:
            raise ValueError(f"this {piece[0]} has no partner; to show one, put \\ before it")
        elif tex := piece["inline"] or piece["display"]:
            if found := STEP_IN_TEXT.search(tex):
                raise ValueError(f"{found[0]} cannot run inside a formula; put it beside one")
            self.markdown += self._gap(mathml(tex.strip(), display=bool(piece["display"])))
        elif piece["comment"]:
            if not piece["comment"].endswith("-->"):
                raise ValueError("this comment has no end")
        else:
            self.section = (piece["heading"] or self.section).strip()
            self.markdown += piece[0]

    def _add_fence(self, fence: re.Match[str], file: str, line: int) -> None:
        if fence["code"] is None:
            raise ValueError("this fence has no matching end, with the same marks and indent")
        options = read_options(fence["header"])
        if options.get("exec") not in ON:
            header = for_the_highlighter(fence["header"])
            self.markdown += fence[0].replace(fence["header"], header, 1)
            return
        code = re.sub(rf"(?m)^[ >]{{0,{len(fence['indent'])}}}", "", fence["code"]).rstrip()
        if "markdown-exec: hide" in code:
            raise ValueError("shown code is shown whole; move that line to a block with no source")
        if function := options.get("function"):
            if code:
                raise ValueError("a fence with function= must be empty")
            source = function_source(function)
            step = self.step("function", source, file, line, shown=True, function=function)
        else:
            shown, markup = "source" in options, options.get("html") in ON
            step = self.step("block", code, file, line + 1, shown=shown, markup=markup)
        self.add_block(Slot(step, options), fence["indent"])

    def _gap(self, filling: str | Slot) -> str:
        self.fillings.append(filling)
        return GAP.format(len(self.fillings) - 1)
