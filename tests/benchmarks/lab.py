"""The lab's Python, in Pyodide, against ConvNetJS: one browser, and the same network and points.

Both start from the same weights and must end on the same loss. Our time also covers the loss at
each stop, and drawing the last frame. It needs `npm install`.
"""

from dataclasses import asdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import sync_playwright

from straightcut.lab.experiment import LAST_PASS, Experiment, Setting
from tests.benchmarks.browser import host
from tests.benchmarks.timing import Result
from tests.browser.conftest import launch_chromium
from tests.support import ROOT, run

ROUNDS = 3
# At this rate no run ends early.
CASES = [("ring", 8, "tanh"), ("ring", 8, "relu"), ("clouds", 2, "tanh"), ("corners", 2, "tanh")]
RATE = 0.01

OURS = """async ([setting, passes]) => {
    const { ask } = await import("/assets/js/python/python.js");
    const start = performance.now();
    const frame = await ask({ task: "lab", request: { want: "frame", setting, passes } }, () => {});
    return [(performance.now() - start) / 1000, frame.passes, frame.picture];
}"""
THEIRS = """([x, targets, [w, b, v, c], bend, rate, passes]) => {
    const net = new convnetjs.Net();
    net.makeLayers([
        { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
        { type: "fc", num_neurons: w.length, activation: bend },
        { type: "regression", num_neurons: 1 },
    ]);
    const parts = net.getParamsAndGrads();
    [...w, b.flat(), ...v, c.flat()].forEach((values, index) => parts[index].params.set(values));
    const rows = x.map((point) => new convnetjs.Vol(point));
    const start = performance.now();
    for (let pass = 0; pass < passes; pass++) {
        rows.forEach((row, index) => {
            // It has no log loss for one output, so aim its squared loss to give the same error.
            const total = net.forward(row, true).w[0];
            net.backward([total + targets[index] - 1 / (1 + Math.exp(-total))]);
        });
        for (const { params, grads } of parts) {
            for (let i = 0; i < params.length; i++) {
                params[i] -= (rate * grads[i]) / rows.length;
                grads[i] = 0;
            }
        }
    }
    const seconds = (performance.now() - start) / 1000;
    return [seconds, rows.map((row) => net.forward(row).w[0])];
}"""


def compare(page, points, width, bend):
    times = []
    for seed in range(ROUNDS + 1):  # the first round starts Python, and warms both up
        experiment = Experiment(Setting(points, width, bend, RATE, seed))
        x, targets = experiment.points.x, experiment.points.targets
        start = [part.tolist() for part in experiment.after(0).network.parts]
        ours, passes, picture = page.evaluate(OURS, [asdict(experiment.setting), LAST_PASS])
        work = [x.tolist(), targets.tolist(), start, bend, RATE, LAST_PASS]
        theirs, totals = page.evaluate(THEIRS, work)
        end = experiment.after(LAST_PASS)
        assert passes == LAST_PASS
        assert f"loss {end.loss:.3f}" in picture
        assert totals == pytest.approx(end.network.output(x)[:, 0], abs=1e-6)
        times.append((ours, theirs))
    case = f"{LAST_PASS:,} passes, {len(x)} points, {width} {bend} units"
    return Result(case, "ConvNetJS", *map(median, zip(*times[1:], strict=True)), 2)


def measure():
    with TemporaryDirectory() as site, sync_playwright() as playwright:
        built = run("mkdocs", "build", "--site-dir", site, cwd=ROOT)
        assert built.returncode == 0, built.stdout
        with host(Path(site), []) as address:
            page = launch_chromium(playwright).new_page()
            page.goto(address + "figures/lab.html")
            page.add_script_tag(path=ROOT / "node_modules/convnetjs/build/convnet.js")
            for case in CASES:
                yield compare(page, *case)
