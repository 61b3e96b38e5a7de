"""Imports run one way: from the programs, through their parts, down to the mathematics."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import straightcut

PACKAGE = Path(straightcut.__file__).parent
ROOT = "__init__"  # it imports the solver, so whatever imports it has the solver too

# A part may import only from the layers before its own.
LAYERS = [
    {"_inputs", "prose"},
    {"_floats", "gates"},
    {"neuron", "network"},
    {"_mistakes", "_stacks", "gradient", "grid", "proof"},
    {"perceptron", "backprop", "separability"},
    {"counting", ROOT},
    {"page", "scorecard", "exercises", "lab"},
    {"figures"},
    {"browser"},
    {"site"},
    {"cli"},
]
LEVEL = {part: level for level, layer in enumerate(LAYERS) for part in layer}
PARTS = sorted({path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")})


def imports(name):
    """The dotted name of everything that a file or folder imports, inside functions too."""
    for path in (PACKAGE / name).rglob("*.py") if "." not in name else [PACKAGE / name]:
        package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


def part_of(dotted):
    second = [*dotted.split("."), ROOT][1]
    return second if second in LEVEL else ROOT


@pytest.mark.parametrize("name", PARTS)
def test_a_part_imports_only_from_below(name):
    part = name.removesuffix(".py")
    used = {part_of(dotted) for dotted in imports(name) if dotted.startswith("straightcut")}
    assert {other for other in used - {part} if LEVEL[other] >= LEVEL[part]} == set()


@pytest.mark.parametrize("name", PARTS)
def test_the_mathematics_needs_only_numpy_and_pages_need_nothing(name):
    part = name.removesuffix(".py")
    outside = {dotted.split(".")[0] for dotted in imports(name)} - sys.stdlib_module_names
    if part == "page":
        assert outside <= {"straightcut"}
    elif LEVEL[part] <= LEVEL[ROOT]:
        assert outside <= {"straightcut", "numpy"}
