"""Wrap each claim's sentence, so that the browser can mark it."""

import re
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

CLAIM = "\x02claim {}\x03"
# A full stop, with any marks that close after it, unless it only ends an abbreviation.
END = re.compile(
    r"""(?<!\be\.g)(?<!\bi\.e)(?<!\b[DM]r)[.!?][*_)"]*(?:\x02[^\x03]*\x03)*\s+(?=\S)"""
)


class WrapClaims(Treeprocessor):
    """Runs once the page is cut into paragraphs, items and cells, so no span can cross them."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            element.text, element.tail = self._wrap(element.text), self._wrap(element.tail)

    def _wrap(self, text: str | None) -> str | None:
        store = self.md.htmlStash.store
        while text and (claim := re.search(CLAIM.format(r"([\w-]+)"), text)):
            before = text[: claim.start()].rstrip(" ")
            starts = [end.end() for end in END.finditer(before) if _is_whole(before[end.end() :])]
            start = max(starts, default=0)
            opening = store(f'<span class="claim" data-step="{claim[1]}">')
            text = (
                f"{before[:start]}{opening}{before[start:]}{store('</span>')}{text[claim.end() :]}"
            )
        return text


def _is_whole(sentence: str) -> bool:
    """Whether it begins outside any emphasis, code or link."""
    paired = all(sentence.count(mark) % 2 == 0 for mark in ("**", "*", "`"))
    return paired and sentence.count("[") == sentence.count("]")
