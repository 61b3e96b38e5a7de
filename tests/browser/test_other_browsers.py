"""A reader's main paths in Firefox, or with OTHER_BROWSER=webkit in WebKitGTK.

WebKit needs WebKitWebDriver and MiniBrowser on PATH, and a display such as Xvfb's.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.helpers import needs_runtime
from tests.support import PAGES, missing

WEBKIT = os.environ.get("OTHER_BROWSER") == "webkit"
PATIENCE = 120  # seconds
QUIET_FIREFOX = {  # it would otherwise call home
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
CHOOSE = """const [menu, value] = arguments;
menu.value = value;
for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
"""
# WebKit's driver delivers no pointer actions.
DRAG_BY_EVENTS = """
const [handle, right, down] = arguments, box = handle.getBoundingClientRect();
Element.prototype.setPointerCapture = () => {};  // it accepts only a real pointer
const fire = (type, part) => handle.dispatchEvent(new PointerEvent(type, {
    bubbles: true, isPrimary: true, pointerId: 1, pointerType: "mouse", buttons: 1,
    clientX: box.x + box.width / 2 + part * right, clientY: box.y + box.height / 2 + part * down,
}));
fire("pointerdown", 0); fire("pointermove", 0.5); fire("pointermove", 1); fire("pointerup", 1);
"""


def find(program):
    return shutil.which(program) or missing(f"needs {program} on PATH")


def firefox():
    options, program = webdriver.FirefoxOptions(), Path(find("firefox"))
    environment = os.environ | {
        "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"
    }  # or it ignores the last setting
    if program.with_name("FirefoxApp").exists():  # conda-forge's `firefox` is only a script
        environment["LD_LIBRARY_PATH"] = str(program.parents[1] / "lib")
        options.binary_location = str(program.with_name("FirefoxApp") / "firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(find("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find("MiniBrowser")
    options.add_argument("--automation")
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(find("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


class Reader:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address
        self.run = driver.execute_script

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition())

    def open(self, path):
        self.driver.get(self.address + path)
        self.until(lambda: not self.all("figure[data-live]:not(.live)"))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).innerText", selector)

    def sees(self, words, selector="article"):
        with suppress(TimeoutException):  # so that a failure shows what was there
            self.until(lambda: words in self.text(selector))
        assert words in self.text(selector)

    def press(self, name):
        named = By.XPATH, f"//article//button[normalize-space()='{name}']"
        button, *_ = self.until(
            lambda: [each for each in self.driver.find_elements(*named) if each.is_displayed()]
        )
        self.run("arguments[0].scrollIntoView({block: 'center'})", button)
        self.run("arguments[0].click()", button) if WEBKIT else button.click()

    def write(self, text):
        box, *_ = self.until(lambda: self.all("article textarea"))
        self.run("arguments[0].focus(); arguments[0].select()", box)
        self.run("document.execCommand('insertText', false, arguments[0])", text)

    def drag(self, handle, right, down):
        self.run("arguments[0].scrollIntoView({block: 'center'})", handle)
        if WEBKIT:
            self.run(DRAG_BY_EVENTS, handle, right, down)
        else:
            webdriver.ActionChains(self.driver).drag_and_drop_by_offset(
                handle, right, down
            ).perform()


@pytest.fixture(scope="module")
def reader(site, address):
    needs_runtime(site)
    with webkit() if WEBKIT else firefox() as driver:
        yield Reader(driver, address)


def test_every_page_loads_with_its_figures_and_fits(reader):
    for path in PAGES:
        reader.open(path)
        assert reader.text("h1").strip(), path
        root = "document.documentElement"
        assert reader.run(f"return {root}.scrollWidth - {root}.clientWidth") == 0, path
        sizes = "return [...document.querySelectorAll('.picture > svg')].map(e => e.clientHeight)"
        assert all(height > 20 for height in reader.run(sizes)), path


@pytest.mark.parametrize(("path", "figure"), [("", "#puzzle"), ("second-layer/", "#two-lines")])
def test_dragging_moves_a_puzzles_line(reader, path, figure):
    reader.open(path)

    def lines():
        return [edge.get_dom_attribute("points") for edge in reader.all(f"{figure} .edge")]

    before = lines()
    reader.drag(reader.all(f"{figure} .handle")[0], 25, 35)
    reader.until(lambda: lines() != before)


@pytest.mark.parametrize("start", range(4))  # a late import is at the mercy of garbage collection
def test_an_edit_runs_and_imports_what_it_likes(reader, start):
    reader.open("")
    reader.press("Edit")
    reader.write("import numpy, statistics\nprint('mean', statistics.mean([numpy.pi, 1]))")
    reader.press("Run")
    reader.sees("mean 2.07")
    reader.until(lambda: reader.all("html[data-run=done]"))
    reader.run("localStorage.clear()")


def test_the_lab_trains(reader):
    reader.open("going-further/lab/")
    for name, value in [("points", "ring"), ("width", "6")]:  # not the recorded run
        reader.run(CHOOSE, reader.all(f"#lab [name={name}]")[0], value)
    reader.sees("Pass 0:", "#lab")
    reader.press("Train")
    reader.sees("Learned.", "#lab")


def test_a_table_is_checked(reader):
    reader.open("going-further/your-table/")
    reader.until(lambda: reader.all("form.your-table:not([hidden])"))
    reader.write("Roof,Wall,Verdict\nflat,wood,no\nflat,brick,yes\ntiled,wood,yes\ntiled,brick,no")
    reader.press("Check")
    reader.sees("No scorecard", "form.your-table")
