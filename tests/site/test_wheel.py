"""The wheel that the site serves. tests/install.py makes one from an installed copy too."""

import sys

from straightcut.site.wheel import wheel_path
from tests.support import ROOT, run


def test_the_sites_wheel_installs_and_runs(site, tmp_path):
    options = ["--python", sys.executable, "--no-deps", "--target", tmp_path]
    installed = run("uv", "pip", "install", *options, site / wheel_path(), cwd=tmp_path)
    assert installed.returncode == 0, installed.stdout
    for name in ("neuron.py", "scorecard/example.csv"):
        source = ROOT / "src" / "straightcut" / name
        assert (tmp_path / "straightcut" / name).read_bytes() == source.read_bytes()
    assert (tmp_path / "straightcut/site/project/docs/index.md").exists()
    (tmp_path / "use.py").write_text("import straightcut.exercises as it; print(it.__file__)")
    assert run("use", cwd=tmp_path).stdout.startswith(str(tmp_path))
