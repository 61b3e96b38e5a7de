"""The files that the build makes from the steps of its pages."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from straightcut.page.steps import Result, Step
from straightcut.site.document import Document

OPENING = '''\
"""The code of One Neuron, One Line, as its pages show it. It needs only numpy."""

from __future__ import annotations
'''


def scripts(documents: Iterable[Document]) -> dict[str, str]:
    """For each name that a fence gives as `download`, all such fences, joined in order."""
    joined: dict[str, str] = {}
    sections = set()
    for document in documents:
        for slot in document.slots:
            if name := slot.options.get("download"):
                text = joined.setdefault(name, OPENING)
                if (name, slot.step.section) not in sections:
                    sections.add((name, slot.step.section))
                    text += f"\n\n# {slot.step.section}\n"
                joined[name] = f"{text}\n{slot.step.code}\n"
    return joined


def for_the_browser(steps: Sequence[Step], results: Sequence[Result]) -> str:
    """Each step with what it printed. A path would say nothing to a reader, so it is left out."""
    return json.dumps(
        [
            {"step": asdict(replace(step, file="", line=1)), "printed": result.printed}
            for step, result in zip(steps, results, strict=True)
        ],
        ensure_ascii=False,
    )
