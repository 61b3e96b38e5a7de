"""What the table page is told. The browser runs this same code, in Pyodide."""

import re
from pathlib import Path

import pytest

from straightcut.browser import tables
from straightcut.cli import CHECK_FLAGS, CHECK_OPTIONS
from tests.scorecard.tables import XOR


@pytest.fixture
def answer(tmp_path):
    def answer(text, **fields):
        (tmp_path / "upload").write_bytes(text.encode())
        told = {}
        found = tables.answer(
            str(tmp_path / "upload"),
            True,
            fields,
            lambda kind, news: told.setdefault(kind, []).append(news),
        )
        return found | told

    return answer


def test_a_long_table_shows_every_case_of_its_conflict(answer):
    table = answer("A,B,Out\n" + "0,0,no\n" * 500 + "0,1,yes\n1,0,yes\n1,1,no\n")["table"]
    assert table["length"] == table["conflicts"] == 503
    assert len(table["rows"]) <= tables.MAX_ROWS
    assert table["rows"][-1] == {"line": 504, "conflict": True, "cells": ["1", "1", "no"]}
    assert len({tuple(row["cells"]) for row in table["rows"]}) == 4


def test_a_wide_table_is_clipped_but_any_column_can_be_the_outcome(answer):
    names = [f"c{n}" for n in range(60)]
    found = answer(f"{','.join(names)}\n{'x' * 999}{',0' * 59}\ny{',1' * 59}\n")
    table = found["table"]
    assert found["header"] == [names]
    assert len(table["columns"]) == len(table["rows"][0]["cells"]) == tables.MAX_COLUMNS
    assert len(table["rows"][0]["cells"][0]) == tables.MAX_CELL


def test_fields_that_suit_only_an_earlier_table_are_skipped(answer):
    stale = {"outcome": "Gone", "events": "Gone", "threshold": "5%", "role:Gone": "ignore"}
    assert answer(XOR, sheet="Old", **stale) == answer(XOR)


def test_answers_lead_from_a_claims_table_to_its_verdict(answer):
    text, fields = "A,B,Years/2,Claims\nx,p,900,9\nx,q,800,60\nz,p,700,50\nz,q,600,7\n", {}
    while choices := (found := answer(text, **fields)).get("choices"):
        fields |= choices[0]["fields"]
    assert fields == {"events": "Claims", "exposure": "Years/2", "threshold": "4.2%"}
    assert found["part"][1] == {"text": "A and B interact.", "headline": True}


def test_a_long_read_is_counted(answer):
    assert "Reading: 10,000 rows…" in answer(XOR + "x,p,no\n" * 10_000)["status"]


def test_a_file_that_holds_no_table_gets_only_a_reason(answer):
    assert answer("\n\n").keys() == {"error", "status"}


def test_the_form_has_a_control_for_every_option():
    page = Path(__file__).parents[2] / "docs/going-further/your-table.md"
    names = set(re.findall(r' name="([\w-]+)"', page.read_text(encoding="utf-8")))
    by_other_names = {*tables.ROLES, "factors", "rate", "above"}
    assert {*CHECK_OPTIONS, *CHECK_FLAGS} - names == by_other_names
