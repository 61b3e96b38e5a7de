"""Check a reader's table with the form's fields, and pick the rows to show beside the report."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from straightcut.scorecard import Question, Report, Table, TableError, check, read_table
from straightcut.scorecard.progress import listener
from straightcut.scorecard.reading.options import split
from straightcut.scorecard.reading.pooling import rate_columns
from straightcut.scorecard.report.layout import Headline, Part, Rows

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 100, 40, 80  # to show; the check reads them all
ROLES = ("ignore", "levels", "amounts", "literal")  # a column's field is named "role:" and its name
Fields = dict[str, str]


def answer(
    path: str, pasted: bool, fields: Fields, tell: Callable[[str, Any], None]
) -> dict[str, Any]:
    """Tell each part of the report as it comes. Return the table, and any question or error."""
    found: dict[str, Any] = {}
    table, listening = None, listener.set(partial(tell, "status"))
    try:
        tell("status", "Reading the table…")
        data = Path(path).read_bytes()
        sheet = fields.get("sheet") if data.startswith(b"PK") else None
        # Pasted text has no encoding to detect.
        table = read_table(io.StringIO(data.decode()) if pasted else data, sheet=sheet)
        tell("header", table.header)
        found["table"] = excerpt(table, None)
        tell("status", "Checking…")
        report = check(table, **as_options(fields, table.header))
        for part in report.parts():
            tell("part", as_json(part))
        return {"table": excerpt(table, report), "csv": report.to_csv()}
    except Question as asked:
        choices = [
            {"label": label, "fields": as_fields(options, table)}
            for label, options in asked.choices
        ]
        return found | {"error": asked.problem, "choices": choices}
    except TableError as error:
        return found | {"error": str(error)}
    except MemoryError:
        return {"error": "the browser ran out of memory; use the command line for this table"}
    finally:
        listener.reset(listening)


def as_options(fields: Fields, header: list[str]) -> dict[str, Any]:
    """The keywords for `check`. A field that names an earlier table's column is skipped."""
    column = {name: value for name, value in fields.items() if value in header}
    options: dict[str, Any] = {name: fields.get(name) for name in ("blank", "decimal")}
    options["first_match"] = "first-match" in fields
    for role in ROLES:
        options[role] = [name for name in header if fields.get(f"role:{name}") == role]
    if "events" not in column:
        plain = {
            "order": fields.get("order"),
            "above": fields.get("high"),
            "grid": "grid" in fields,
        }
        return options | plain | {"outcome": None if plain["grid"] else column.get("outcome")}
    options["above"] = fields.get("threshold")
    if "exposure" in column:
        return options | {"rate": f"{column['events']}/{column['exposure']}"}
    return options | {"rate": column["events"], "count": column.get("count")}


def as_fields(options: dict[str, Any], table: Table | None) -> Fields:
    """What to set in the form to add these options."""
    fields: Fields = {}
    for name, value in options.items():
        if name in ROLES:
            fields |= {f"role:{column}": name for column in split(value)}
        elif name == "rate" and table:
            events, *exposure = (column.name for column in rate_columns(table, value))
            fields |= {"events": events, "exposure": "".join(exposure)}
        else:
            fields["threshold" if name == "above" else name] = str(value)
    return fields


def as_json(part: Part) -> dict[str, Any]:
    if isinstance(part, Rows):
        return {"rows": part.rows, "numbers": part.numbers}
    return {"text": part, "headline": isinstance(part, Headline)}


def excerpt(table: Table, report: Report | None) -> dict[str, Any]:
    """A short table whole. Of a long one, the start, or each conflicting case's first lines."""
    conflict = report.to_dict().get("conflict", []) if report else []
    rows = np.arange(min(len(table), MAX_ROWS))
    if conflict and len(table) > MAX_ROWS:
        each = max(1, MAX_ROWS // len(conflict))
        lines = sorted(line for case in conflict for line in case["lines"][:each])
        rows = np.unique(np.searchsorted(table.lines, lines))
    marked = set(report.conflict_lines if report else ())
    columns = table.columns
    if len(columns) > MAX_COLUMNS:
        columns = [*columns[: MAX_COLUMNS - 1], columns[-1]]
    return {
        "length": len(table),
        "width": len(table.columns),
        "conflicts": len(marked),
        "columns": [clipped(column.name) for column in columns],
        "rows": [
            {
                "line": line,
                "conflict": line in marked,
                "cells": [clipped(column.cell(row)) for column in columns],
            }
            for row, line in zip(rows.tolist(), table.lines[rows].tolist(), strict=True)
        ],
    }


def clipped(text: str) -> str:
    return text if len(text) <= MAX_CELL else f"{text[: MAX_CELL - 1]}…"
