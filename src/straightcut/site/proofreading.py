"""Check a rendered page: Markdown can put a step where its result would not show."""

from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser

from straightcut.page.steps import Result, Step
from straightcut.site.document import PageError


class Outline(HTMLParser):
    """Counts a page's ids, and finds the slots that stand in its text."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.ids: Counter[str | None] = Counter()
        self.slots: set[str | None] = set()
        self.figures: list[str] = []
        self.in_listing = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.ids[named.get("id")] += 1
        self.in_listing |= tag == "pre"
        if not self.in_listing:
            self.slots.add(named.get("data-step"))
        if tag == "figure" and "data-digest" in named:
            self.figures.append(str(named["id"]))

    def handle_endtag(self, tag: str) -> None:
        self.in_listing &= tag != "pre"


def proofread(html: str, steps: Sequence[Step], results: Sequence[Result]) -> None:
    page = Outline(html)
    for step, result in zip(steps, results, strict=True):
        if cause := _fault(page, step, result):
            raise PageError(step.file, step.line, cause)


def _fault(page: Outline, step: Step, result: Result) -> str:
    if step.id not in page.slots:
        return "this cannot stand in an address, an attribute, a script or indented code"
    for name in page.figures if step.markup else ():
        if f' id="{name}"' in result.printed and f"figures/{name}.svg" not in result.files:
            return f"pass the figure {name} to print as it is, and not as part of a string"
        if f"figures/{name}.svg" in result.files and page.ids[name] > 1:
            return f"the id {name} is used twice on this page"
    if not step.markup and result.printed.startswith("<figure "):
        return 'a block that prints a figure needs html="on"'
    return ""
