"""Python in the browser: a cold start beside stock Pyodide, and a warm edit on each essay page."""

import gzip
import mimetypes
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

from straightcut.site.runtime.fetch import fetch_runtime
from straightcut.site.runtime.pins import PLATFORM, WHEELS
from straightcut.site.runtime.tools import read_folder, zipped
from tests.benchmarks.timing import Result
from tests.browser.conftest import launch_chromium
from tests.support import ROOT, run

ESSAY = ["", "neuron/", "proof/", "second-layer/", "history/", "scorecard/"]
ROUNDS = 5
CODE = "import numpy as np\nprint('numpy says', np.dot([6, 0], [7, 0]))"
WHEEL = f"numpy-{WHEELS['numpy'][0]}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
STOCK_WORKER = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{
  packages: [new URL("{WHEEL}", location).href],
  stdout: (line) => line.startsWith("numpy says") && postMessage(line),
}});
pyodide.runPython({CODE!r});
"""
STOCK = """async () => {
    const start = performance.now();
    const worker = new Worker("/stock/worker.js", { type: "module" });
    await new Promise((resolve) => worker.onmessage = resolve);
    return (performance.now() - start) / 1000;
}"""
# The clocks run in the page, so that driving the browser is not timed.
HELPERS = """() => {
    window.until = (find) => new Promise((resolve) => {
        const look = () => { if (find()) { watcher.disconnect(); resolve(find()); } };
        const watcher = new MutationObserver(look);
        const changes = { childList: true, attributes: true, characterData: true };
        watcher.observe(document, { subtree: true, ...changes });
        look();
    });
    window.button = (name) => [...document.querySelectorAll("article button")]
        .find((each) => each.textContent.trim() === name && each.checkVisibility());
    window.write = async (change) => {
        const box = await until(() => document.querySelector("article textarea"));
        box.value = change(box.value);
        box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    };
}"""
COLD = """async (code) => {
    const start = performance.now();
    button("Edit").click();
    await write(() => code);
    (await until(() => button("Run"))).click();
    await until(() => document.querySelector("article").textContent.includes("numpy says 42"));
    return (performance.now() - start) / 1000;
}"""
WARM = """async () => {
    if (!document.querySelector("article textarea")) button("Edit").click();
    await write((code) => code + "\\n# edited");
    const run = await until(() => button("Run")), state = document.documentElement.dataset;
    delete state.run;
    const start = performance.now();
    run.click();
    await until(() => state.run === "done");
    return (performance.now() - start) / 1000;
}"""


@cache
def compressed(file):
    """As a host sends it: gzipped where that helps."""
    plain = file.read_bytes()
    if file.suffix in (".bin", ".zip", ".whl"):
        return plain, False
    return gzip.compress(plain, 6), True


@contextmanager
def host(site, sent):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = site / self.path.lstrip("/")
            file = file / "index.html" if file.is_dir() else file
            if not file.is_file():
                return self.send_error(404)
            body, gzipped = compressed(file)
            sent.append(len(body))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Length", len(body))
            if gzipped:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            return self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def add_stock(site, scratch):
    """npm's Pyodide untouched, and all of numpy's wheel."""
    shutil.copytree(fetch_runtime() / "pyodide", site / "stock")
    numpy = f"numpy=={WHEELS['numpy'][0]}"
    options = ["--python", sys.executable, *PLATFORM, "--only-binary=:all:", "--target", scratch]
    installed = run("uv", "pip", "install", *options, numpy, cwd=ROOT)
    assert installed.returncode == 0, installed.stdout
    (site / "stock" / WHEEL).write_bytes(zipped(read_folder(scratch, "[!.]*")))
    (site / "stock" / "worker.js").write_text(STOCK_WORKER, encoding="utf-8")


@contextmanager
def fresh_page(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        page.evaluate(HELPERS)
        yield page


def cold_start(browser, address, sent):
    def once(script):
        with fresh_page(browser, address) as page:
            sent.clear()
            return page.evaluate(script, CODE), sum(sent)

    # The first round only fills the server's store of gzipped files.
    rounds = [(*once(COLD), *once(STOCK)) for _ in range(ROUNDS + 1)][1:]
    ours, our_bytes, theirs, their_bytes = map(median, zip(*rounds, strict=True))
    case = f"Edit to first output, cold ({our_bytes / 1e6:.2f} MB, against {their_bytes / 1e6:.2f})"
    return Result(case, "stock Pyodide", ours, theirs, 2)


def warm_edits(browser, address):
    for path in ESSAY:
        with fresh_page(browser, address + path) as page:
            if page.get_by_role("button", name="Edit", exact=True).count():
                times = [page.evaluate(WARM) for _ in range(ROUNDS + 1)][1:]
                yield Result(f"Run to the whole of /{path}", "the aim", median(times), 0.5, 1)


def measure():
    sent = []
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        built = run("mkdocs", "build", "--site-dir", site, cwd=ROOT)
        assert built.returncode == 0, built.stdout
        add_stock(site, Path(scratch, "numpy"))
        with host(site, sent) as address:
            browser = launch_chromium(playwright)
            yield cold_start(browser, address, sent)
            yield from warm_edits(browser, address)
