"""Invented tables, and independent ways to judge what `check` says of them."""

import csv
import io
from fractions import Fraction

import numpy as np
from openpyxl import Workbook
from scipy.optimize import linprog

XOR = "A,B,Y\nx,p,no\nx,q,yes\nz,p,yes\nz,q,no\n"


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def lines(text):
    """A small table written on one line, with spaces around a slash between its rows."""
    return text.replace(" / ", "\n").encode()


def as_xlsx(**sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def labelled(points, targets):
    """A header, and rows that end in a 0/1 outcome."""
    header = [*"ABCDEFGH"[: len(points[0])], "Y"]
    return [header, *([*row, int(target)] for row, target in zip(points, targets, strict=True))]


def outcomes(card, rows, number=lambda value: Fraction(str(value))):
    """Apply the JSON form of a scorecard to a header and rows."""
    found = []
    for cells in rows[1:]:
        row = dict(zip(rows[0], map(str, cells), strict=True))
        total = sum(
            points[row[name]] if isinstance(points, dict) else number(points) * number(row[name])
            for name, points in card["points"].items()
        )
        for term in card.get("combined", []):
            total += term["points"] * all(meets(row, **condition) for condition in term["when"])
        names = card.get("outcomes") or [card["otherwise"], card["above"]]
        cutoffs = card.get("cutoffs") or [card["cutoff"]]
        found.append(names[sum(total > number(cutoff) for cutoff in cutoffs)])
    return found


def meets(row, factor, at_least=-np.inf, at_most=np.inf, **level):
    return row[factor] == level["is"] if level else at_least <= float(row[factor]) <= at_most


def fits(card, rows):
    return outcomes(card, rows) == [str(row[-1]) for row in rows[1:]]


def one_hot(points):
    return np.hstack([column[:, None] == np.unique(column) for column in np.array(points).T])


def separable(points, targets):
    rows = np.column_stack([points, np.ones(len(targets))]) * np.where(targets, 1, -1)[:, None]
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success
