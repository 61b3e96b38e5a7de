"""Fetching the browser's Python, and adding it to a site."""

import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from straightcut.site import browser
from straightcut.site.runtime import fetch
from straightcut.site.runtime.fetch import fetch_runtime
from straightcut.site.runtime.pins import NPM, WHEELS
from straightcut.site.runtime.publish import package_sources, publish
from straightcut.site.runtime.tools import FetchError, write_folder
from tests.support import ROOT, missing

FILES = {"public/pyodide.js": b"script", "public/library/os.zip": b"os", "licences.txt": b"MPL"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, outside CI."""
    monkeypatch.setattr(fetch, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.delenv("CI", raising=False)
    return tmp_path / "cache" / fetch.VERSION


@pytest.fixture
def downloads(monkeypatch):
    """Stand-ins for npm, uv and node. The list grows by one for each fetch."""
    fetches = []
    monkeypatch.setattr(fetch, "_download", lambda: fetches.append(1) or FILES)
    monkeypatch.setattr(browser, "precompiled", lambda cache, sources: {})
    return fetches


@pytest.fixture
def npm():
    if not shutil.which("npm"):
        missing("needs npm")


@pytest.fixture
def build_site(tmp_path):
    """Build a one-page site strictly, with a fresh config each time, as `serve` does."""
    write_folder(tmp_path, {"docs/index.md": b"[A](licences.txt) [B](downloads/straightcut.whl)"})
    settings = "{site_name: Test, strict: true, plugins: [straightcut-browser], theme: material}"
    (tmp_path / "mkdocs.yml").write_text(settings, encoding="utf-8")

    def build_site(command="build"):
        config = load_config(str(tmp_path / "mkdocs.yml"))
        plugins.add(config.plugins["straightcut-browser"])
        config.plugins.on_startup(command=command, dirty=False)
        build(config)
        return (tmp_path / "site" / "index.html").read_text(encoding="utf-8")

    plugins = set()
    yield build_site
    for plugin in plugins:  # MkDocs keeps them for the life of the process
        plugin.prepared = plugin.serving = False


def is_whole(cache):
    return all((cache / name).read_bytes() == content for name, content in FILES.items())


def test_it_is_fetched_once_and_again_only_if_a_file_is_lost(cache, downloads):
    assert fetch_runtime() == fetch_runtime() == cache
    assert len(downloads) == 1
    (cache / "public/library/os.zip").unlink()
    assert is_whole(fetch_runtime())


def test_an_interrupted_fetch_is_not_mistaken_for_the_runtime(cache, downloads, monkeypatch):
    def interrupt(folder, files):
        write_folder(folder, dict.fromkeys(files, b""))
        raise KeyboardInterrupt

    monkeypatch.setattr(fetch, "write_folder", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch_runtime()
    monkeypatch.setattr(fetch, "write_folder", write_folder)
    assert is_whole(fetch_runtime())


def test_rival_builds_share_one_fetch(cache, downloads):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: fetch_runtime(), range(4))) == {cache}
    assert is_whole(cache)
    assert len(downloads) == 1


def test_with_no_network_npm_gives_up_in_one_line(cache, npm, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # and never listen
        for name, value in [
            ("npm_config_registry", f"http://127.0.0.1:{deaf.getsockname()[1]}"),
            ("npm_config_noproxy", "127.0.0.1"),
            ("npm_config_cache", str(tmp_path / "npm")),
        ]:
            monkeypatch.delenv(name.upper(), raising=False)
            monkeypatch.setenv(name, value)
        with pytest.raises(FetchError, match=r"^npm failed \(.*ECONNREFUSED.*\)$"):
            fetch_runtime()


def test_a_package_with_another_hash_is_refused(cache, npm, monkeypatch):
    monkeypatch.setattr(fetch, "NPM", {"fflate": (NPM["fflate"][0], "0" * 64)})
    with pytest.raises(FetchError, match=r"fflate .* does not have the pinned hash"):
        fetch_runtime()


def test_a_wheel_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "WHEELS", {"et-xmlfile": (WHEELS["et-xmlfile"][0], "0" * 64)})
    with pytest.raises(FetchError, match="et-xmlfile"):
        fetch._install_wheels(tmp_path / "lib", tmp_path)
    assert not (tmp_path / "lib" / "et_xmlfile").exists()


def test_with_the_runtime_pages_get_the_script(cache, downloads, build_site, tmp_path):
    assert build_site().count('python/start.js" type="module"') == 1
    assert (tmp_path / "site/assets/python" / cache.name / "library/os.zip").exists()


def test_a_link_to_the_wheel_gains_its_version(cache, downloads, build_site, tmp_path):
    [link] = re.findall(r'href="(downloads/.*?)"', build_site())
    assert link.endswith("-py3-none-any.whl")
    assert (tmp_path / "site" / unquote(link)).is_file()


def test_a_save_under_serve_copies_nothing_again(cache, downloads, build_site, tmp_path):
    def published():
        folder = tmp_path / "site/assets/python"
        entries = json.loads((folder / "manifest.json").read_bytes()).values()
        return [(folder / entry["path"]).stat().st_mtime_ns for entry in entries]

    build_site("serve")
    first = published()
    build_site("serve")
    assert published() == first != []


def test_without_npm_the_site_builds_says_so_once_and_has_no_script(
    cache, build_site, monkeypatch, caplog
):
    monkeypatch.setenv("PATH", "")
    assert "python" not in build_site("serve") + build_site("serve")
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
    names = ("example.csv", "__pycache__/rule.pyc", "site/project/mkdocs.yml")
    write_folder(package, dict.fromkeys(names, b""))

    def published(source):
        (package / "rule.py").write_bytes(source)
        publish(fetch_runtime(), {}, package_sources(package), site, site / "manifest.json")
        return json.loads((site / "manifest.json").read_bytes())["package.zip"]["path"]

    first, edited, undone = map(published, [b"rate = 1", b"rate = 2", b"rate = 1"])
    assert first == undone != edited
    with ZipFile(site / edited) as zipped:
        files = {name.rpartition("/")[2]: zipped.read(name) for name in zipped.namelist()}
    assert files == {"example.csv": b"", "rule.py": b"rate = 2"}


def test_the_site_carries_the_licences(npm, site):
    text = (site / "licences.txt").read_text(encoding="utf-8")
    for words in (
        *("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        *("NumPy Developers", "openpyxl-", "chardet-", "prism-code-editor", "Martin Donath"),
    ):
        assert words in text


def test_scripts_are_type_checked_against_the_versions_that_are_served():
    linted = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
    for name in ("fflate", "prism-code-editor", "pyodide"):
        assert linted[name] == NPM[name][0]
