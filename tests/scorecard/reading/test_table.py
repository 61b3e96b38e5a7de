import io
import zipfile
from datetime import datetime

import pandas as pd
import pytest
from openpyxl import load_workbook

from straightcut.scorecard import TableError, check, read_table
from straightcut.scorecard.reading import files
from tests.scorecard.tables import XOR, as_csv, as_xlsx

ROWS = [line.split(",") for line in XOR.splitlines()]


def cells(source, **options):
    table = read_table(source, **options)
    return [table.header, *(row for _, row in table.rows())]


@pytest.mark.parametrize(
    "text",
    [
        *(XOR.replace(",", separator) for separator in [";", "\t", "|", ", ", " ; "]),
        *(XOR.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",,\n", "\n , ,\n"]),
        XOR.strip(),
        "\ufeff" + XOR,
        "sep=:\n" + XOR.replace(",", ":"),
        "Rules\n" + XOR,
        "Rules,,\n,,\n" + XOR,
        "Rules, motor, home, 2024\n\n" + XOR,
        "Rules, 2024\n" + XOR.replace(",", ";"),
        "Exported,2024-01-01\nBy,Claims\n" + XOR,
        "Factors,,Result\n" + XOR,
        XOR + "Total,,4\n",
        XOR + "Total,,4\n\nDraft\n",
        XOR + "From the guide\n* Subject to review, always\n",
        XOR + "Source: guide, part 2, page 4, table 1\n",
        "```\n" + XOR + "```\n",
        "".join(
            f"|{row}|\n" for row in XOR.replace("Y", "Y\n---,---,:---:").replace(",", "|").split()
        ),
        XOR.replace("z,p", "A,B,Y\nz,p"),
        "".join(f",{line}\n" for line in XOR.splitlines()),
    ],
)
def test_layout_changes_nothing(text):
    assert cells(text.encode()) == ROWS


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *((encoding, "Zürich 東京") for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
        ("cp1252", "Région élevée"),
        ("cp1255", "רכב חדש של נהג צעיר"),
        ("cp1256", "سيارة جديدة لسائق شاب"),
        ("cp1251", "Москва и область"),
        ("cp932", "東京に住んでいる若い運転者の車です"),
    ],
)
def test_encodings(encoding, word):
    assert cells(XOR.replace("x", word).encode(encoding))[1][0] == word


def test_an_accent_far_down_the_file():
    assert read_table((XOR + "x,p,no\n" * 40_000 + "Zürich,p,no").encode()).columns[0].texts == [
        "x",
        "z",
        "Zürich",
    ]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "table.txt"
    path.write_bytes(XOR.encode())
    for source in path, str(path), io.StringIO(XOR), io.BytesIO(XOR.encode()):
        assert cells(source) == ROWS


def test_lines_are_those_of_the_file():
    text = 'sep=,\nTitle\nA,B,Y\n"x\ny",p,no\n\n"x y",q,yes\nz\u2028,p,yes\nz,q,no\n'
    assert check(text.encode()).conflict_lines == [4, 7, 8, 9]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        (",Zone,Y\n0,A,yes\n1,B,no\n2,C,no\n", ["column 1", "Zone", "Y"]),
        ("0,1,target\n0,0,0\n0,1,1\n1,0,1\n", ["0", "1", "target"]),
        ("Smoker,Age,Y\nSmoker,1,a\nNot,2,b\nSmoker,3,a\n", ["Smoker", "Age", "Y"]),
        ("Rules, 2024\n\nA,Y\nx,a\nz,b\nx,a\n", ["A", "Y"]),
    ],
)
def test_headers_that_resemble_data(text, header):
    table = read_table(text.encode())
    assert (table.header, len(table)) == (header, 3)


def test_a_last_rule_that_starts_like_a_footnote_is_kept():
    assert len(read_table(XOR.encode() + b"* any other,q,no\n")) == 5


