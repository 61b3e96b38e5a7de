"""`straightcut check` against a script of pandas and linprog, each as a whole process."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.timing import race

OURS = "import sys; from straightcut.cli import main; sys.exit(main(['check', sys.argv[1]]))"
PEER = """
import sys
import numpy as np
import pandas as pd
from scipy.optimize import linprog

table = pd.read_csv(sys.argv[1]).drop(columns="Policy", errors="ignore").drop_duplicates()
signs = np.where(table.pop("Decision") == "refer", 1, -1)
levels = [name for name in table if table[name].nunique() <= 12]
points = pd.get_dummies(table, columns=levels, drop_first=True).to_numpy(float)
rows = np.column_stack([points, np.ones(len(points))]) * signs[:, None]
found = linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None))
sys.exit({0: 0, 2: 1}.get(found.status, 2))
"""


def write_table(path, rows, sizes, interaction=0, amount=False, identifier=False):
    """Invented rules: random points for each level, and perhaps for one pair of levels."""
    random = np.random.default_rng(len(sizes))
    points = [random.integers(10, size=size) for size in sizes]
    codes = [random.integers(size, size=rows) for size in sizes]
    totals = sum(each[code] for each, code in zip(points, codes, strict=True))
    totals = totals + interaction * ((codes[0] == 0) & (codes[1] == 0))
    columns = {"Policy": np.char.add("P", np.arange(rows).astype(str))} if identifier else {}
    for place, code in enumerate(codes):
        columns[f"Factor {place}"] = np.char.add("level ", code.astype(str))
    if amount:
        columns["Value"] = random.integers(500, 50_000, size=rows)
        totals = totals + columns["Value"] / 5000
    columns["Decision"] = np.where(totals > np.median(totals), "refer", "accept")
    cells = zip(*(column.astype(str).tolist() for column in columns.values()), strict=True)
    path.write_text("\n".join(map(",".join, [columns, *cells])), encoding="utf-8")
    return path


def write_noise(path, rows, amounts):
    """Outcomes that no scorecard fits. The peer only decides; we also look for a repair."""
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, amounts)).round(3)
    high = values.mean(axis=1) + random.normal(0, 0.1, rows) > 0
    cells = np.column_stack([values.astype(str), np.where(high, "refer", "accept")])
    header = [*(f"Amount {place}" for place in range(amounts)), "Decision"]
    path.write_text("\n".join(map(",".join, [header, *cells])), encoding="utf-8")
    return path


def run(script, path, status):
    # Without cached bytecode the peer, which imports far more, would be timed compiling it.
    cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(path.parent / "cache")}
    command = [sys.executable, "-c", script, path]
    done = subprocess.run(command, capture_output=True, env=os.environ | cached)
    assert (done.returncode, done.stderr) == (status, b""), done


def measure():
    few, many = (2, 3, 4, 5, 7), (2, 3, 3, 4, 5, 5, 6, 7)
    tables = {
        "100 rows": (0, 100, few[:3], {}),
        "100,000 rows, 5 factors": (0, 100_000, few, {}),
        "100,000 rows, 5 factors, identifiers": (0, 100_000, few, {"identifier": True}),
        "100,000 rows, 5 factors, repaired": (1, 100_000, few, {"interaction": 9}),
        "100,000 rows, 5 factors, an amount": (0, 100_000, few, {"amount": True}),
        "100,000 rows, 8 factors": (0, 100_000, many, {}),
    }
    with TemporaryDirectory() as folder:
        for script in OURS, PEER:
            run(script, write_table(Path(folder, "table.csv"), 100, few), 0)
        for name, (status, rows, sizes, extras) in tables.items():
            path = write_table(Path(folder, "table.csv"), rows, sizes, **extras)
            ours, theirs = (partial(run, script, path, status) for script in (OURS, PEER))
            yield race(name, ours, "pandas and linprog", theirs)

        noisy = write_noise(Path(folder, "noisy.csv"), 5000, 50)
        ours_on_noise, theirs = (partial(run, script, noisy, 1) for script in (OURS, PEER))
        yield race(
            "5,000 noisy rows, 50 amounts", ours_on_noise, "pandas and linprog", theirs, None
        )

        long = write_table(Path(folder, "long.csv"), 1_000_000, many)
        yield race(
            "1,000,000 rows, 8 factors",
            partial(run, OURS, long, 0),
            "twelve runs on 100,000 rows",
            lambda: [ours() for _ in range(12)],
            target=1,
            rounds=1,
        )
