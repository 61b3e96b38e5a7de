"""Notebooks as pages: the page runner runs their cells, and mkdocs-jupyter renders them."""

import re
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urljoin

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from straightcut.site.page import PageError

PAGE_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+?)(?:index)?\.md(#[\w-]+)?\)")


def read_notebook(path: Path) -> Any:
    """The notebook without any stored output, which could be out of date."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise PageError(str(path), 1, f"not a notebook: {error}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def as_markdown(notebook: Any) -> str:
    """A page in which every code cell is a block. The comments let errors name their cell."""
    parts = []
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown":
            parts.append(f"<!-- cell {number}, from line 1 -->\n\n{cell.source}")
        elif cell.cell_type == "code" and cell.source.strip():
            fence = "`" * max(3, cell.source.count("`") + 1)
            block = f'{fence}python exec="on" source="above"\n{cell.source}\n{fence}'
            block = f"<!-- cell {number}, from line 0 -->\n\n{block}"
            if "solution" in cell.metadata.get("tags", []):
                block = f"<details markdown><summary>Solution</summary>\n\n{block}\n\n</details>"
            parts.append(block)
    return "\n\n".join(parts)


def as_download(notebook: Any, site_url: str | None, source_uri: str) -> str:
    """The notebook for Jupyter, where links to pages need the site's address."""

    def absolute(link: re.Match[str]) -> str:
        text, page, anchor = link.groups("")
        address = urljoin(f"{site_url}{source_uri}", f"{page.rstrip('/')}/{anchor}")
        return f"[{text}]({address})" if site_url else text

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = PAGE_LINK.sub(absolute, cell.source)
    return str(nbformat.writes(notebook))


@lru_cache(maxsize=8)
def render_cells(cells: tuple[tuple[str, str], ...]) -> list[str]:
    """Each (code, output) as HTML, without Jupyter's 600 KB of styles and scripts."""
    # These take a second to import, and only a site with a notebook needs them.
    from bs4 import BeautifulSoup
    from mkdocs_jupyter.convert import nb2html

    executed = [
        new_code_cell(code, outputs=[new_output("stream", text=output)] if output else [])
        for code, output in cells
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "executed.ipynb")
        nbformat.write(new_notebook(cells=executed), path)
        html = nb2html(str(path), no_prompt=True)
    page = BeautifulSoup(html, "html.parser")
    rendered = []
    for cell in page.select(".jp-CodeCell:not(.jp-CodeCell .jp-CodeCell)"):
        code, *printed = (pre.decode_contents() for pre in cell.select("pre"))
        source = f'<div class="language-python highlight"><pre><code>{code}</code></pre></div>'
        rendered.append(
            source + "".join(f'<pre class="output"><samp>{p}</samp></pre>' for p in printed)
        )
    return rendered
