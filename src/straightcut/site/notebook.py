"""A notebook as a page like any other, and as a download for Jupyter."""

import json
import re
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import nbformat
from nbformat.v4 import new_code_cell

from straightcut.site.document import Document, PageError, Slot
from straightcut.site.reading import Reader, normalise

PAGE_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+?)(?:index)?\.md(#[\w-]+)?\)")


def open_notebook(path: Path) -> Any:
    """The notebook without any stored output, which could be out of date."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise PageError(str(path), 1, f"not a notebook: {error}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def read_notebook(notebook: Any, file: str) -> Document:
    reader = Reader()
    for number, cell in enumerate(notebook.cells, start=1):
        place = f"{file}, cell {number}"
        if cell.get("attachments"):
            raise PageError(
                place, 1, "a pasted picture would not show; save it in docs, and link it"
            )
        if cell.cell_type == "markdown":
            reader.read(normalise(cell.source), place)
        elif cell.cell_type == "code" and cell.source.strip():
            folded = _has_tag(cell, "solution")
            alone = folded or _has_tag(cell, "exercise")
            step = reader.step("cell", cell.source.rstrip(), place, 1, shown=True, alone=alone)
            if folded:
                reader.markdown += "<details markdown><summary>Solution</summary>\n"
            reader.add_block(Slot(step, {"source": "above"}))
            if folded:
                reader.markdown += "\n</details>"
        reader.markdown += "\n\n"
    description = {"description": notebook.metadata.get("description")}
    return reader.document(f"---\n{json.dumps(description, ensure_ascii=False)}\n---\n")


def for_jupyter(notebook: Any, address: str | None, wheel: str, solutions: bool) -> str:
    """The notebook at `address`, with a first cell that installs the package from `wheel`."""

    def absolute(link: re.Match[str]) -> str:
        text, page, anchor = link.groups("")
        target = f"{page.rstrip('/')}/{anchor}"
        return f"[{text}]({urljoin(address, target)})" if address else text

    download = deepcopy(notebook)
    download.cells = [
        each for each in download.cells if solutions or not _has_tag(each, "solution")
    ]
    for cell in download.cells:
        if cell.cell_type == "markdown":
            cell.source = PAGE_LINK.sub(absolute, cell.source)
    where = "from the site" if address else "from its file. Download that too, into this folder"
    set_up = f"# Run once, to install the package {where}.\n%pip install -q {wheel}"
    download.cells.insert(0, new_code_cell(set_up, id="set-up", metadata={"tags": ["set-up"]}))
    return str(nbformat.writes(download))


def _has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])
