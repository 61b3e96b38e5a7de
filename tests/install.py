"""Install the project as users do, and run it far from the checkout.

These take minutes, so only CI asks for them: `uv run pytest tests/install.py`.
"""

import os
import subprocess
import sys

import pytest

from tests.support import PAGES, ROOT, SITE_URL, serving

COMMIT = subprocess.getoutput(f'git -C "{ROOT}" rev-parse --short=7 HEAD')
TAGS = subprocess.getoutput(f'git -C "{ROOT}" tag --points-at HEAD').split()


def call(*command, cwd):
    environment = os.environ | {"SITE_URL": SITE_URL}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def uv(*arguments, cwd):
    done = call(sys.executable, "-m", "uv", *arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_install(tmp_path, route):
    source = f"git+{ROOT.as_uri()}@{COMMIT}"
    if route == "wheel":
        uv("build", "--out-dir", tmp_path, cwd=ROOT)  # by way of the source archive
        source = next(tmp_path.glob("*.whl")).as_uri()
    uv("venv", "--python", sys.executable, cwd=tmp_path)
    install = ("pip", "install", "--python", ".venv", "--compile-bytecode")
    command = tmp_path / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "straightcut"

    uv(*install, f"straightcut @ {source}", cwd=tmp_path)
    assert len(uv("pip", "freeze", "--python", ".venv", cwd=tmp_path).splitlines()) <= 7
    (tmp_path / "xor.csv").write_text("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    checked = call(command, "check", "xor.csv", cwd=tmp_path)
    assert (checked.returncode, checked.stderr) == (1, "")
    refused = call(command, "serve", cwd=tmp_path)
    assert refused.returncode == 2
    assert "[site]" in refused.stderr

    uv(*install, f"straightcut[site] @ {source}", cwd=tmp_path)
    package = next(tmp_path.glob(".venv/**/site-packages/straightcut"))
    before = snapshot(package)
    built = call(command, "build", "out", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    assert all((tmp_path / "out" / page / "index.html").exists() for page in PAGES)
    [served] = (tmp_path / "out" / "downloads").glob("straightcut-*.whl")
    version = served.name.split("-")[1]
    assert COMMIT in version or version in [tag.removeprefix("v") for tag in TAGS]
    assert f"straightcut {version}," in (tmp_path / "out" / "index.html").read_text("utf-8")
    assert call(command, "build", ".", cwd=tmp_path).returncode == 2
    with serving([command, "serve", "--port", "{port}"], tmp_path) as wait_for:
        wait_for("proof/", "68,921")
    assert snapshot(package) == before

    uv(*install, "--reinstall-package", "straightcut", served, cwd=tmp_path)
    assert {path for path in snapshot(package) if path.suffix != ".pyc"} == {
        path for path in before if path.suffix != ".pyc"
    }
    assert call(command, "check", "xor.csv", cwd=tmp_path).stdout == checked.stdout
