"""Check a reader's table, and pick the rows to show beside the report."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from straightcut.scorecard import Report, Table, TableError, check, read_table

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 100, 40, 80  # to show; the check reads them all


def answer(
    path: str, pasted: bool, options: dict[str, Any], tell: Callable[[str, str], None]
) -> dict[str, Any]:
    """The report or the reason for none, with as much of the table as could be read."""
    found: dict[str, Any] = {}
    try:
        tell("status", "Reading the table…")
        # Pasted text has no encoding to detect.
        source = io.StringIO(Path(path).read_bytes().decode("utf-8")) if pasted else Path(path)
        table = read_table(source, sheet=options.get("sheet"))
        # The outcome comes from a menu, which may still list an earlier table's columns.
        chosen = options.get("outcome") if options.get("outcome") in table.header else None
        outcome = chosen or table.header[-1]
        found["table"] = {"header": table.header, "outcome": outcome, **excerpt(table, None)}
        tell("status", "Checking…")
        options["outcome"] = None if "rate" in options else chosen
        report = check(table, **options)
        found["table"] |= excerpt(table, report)
        return found | {"report": str(report), "csv": report.to_csv()}
    except TableError as error:
        return found | {"error": str(error)}
    except MemoryError:
        return {"error": "the browser ran out of memory; use the command line for this table"}


def excerpt(table: Table, report: Report | None) -> dict[str, Any]:
    """A short table whole. Of a long one, the start, or each conflicting case's first lines."""
    conflict = report.to_dict().get("conflict", []) if report else []
    rows = np.arange(min(len(table), MAX_ROWS))
    if conflict and len(table) > MAX_ROWS:
        each = max(1, MAX_ROWS // len(conflict))
        lines = sorted(line for case in conflict for line in case["lines"][:each])
        rows = np.searchsorted(table.lines, lines)
    marked = set(report.conflict_lines if report else ())
    columns = table.columns
    if len(columns) > MAX_COLUMNS:
        columns = [*columns[: MAX_COLUMNS - 1], columns[-1]]
    return {
        "length": len(table),
        "conflicts": len(marked),
        "columns": [clipped(column.name) for column in columns],
        "rows": [
            {
                "line": line,
                "conflict": line in marked,
                "cells": [clipped(column.texts[column.codes[row]]) for column in columns],
            }
            for row, line in zip(rows, table.lines[rows].tolist(), strict=True)
        ],
    }


def clipped(text: str) -> str:
    return text if len(text) <= MAX_CELL else f"{text[: MAX_CELL - 1]}…"
