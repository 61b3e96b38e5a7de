"""The browser's Python is a whole one, though a start downloads only part of it."""

import gzip
import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from straightcut.site.runtime.tools import zipped
from tests.browser.helpers import needs_runtime

LIMIT = 7_500_000  # bytes after gzip, from Edit to the first output
# A task of the tests' own, added to the package on its way to the browser.
PROBE = b"""
from contextlib import redirect_stdout
from io import StringIO

def answer(tell, code):
    with redirect_stdout(StringIO()) as printed:
        exec(code, {"tell": tell})
    return printed.getvalue()
"""
ASK = """async ([address, code]) => {
    const { ask } = await import(`${address}assets/js/python/python.js`);
    window.heard = [];
    const job = { task: "probe", request: { code } };
    return ask(job, (news) => heard.push(news)).catch((error) => error.message);
}"""
EVERY_MODULE = """
import importlib, pathlib, sys, warnings
warnings.simplefilter("ignore")
library = pathlib.Path(importlib.__file__).parents[1]
for file in sorted(library.rglob("*")):
    path = str(file.relative_to(library)).removeprefix("site-packages/").partition(".")[0]
    name = path.replace("/", ".").removesuffix(".__init__")
    skipped = name.startswith(("straightcut", "antigravity", "this", "numpy.conftest"))
    if file.suffix in (".py", ".so") and not skipped and not name.endswith("__main__"):
        try:
            importlib.import_module(name)
            print("imported", name)
        except Exception as error:
            print("failed", name, repr(error))
"""
NOT_IN_ANY_PYODIDE = (  # they need Windows, other processes or numpy's build tools
    *("asyncio.windows_", "encodings.mbcs", "encodings.oem", "multiprocessing."),
    *("concurrent.interpreters", "concurrent.futures.interpreter", "numpy._core.cversions"),
)


@pytest.fixture(autouse=True)
def runtime(site):
    needs_runtime(site)


@pytest.fixture
def python(visit, site, address):
    """Run code in the page's worker, and return what it printed or why it could not run."""
    page = visit("neuron/")
    folder = site / "assets" / "python"
    package = json.loads((folder / "manifest.json").read_bytes())["package.zip"]["path"]
    with ZipFile(BytesIO((folder / package).read_bytes())) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["site-packages/straightcut/browser/probe.py"] = PROBE
    page.context.route(f"**/{package}", lambda route: route.fulfill(body=zipped(files)))

    def python(code):
        return page.evaluate(ASK, [address, code])

    python.page, python.files, python.fetched = page, files, []
    page.context.on("request", lambda sent: python.fetched.append(sent.url.removeprefix(address)))
    return python


def test_a_start_is_light_and_has_the_package_compiled(python, site):
    printed = python("""
import importlib, pathlib, sys, straightcut
compiled = []
sys.addaudithook(lambda event, about: event == "compile" and compiled.append(str(about[1])))
for folder in ("page", "figures"):
    for file in pathlib.Path(straightcut.__path__[0], folder).glob("[!_]*.py"):
        importlib.import_module(f"straightcut.{folder}.{file.stem}")
import numpy.random, dataclasses, fractions, decimal
tell("compiled", [name for name in compiled if name.endswith(".py")])
print(straightcut.decide([[0], [1]], [0, 1]).separable)
""")
    assert printed == "True\n"
    assert python.page.evaluate("heard.at(-1)") == {"compiled": []}
    assert [name for name in python.fetched if "/library/" in name] == []
    weight = sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in set(python.fetched))
    assert LIMIT / 2 < weight <= LIMIT


@pytest.mark.parametrize("path", ["", "neuron/", "proof/", "second-layer/", "scorecard/"])
def test_an_essay_page_runs_and_fails_with_no_later_download(visit, path):
    page, fetched = visit(path), []
    page.context.on("request", lambda sent: fetched.append(sent.url))
    page.get_by_role("button", name="Edit", exact=True).first.click()
    box = page.locator("article").get_by_role("textbox").first
    for added in ("\nedited = True", "\n[edite]"):
        box.fill(box.input_value() + added)
        page.evaluate("delete document.documentElement.dataset.run")
        page.get_by_role("button", name="Run", exact=True).first.click()
        page.wait_for_selector("html[data-run=done]", timeout=120_000)
    assert "NameError" in page.locator("article").inner_text()
    assert [url for url in fetched if "/library/" in url] == []


def test_help_source_and_tracebacks_are_whole(python):
    assert "Dot product of two arrays" in python("import numpy as np; help(np.dot)")
    assert "Return the number of items" in python("help(len)")
    source = python("import inspect, straightcut as s; print(inspect.getsource(s.neuron.fires))")
    assert source.startswith("def fires(")
    printed = python("""
import fractions, numpy, traceback
for fail in (lambda: fractions.Fraction(1, 0), lambda: numpy.stack([])):
    try:
        fail()
    except Exception:
        print(traceback.format_exc())
""")
    assert "raise ZeroDivisionError(" in printed
    assert "raise ValueError(" in printed


def test_a_module_that_changed_after_its_bytecode_runs_as_it_is_now(python):
    python.files["site-packages/straightcut/neuron.py"] += b"\nADDED = 42\n"
    assert python("from straightcut.neuron import ADDED; print(ADDED)") == "42\n"


def test_every_module_imports(python):
    lines = python(EVERY_MODULE).splitlines()
    assert sum(line.startswith("imported") for line in lines) > 800
    failed = [line.removeprefix("failed ") for line in lines if line.startswith("failed")]
    assert [line for line in failed if not line.startswith(NOT_IN_ANY_PYODIDE)] == []


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("*.wasm", "Python could not start"),
        ("*.bin", "Python could not start"),
        ("library/statistics.zip", "Part of Python did not download"),
    ],
)
def test_a_failed_download_says_so_and_a_retry_works(python, file, said):
    code = "import statistics; print(statistics.mean([1, 3]))"
    python.page.context.route(f"**/{file}", lambda route: route.fulfill(body="cut short"))
    assert python(code).startswith(said)
    python.page.context.unroute(f"**/{file}")
    assert python(code) == "2\n"
