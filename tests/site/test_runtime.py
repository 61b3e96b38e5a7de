"""Fetching the browser's Python, and adding it to a site."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from straightcut.site import browser, runtime
from straightcut.site.runtime import FILES, NPM, FetchError, fetch_runtime
from tests.support import ROOT, missing


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, outside CI."""
    monkeypatch.setattr(runtime, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.delenv("CI", raising=False)
    return tmp_path / "cache" / runtime.VERSION


@pytest.fixture
def downloads(monkeypatch):
    """Stand-ins for npm and uv. The list grows by one for each fetch."""
    fetches = []

    def fetch(scratch):
        fetches.append(scratch)
        for name in FILES:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(name, encoding="utf-8")

    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime, "_fetch_packages", lambda npm, scratch: fetch(scratch))
    monkeypatch.setattr(runtime, "_fetch_wheels", lambda scratch: None)
    return fetches


@pytest.fixture
def build_site(tmp_path):
    """Build a one-page site strictly, as `serve` does: with a fresh config each time."""
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text("# Home", encoding="utf-8")
    settings = "{site_name: Test, strict: true, plugins: [straightcut-browser], theme: material}"
    (tmp_path / "mkdocs.yml").write_text(settings, encoding="utf-8")

    def build_site():
        config = load_config(str(tmp_path / "mkdocs.yml"))
        plugins.add(config.plugins["straightcut-browser"])
        build(config)
        return (tmp_path / "site" / "index.html").read_text(encoding="utf-8")

    plugins = set()
    yield build_site
    for plugin in plugins:  # MkDocs keeps them for the life of the process
        plugin.gave_up = False


def is_whole(cache):
    found = {file.relative_to(cache).as_posix() for file in cache.rglob("*") if file.is_file()}
    return found == set(FILES) and all((cache / name).read_text("utf-8") == name for name in FILES)


def test_it_is_fetched_once_and_again_only_if_a_file_is_lost(cache, downloads):
    assert fetch_runtime() == fetch_runtime() == cache
    assert len(downloads) == 1
    (cache / "numpy.zip").unlink()
    assert is_whole(fetch_runtime())


def test_an_interrupted_fetch_leaves_nothing_to_mistake_for_the_runtime(
    cache, downloads, monkeypatch
):
    def interrupt(scratch):
        raise KeyboardInterrupt

    monkeypatch.setattr(runtime, "_fetch_wheels", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch_runtime()
    assert list(cache.iterdir()) == []


def test_rival_fetches_agree(cache, downloads):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: fetch_runtime(), range(4))) == {cache}
    assert is_whole(cache)


def test_with_no_network_npm_gives_up_in_one_line(cache, tmp_path, monkeypatch):
    if not shutil.which("npm"):
        missing("needs npm")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # and never listen
        for name, value in [
            ("npm_config_registry", f"http://127.0.0.1:{deaf.getsockname()[1]}"),
            ("npm_config_noproxy", "127.0.0.1"),
            ("npm_config_cache", str(tmp_path / "npm")),
        ]:
            monkeypatch.delenv(name.upper(), raising=False)
            monkeypatch.setenv(name, value)
        with pytest.raises(FetchError, match=r"^npm could not fetch it \(.*ECONNREFUSED.*\)$"):
            fetch_runtime()


def test_with_the_runtime_pages_get_the_script(cache, downloads, build_site, tmp_path):
    assert build_site().count('python/start.js" type="module"') == 1
    assert (tmp_path / "site" / "assets" / "python" / "manifest.json").exists()


def test_without_npm_the_site_builds_says_so_once_and_has_no_script(
    cache, build_site, monkeypatch, caplog
):
    monkeypatch.setenv("PATH", "")
    assert "python" not in build_site() + build_site()
    [said] = [record for record in caplog.records if record.name == browser.log.name]
    assert said.levelname == "INFO"
    assert "no Edit buttons" in said.message
    assert said.message.endswith("npm is not installed")


def test_without_npm_ci_fails(cache, build_site, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", "true")
    with pytest.raises(Abort):
        build_site()
    assert "npm is not installed" in caplog.text


def test_the_package_is_published_under_a_name_that_follows_its_source(cache, downloads, tmp_path):
    package, site = tmp_path / "straightcut", tmp_path / "site"
    for name in ("rule.py", "example.csv", "__pycache__/rule.pyc", "site/project/mkdocs.yml"):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).touch()

    def publish(source):
        (package / "rule.py").write_text(source, encoding="utf-8")
        browser.publish(fetch_runtime(), package, site)
        return json.loads((site / "manifest.json").read_text("utf-8"))["package.zip"]["path"]

    first, edited, undone = map(publish, ["rate = 1", "rate = 2", "rate = 1"])
    assert first == undone != edited
    with ZipFile(site / edited) as zipped:
        assert zipped.namelist() == ["straightcut/example.csv", "straightcut/rule.py"]
        assert zipped.read("straightcut/rule.py") == b"rate = 2"


def test_scripts_are_type_checked_against_the_versions_that_are_served():
    linted = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
    assert NPM.items() <= linted.items()
