import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support import SITE_URL


@pytest.fixture
def download(site):
    return nbformat.read(site / "going-further/exercises/exercises.ipynb", as_version=4)


def test_it_runs_from_top_to_bottom_in_jupyter(download, tmp_path):
    nbformat.validate(download)
    del download.cells[0]  # it would install from the site
    cells = [cell for cell in download.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)

    NotebookClient(download, timeout=60, resources={"metadata": {"path": tmp_path}}).execute()

    assert [cell.execution_count for cell in cells] == list(range(1, 19))
    for starter, solution in zip(cells[::2], cells[1::2], strict=True):
        assert {output.get("name") for output in starter.outputs} == {"stdout"}
        assert starter.outputs[0].text.startswith("Not yet.")
        assert solution.metadata.jupyter.source_hidden
        assert solution.outputs[0].text.startswith("Right.")


def test_it_also_comes_without_solutions(download, site):
    bare = nbformat.read(site / "going-further/exercises/exercises-no-solutions.ipynb", 4)
    assert bare.cells == [cell for cell in download.cells if "# Solution" not in cell.source]
    assert len(bare.cells) == len(download.cells) - 9


def test_its_first_cell_installs_a_wheel_that_the_site_serves(download, site):
    *command, address = download.cells[0].source.splitlines()[-1].split()
    assert command[:2] == ["%pip", "install"]
    assert address.startswith(SITE_URL)
    assert (site / address.removeprefix(SITE_URL)).is_file()


def test_its_links_lead_to_pages_of_the_site(download, site):
    text = "\n".join(cell.source for cell in download.cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(([^)#]+)", text)
    assert links
    for link in links:
        assert link.startswith(SITE_URL)
        assert (site / link.removeprefix(SITE_URL) / "index.html").exists()
