"""A step and its result as HTML. The browser finds the result's place by `data-step`."""

import re
from html import escape

from markdown import Markdown
from markdown_exec import base_format

from straightcut.site.document import Slot
from straightcut.site.fences import LISTING_OPTIONS


def render_slot(slot: Slot, printed: str, md: Markdown) -> str:
    step = slot.step
    place = f'data-step="{step.id}"'
    if step.kind == "value":
        return f"<span {place}>{_as_text(printed)}</span>"
    output = _output(slot, printed, md)
    if not step.shown:
        return f'<div class="block{" markup" if step.markup else ""}" {place}>{output}</div>'
    listing = base_format(
        language="python",
        run=lambda *_, **__: f"<div {place}>{output}</div>",
        code=step.code,
        md=md,
        html=True,
        source=slot.options["source"],
        update_toc=False,
        id_prefix="",
        extra={name: slot.options[name] for name in LISTING_OPTIONS if name in slot.options},
    )
    return f'<div class="block visible" id="code-{step.id}">{listing}</div>'


def _output(slot: Slot, printed: str, md: Markdown) -> str:
    language = slot.options.get("result", "text")
    if slot.step.markup or not printed:
        return printed
    if language == "text":  # Markdown would expand tabs and drop blank lines, even in a fence
        return f'<pre class="output"><samp>{_as_text(printed)}</samp></pre>'
    return base_format(
        language="python",
        run=lambda *_, **__: printed,
        code="",
        md=md,
        result=language,
        update_toc=False,
        id_prefix="",
    )


def _as_text(printed: str) -> str:
    # Markdown keeps its own bookkeeping in control characters, so show their pictures instead.
    return re.sub("[\0-\b\x0e-\x1f]", lambda c: chr(0x2400 + ord(c[0])), escape(printed))
