"""What the table page is told. The browser runs this same code, in Pyodide."""

import pytest

from straightcut.browser import tables


@pytest.fixture
def answer(tmp_path):
    def answer(text, **options):
        (tmp_path / "upload").write_bytes(text.encode())
        return tables.answer(str(tmp_path / "upload"), True, options, lambda *_: None)

    return answer


def test_a_long_table_shows_every_case_of_its_conflict(answer):
    table = answer("A,B,Out\n" + "0,0,no\n" * 500 + "0,1,yes\n1,0,yes\n1,1,no\n")["table"]
    assert table["length"] == table["conflicts"] == 503
    assert len(table["rows"]) <= tables.MAX_ROWS
    assert table["rows"][-1] == {"line": 504, "conflict": True, "cells": ["1", "1", "no"]}
    assert len({tuple(row["cells"]) for row in table["rows"]}) == 4


def test_a_wide_table_is_clipped_but_any_column_can_be_the_outcome(answer):
    names = [f"c{n}" for n in range(60)]
    table = answer(f"{','.join(names)}\n{'x' * 999}{',0' * 59}\ny{',1' * 59}\n")["table"]
    assert table["header"] == names
    assert len(table["columns"]) == len(table["rows"][0]["cells"]) == tables.MAX_COLUMNS
    assert len(table["rows"][0]["cells"][0]) == tables.MAX_CELL


def test_an_outcome_from_an_earlier_table_gives_way_to_the_last_column(answer):
    assert answer("A,Out\nx,no\ny,yes\n", outcome="Gone")["table"]["outcome"] == "Out"


def test_a_file_that_holds_no_table_gets_only_a_reason(answer):
    assert list(answer("\n\n")) == ["error"]
