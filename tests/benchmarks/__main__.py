"""Run the benchmarks beside their peers, and print the tables of the Performance page.

uv run --group bench python -m tests.benchmarks [NAME ...]
"""

import os
import platform
import sys
from datetime import date
from importlib import import_module
from importlib.metadata import version

NAMES = ["site", "browser", "train", "grid", "decide", "check", "networks", "lab", "sizes"]
LIBRARIES = ["numpy", "scipy", "scikit-learn", "pandas", "sphinx", "myst-nb"]


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g}\N{NO-BREAK SPACE}{unit}"


def row(result):
    ratio = f"{result.ratio:,.0f}×" if result.ratio >= 10 else f"{result.ratio:.2f}×"
    missed = result.target and result.ratio < result.target
    target = f"{result.target:.3g}×" + " **missed**" * missed if result.target else "none"
    cells = result.case, duration(result.ours), duration(result.theirs), ratio, target
    return f"| {' | '.join(cells)} |"


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"no benchmark called {unknown.pop()}; choose from {', '.join(NAMES)}")
    # Otherwise each new process would be timed compiling its libraries.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    print(
        f"{date.today()}, {os.cpu_count()} cores, Python {platform.python_version()}, {libraries}"
    )
    for name in names:
        results = list(import_module(f"tests.benchmarks.{name}").measure())
        for peer in dict.fromkeys(result.peer for result in results):
            print(f"\n| {name} | Ours | {peer} | Ratio | Target |\n|---|--:|--:|--:|---|")
            print(*(row(result) for result in results if result.peer == peer), sep="\n", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or NAMES)
