import logging

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.utils.yaml import yaml_load
from nbformat.v4 import new_notebook

from tests.support import ROOT

ARTICLE = '<article class="md-content__inner md-typeset">{{ page.content }}</article>'


class TinySite:
    """A few pages under the real mkdocs.yml's extensions, checks and running plugins."""

    def __init__(self, folder, caplog):
        self.folder, self.caplog = folder, caplog
        with (ROOT / "mkdocs.yml").open("rb") as file:
            real = yaml_load(file)
        self.settings = {key: real[key] for key in ("strict", "validation", "markdown_extensions")}
        self.settings |= {"site_name": "Tiny", "theme": {"name": None, "custom_dir": "theme"}}
        self.plugins = real["plugins"]
        self.write("../theme/main.html", f"<html><body>{ARTICLE}</body></html>")

    def write(self, name, text):
        path = (self.folder / "docs" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def write_notebook(self, *cells):
        self.write("book.ipynb", nbformat.writes(new_notebook(cells=list(cells))))

    def configure(self, jupyter=True):
        wanted = ("straightcut", "markdown-exec", "mkdocs-jupyter")[: 3 if jupyter else 2]
        names = [next(iter(each)) if isinstance(each, dict) else each for each in self.plugins]
        plugins = [each for name, each in zip(names, self.plugins, strict=True) if name in wanted]
        self.write("../mkdocs.yml", yaml.safe_dump(self.settings | {"plugins": plugins}))

    def build(self, index=None):
        if index is not None:
            self.write("index.md", index)
        self.configure()
        build(load_config(str(self.folder / "mkdocs.yml")))
        return self.page("") if index is not None else None

    def page(self, name):
        html = (self.folder / "site" / name / "index.html").read_text(encoding="utf-8")
        return BeautifulSoup(html, "html.parser")

    def failure(self, index=None):
        """What a build that must fail reported."""
        with self.caplog.at_level(logging.WARNING), pytest.raises(Abort):
            self.build(index)
        return "\n".join(self.caplog.messages)


@pytest.fixture
def tiny(tmp_path, caplog):
    return TinySite(tmp_path, caplog)