def test_total_can_be_a_level():
    assert len(read_table(b"Cover,Y\nPartial,no\nBasic,no\nTotal,yes\n")) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (b"A,B,Y\n", "no rows below the header on line 1"),
        (b"A B Y\n0 1 1\n", "only one column"),
        (b"0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "line 1 looks like data"),
        (XOR.partition("\n")[2].encode(), "line 1 looks like data"),
        (XOR.replace("B", " a").encode(), 'line 1: two columns are named "a"'),
        (XOR.encode() + b"x,p,1,5\n", 'line 6, column 4: "5" has no column name'),
        (XOR.replace("q,yes", 'q,"yes').encode(), "line 3: a quotation mark is never closed"),
        (b"A,Y\nx," + b"y" * 200_000, "a cell is too long|only one column"),
        (bytes(range(256)), "binary data"),
        ("A,Y\né,é\né,é".encode()[:-1], "damaged at byte 13"),
        (b"PK\x03\x04 and no more", "not a readable xlsx"),
        (b"A,Y\n" + b"0,1\n" * 2_000_000, "limit of 2,000,000 lines"),
        (as_csv([[f"c{n}" for n in range(301)], [0] * 301]), "301 columns; the limit is 300"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(TableError, match=message):
        read_table(data)


def test_a_workbook_is_measured_unpacked(monkeypatch):
    data = as_xlsx(Rules=ROWS)
    monkeypatch.setattr(files, "MAX_BYTES", len(data))
    with pytest.raises(TableError, match="the limit is"):
        read_table(data)


def test_workbook_cells_read_as_shown():
    rows = [[], [None, "A", "B", "C", "Y"], [None, 0.1 + 0.2, datetime(2024, 1, 31), 7.0, True]]
    table = read_table(as_xlsx(Rules=rows))
    assert list(table.rows()) == [(3, ["0.3", "2024-01-31", "7", "True"])]


def test_sheets():
    assert cells(as_xlsx(Notes=[["Read me"]], Rules=ROWS)) == ROWS
    two = as_xlsx(Old=ROWS[:4], New=ROWS)
    assert cells(two, sheet="new") == ROWS
    with pytest.raises(TableError, match=r"--sheet Old.*--sheet New"):
        read_table(two)
    with pytest.raises(TableError, match='no sheet is "Other"'):
        read_table(two, sheet="Other")


def edited(data, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result, "w") as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def test_formulas_give_their_saved_values():
    data = as_xlsx(Rules=[["A", "Y"], [1, 0], [2, "=A3-1"]])
    with pytest.raises(TableError, match=r'line 3, column "Y".*formula has given no value'):
        check(data)
    assert cells(edited(data, b"</f>", b"</f><v>1</v>"))[2] == ["2", "1"]


def test_a_wrong_recorded_size_hides_no_rows():
    assert cells(edited(as_xlsx(Rules=ROWS), b"A1:C5", b"A1:B2")) == ROWS


def changed(rows, change):
    book, saved = load_workbook(io.BytesIO(as_xlsx(Rules=rows))), io.BytesIO()
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def test_a_merged_cell_fills_its_range_but_a_title_stays_a_title():
    rows = [["Rules"], *ROWS[:2], [None, "q", "yes"], ["z", None, "yes"], [None, None, "no"]]
    data = changed(rows, lambda sheet: list(map(sheet.merge_cells, ["A1:C1", "A3:A4", "A5:B6"])))
    assert cells(data) == [*ROWS[:3], ["z", "z", "yes"], ["z", "z", "no"]]


def test_a_hidden_column_is_left_out_unless_it_matters():
    def hiding(values):
        rows = [[*row, value] for row, value in zip(ROWS, ["Helper", *values], strict=True)]
        return changed(rows, lambda sheet: sheet.column_dimensions.group("D", hidden=True))

    found = check(hiding([1, 1, 0, 0])).to_dict()
    assert (found["outcome"], found["left_out"]) == ("Y", {"Helper": "is hidden"})
    with pytest.raises(TableError, match=r"is hidden.*--ignore Helper.*--levels Helper"):
        check(hiding([0, 0, 0, 1]))


def test_a_hidden_sheet_is_named_and_not_read():
    def add_hidden(sheet):
        sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"

    assert 'Skipped the hidden sheet "Rules Copy".' in read_table(changed(ROWS, add_hidden)).notes


def test_data_frames():
    frame = pd.read_csv(io.StringIO(XOR))
    assert cells(frame) == cells(frame.set_index("A")) == cells(frame[::-1][::-1]) == ROWS
    numbered = pd.DataFrame([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])
    assert check(numbered).conflict_lines == [2, 3, 4, 5]
    assert not check(frame.pivot(index="A", columns="B", values="Y"), grid=True).expressible
    mixed = pd.DataFrame({"A": pd.array([0.1, None], "Float32"), "B": [2**62 + 1, 2**62]})
    assert cells(mixed)[1:] == [["0.1", str(2**62 + 1)], ["", str(2**62)]]
    with pytest.raises(TableError, match="no rows"):
        check(frame[:0])
