"""`straightcut build` and its folder. tests/install.py tries the commands from real installs."""

import socket
from pathlib import Path

import pytest

from straightcut.site import PACKAGE, bundled


@pytest.fixture
def pages(monkeypatch):
    """The files that the next build writes, in place of the real site's."""
    names = ["index.html"]

    def mkdocs(*arguments):
        for name in names:
            Path(arguments[-1], name).write_text(name)

    monkeypatch.setattr(bundled, "_mkdocs", mkdocs)
    return names


def test_a_second_build_replaces_the_first(tmp_path, pages):
    folder = tmp_path / "new" / "site"
    pages.append("old.html")
    bundled.build(folder)
    pages[-1] = "new.html"
    bundled.build(folder)
    assert sorted(path.name for path in folder.glob("*.html")) == ["index.html", "new.html"]
    assert folder.stat().st_mode == folder.parent.stat().st_mode


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", ".hidden", "deep/notes.txt"])
def test_other_files_are_never_removed(tmp_path, pages, built_before, name):
    if built_before:
        bundled.build(tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=f"holds other files, such as {name}"):
        bundled.build(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_a_page_that_someone_edited_is_theirs(tmp_path, pages):
    bundled.build(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        bundled.build(tmp_path)


def test_a_failed_build_leaves_the_last_one(tmp_path, pages):
    bundled.build(tmp_path)
    pages.append("no/such/folder.html")
    with pytest.raises(FileNotFoundError):
        bundled.build(tmp_path)
    assert (tmp_path / "index.html").exists()


@pytest.mark.parametrize(
    ("target", "cause"), [(PACKAGE / "x", "inside"), (Path(__file__), "a file")]
)
def test_a_bad_folder_is_named(target, cause):
    with pytest.raises(ValueError, match=cause):
        bundled.build(target)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(ValueError, match="--port"):
        bundled.serve(busy.getsockname()[1])
