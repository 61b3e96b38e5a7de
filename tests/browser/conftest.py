import os
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from tests.support import SUB_PATH, missing

BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
# Chromium would otherwise start extra renderers for every page that a test opens.
LEAN = [
    "--disable-gpu",
    "--disable-partial-raster",  # repainting part of a tile leaves pixels that vary between runs
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


def launch_chromium(playwright):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        missing("needs Chromium on PATH, or its path in CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=LEAN)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, address):
    """Open a page. The test fails on any console error or request to another site."""
    faults = []

    def visit(path, width=1280, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        contexts.enter_context(context)
        page = context.new_page()
        local = (address, "blob:", "data:")
        context.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        page.on("console", lambda message: message.type != "error" or faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address + path)
        if options.get("java_script_enabled", True):
            page.wait_for_function("!document.querySelector('figure[data-live]:not(.live)')")
        return page

    with ExitStack() as contexts:
        yield visit
    assert faults == []
