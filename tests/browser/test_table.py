"""Check your own table. Python takes seconds to start, so a test that starts it is long."""

import csv
import io
import os

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from straightcut.scorecard import EXAMPLE, check
from tests.browser.helpers import (
    PATIENCE,
    PHONE,
    assert_accessible,
    font_size,
    has_python,
    needs_runtime,
    press,
)

PAGE = "going-further/your-table/"
SEND = """(target, [kind, text]) => {
  const data = new DataTransfer();
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  if (kind === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "dropped.csv"));
  target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def form(visit, site):
    needs_runtime(site)
    form = visit(PAGE, **PHONE).locator("form.your-table")
    expect(form).to_be_visible()
    return form


def send(form, kind, text, select=True):
    if select:
        form.locator("textarea").select_text()
    form.locator("textarea").evaluate(SEND, [kind, text])


def pick(form, name, content):
    with form.page.expect_file_chooser() as chooser:
        press(form, "Choose a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def assert_reports(form, content, **options):
    """The page shows what the command would, and marks the same lines."""
    report = check(content, **options)
    words = [part for part in report.parts() if isinstance(part, str)]
    expect(form.locator(".findings > p:not(#as-read)")).to_have_text(words, timeout=PATIENCE)
    expect(form.locator("#as-read")).to_be_visible()
    cells = [cell for part in report.parts() for row in getattr(part, "rows", ()) for cell in row]
    shown = form.locator(".scroller:not(:last-child)").locator("th, td")
    assert shown.all_text_contents() == cells
    marked = form.locator("tr.conflict th").all_text_contents()
    assert marked == [f"{line} ✕" for line in report.conflict_lines]
    return report


def answer(form, label):
    form.get_by_role("group", name="Answers").get_by_text(label).click(timeout=PATIENCE)


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_with_scripts_off_the_page_points_to_the_command(visit):
    page = visit(PAGE, java_script_enabled=False)
    expect(page.locator("form.your-table")).to_be_hidden()
    expect(page.get_by_text("The form needs JavaScript")).to_be_visible()


def test_no_table_or_a_huge_one_is_refused_without_starting_python(form):
    expect(form.page.get_by_text("The form needs JavaScript")).to_have_count(0)
    press(form, "Check")
    expect(form.get_by_role("alert")).to_contain_text("Paste a table")
    form.evaluate("""form => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(101).fill(new Blob([new Uint8Array(1e6)])), "big.csv"));
      form.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
    }""")
    expect(form.get_by_role("alert")).to_contain_text("up to 100 MB")
    assert not has_python(form.page)


def test_an_analyst_checks_tables_on_a_phone(form, address):
    page, requests = form.page, []
    page.context.on("request", lambda request: requests.append(request))
    motor = EXAMPLE.read_text(encoding="utf-8")

    for name, options in [
        ("Loan rules", {}),
        ("Claim rates", {"rate": "Claims/Policies", "above": "5%"}),
        ("Motor rules", {}),
    ]:
        press(form, name)
        report = assert_reports(form, form.locator("textarea").input_value().encode(), **options)
    assert form.locator("textarea").input_value() == motor
    assert not any(request.url.endswith(("chardet.zip", "openpyxl.zip")) for request in requests)

    # Cells pasted from a spreadsheet, with the outcome first and some that look like code.
    pasted = f"Out\t{MARKUP}\nno\t=1+1\nyes\t{MARKUP}\nyes\tcafé\n"
    send(form, "paste", pasted, select=False)
    expect(form.locator("textarea")).to_have_value(pasted)
    answer(form, "The outcome is Out")
    report = assert_reports(form, pasted.encode(), outcome="Out")
    expect(form.get_by_role("cell", name=MARKUP).first).to_be_visible()
    with page.expect_download() as download:
        form.get_by_role("link", name="Download the scorecard").click()
    saved = download.value.path().read_bytes().decode("utf-8-sig")
    assert saved == report.to_csv()
    assert ",'=1+1," in saved

    pasted = "Loan\tOut\n$150,000\tyes\n$900\tno\n$20\tno\n"
    send(form, "paste", pasted)
    answer(form, "It is 150000")
    assert_reports(form, pasted.encode(), decimal="point")

    send(form, "drop", motor)
    assert_reports(form, EXAMPLE)
    legacy = "Région;Décision\nCôte d'Azur;refusé\nÎle-de-France;accepté\n".encode("cp1252")
    pick(form, "legacy.csv", legacy)
    assert_reports(form, legacy)

    book = workbook(Old=motor.replace("Car", "Van"), New=motor)
    pick(form, "rules.xlsx", book)
    answer(form, "Read New")
    assert_reports(form, book, sheet="New")
    form.get_by_text("Options", exact=False).first.click()
    form.get_by_role("combobox", name="Driver").select_option("Leave it out")
    expect(form.get_by_text("out of date")).to_be_visible()
    expect(form.get_by_role("link", name="Download")).to_be_hidden()
    press(form, "Check")
    assert_reports(form, book, sheet="New", ignore="Driver")
    expect(form.get_by_text("out of date")).to_have_count(0)
    assert (
        min(map(font_size, form.locator("textarea, select, input[name]:not([type])").all())) >= 16
    )
    assert_accessible(page, "form.your-table")

    send(form, "paste", motor)
    assert_reports(form, EXAMPLE, ignore="Driver")
    press(form, "Clear options")

    # A long paste stays out of the text box, and only some of its rows are drawn.
    long = motor + motor.partition("\n")[2] * 2_500
    send(form, "paste", long)
    expect(form.locator("#as-read")).to_contain_text("of 20,008 rows", timeout=PATIENCE)
    expect(form.locator("textarea")).to_be_empty()
    assert form.get_by_role("group", name="Your table").locator("tbody tr").count() <= 100

    # Another table takes the place of one that is still being read, and so does Stop.
    longer = long + motor.partition("\n")[2] * 200_000
    send(form, "paste", longer)
    expect(form.locator(".status")).to_contain_text("000 rows…", timeout=PATIENCE)
    with page.expect_worker():
        send(form, "paste", motor)
    assert_reports(form, EXAMPLE)
    send(form, "paste", longer)
    press(form, "Stop")
    expect(form.locator(".error")).to_have_text("Stopped.")

    # Only the site's own files were asked for, so no table can have left in a request.
    sent = [each for each in requests if not each.url.startswith("blob:")]
    assert all(each.method == "GET" and "?" not in each.url for each in sent)
    assert all(each.url.startswith(f"{address}assets/") for each in sent)
    assert any(each.url.endswith("openpyxl.zip") for each in sent)


def test_a_claims_table_is_led_to_its_rates_and_survives_back(form, tmp_path):
    claims = "Driver,Area,Policies,Claims\ny,t,1200,96\ny,c,900,27\no,t,4000,120\no,c,2500,175\n"
    send(form, "paste", claims)
    answer(form, "Judge the rate of Claims to Policies")
    expect(form.get_by_label("A rate is high above")).to_be_visible()
    answer(form, "the overall rate")
    assert_reports(form, claims.encode(), rate="Claims/Policies", above="4.86%")

    form.page.get_by_role("link", name="Its reference").click()
    form.page.wait_for_url("**/command-line/")
    form.page.go_back()
    expect(form.locator("textarea")).to_have_value(claims)
    expect(form.locator(".rates summary")).to_contain_text("exposure: Policies; threshold: 4.86%")

    # A file that is corrected after it was chosen.
    path = tmp_path / "claims.csv"
    path.write_text(claims, encoding="utf-8")
    form.locator("[type=file]").set_input_files(path)
    assert_reports(form, path, rate="Claims/Policies", above="4.86%")
    path.write_text(claims.replace("96", "960"), encoding="utf-8")
    os.utime(path, (0, 10**9))
    press(form, "Check")
    expect(form.get_by_text("Choose it again")).to_be_visible(timeout=PATIENCE)
    form.locator("[type=file]").set_input_files(path)
    assert_reports(form, path, rate="Claims/Policies", above="4.86%")
