"""Find what a page computes: its blocks, the results in its sentences, and its formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs.exceptions import BuildError
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

PIECE = re.compile(
    r"""
      ^(?P<indent>[ >]*) (?P<fence>`{3,}+(?![^\n]*`)|~{3,}+) (?P<header>[^\n]*)
        (?: \n (?P<code>.*?) ^(?P=indent)(?P=fence)[ ]*$ )?
    | ^<!--\ (?P<cell>cell\ \d+),\ from\ line\ (?P<first_line>\d)\ -->\n\n
    | \\[`$\\]                                                # an escaped character
    | (?<!`) `=(?P<result>[^`=][^`]*)` (?!`)
    | (?<!`) (?P<ticks>`{1,2}+) (?:(?!\n\n).)+? (?<!`)(?P=ticks)(?!`)  # other code
    | (?<!`) (?P<more_ticks>`{3,}+) [^\n]+? (?P=more_ticks)
    | \$\$ (?P<display>[^$]+) \$\$
    | \$ (?P<inline>(?!\s)(?:(?!\n\n)[^$`])+(?<!\s)) \$ (?!\d)
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
OPTION = re.compile(r"""\s+(\w+)=(["'])(.*?)\2""")
ON, OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0")
DISPLAY_OPTIONS = ("title", "linenums", "hl_lines")
CHOICES = {"exec": ON + OFF, "html": ON + OFF, "source": ("above", "below")}
OPTIONS = (*CHOICES, "result", "session", *DISPLAY_OPTIONS)


class PageError(BuildError):
    """Something on a page that must not be published."""

    def __init__(self, file: str, line: int, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}")


@dataclass(frozen=True)
class Piece:
    """A stretch of a page that the build replaces."""

    kind: str  # block, cell or result, which run; inline or display maths; a header that does not
    code: str
    file: str
    line: int
    span: tuple[int, int] = field(compare=False)
    options: dict[str, str] = field(compare=False, default_factory=dict)
    indent: str = ""

    @property
    def runs(self) -> bool:
        return self.kind in ("block", "cell", "result")


def find_pieces(text: str, path: Path, first_line: int = 1) -> Iterator[Piece]:
    """The pieces of a page's Markdown, in order."""
    file, origin, in_code_cell = str(path), 0, False
    for match in PIECE.finditer(text):
        line = first_line + text.count("\n", origin, match.start())
        kind = match.lastgroup
        if match["cell"]:
            file, origin = f"{path}, {match['cell']}", match.end()
            first_line = int(match["first_line"])
            in_code_cell = first_line == 0
        elif match["fence"]:
            try:
                options = _read_header(match["header"], closed=match["code"] is not None)
            except ValueError as error:
                raise PageError(file, line, str(error)) from None
            if options.get("exec") in ON:
                code = re.sub(rf"(?m)^[ >]{{0,{len(match['indent'])}}}", "", match["code"])
                span = match.start("fence"), match.end()
                kind = "cell" if in_code_cell else "block"
                yield Piece(kind, code.rstrip(), file, line + 1, span, options, match["indent"])
            elif options:
                # The highlighter garbles a fence with an option that it does not know.
                header = OPTION.sub(lambda o: o[0] * (o[1] in DISPLAY_OPTIONS), match["header"])
                yield Piece("header", header, file, line, match.span("header"))
        elif kind in ("result", "inline", "display"):
            yield Piece(kind, match[kind].strip(), file, line, match.span())


def _read_header(header: str, closed: bool) -> dict[str, str]:
    if not closed:
        raise ValueError("this fence has no matching end, with the same marks and indent")
    language, *leftover = OPTION.sub("", f" {header}").split() or [""]
    options = {name: value for name, _, value in OPTION.findall(header)}
    if leftover:
        raise ValueError(f'cannot read {leftover[0]}: write name="value", with straight quotes')
    for name, value in options.items():
        if name not in OPTIONS:
            raise ValueError(f"unknown option {name}; the options are {', '.join(OPTIONS)}")
        if name in CHOICES and value not in CHOICES[name]:
            raise ValueError(f'unknown value {name}="{value}"; use {", ".join(CHOICES[name])}')
    name = _language_name(language)
    _language_name(options.get("result", "text"))
    if "Python" in name and "exec" not in options:
        raise ValueError('a Python fence must say exec="on", or exec="off" if it is not to run')
    if name != "Python" and options.get("exec") in ON:
        raise ValueError(f"only python fences can run, not {language}")
    return options


def _language_name(alias: str) -> str:
    try:
        return str(find_lexer_class_by_name(alias).name)
    except ClassNotFound:
        raise ValueError(f"unknown language {alias!r}; name one, such as python or text") from None
