"""A scorecard as CSV, which a spreadsheet will neither run nor turn into dates."""

import csv
import io
import re

from straightcut.scorecard.judging.card import Card
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.report.card import HEADER, card_rows, name

NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
CONVERTED = re.compile(rf"(?=.*\d)([-\d/:.,() ]|e(?=[-+]?\d)\+?|{MONTH}|[ap]m?$)+", re.IGNORECASE)


def as_csv(card: Card, outcome: Factor) -> str:
    rows = [HEADER, *(row for factor in card.points for row in card_rows(card, factor))]
    rows += [["Combined", name(card, term), str(points)] for term, points in card.combined.items()]
    for low, high, cutoff in zip(outcome.values, outcome.values[1:], card.cutoffs, strict=False):
        rows.append(["Cut-off", f"{high} if the total is above this, else {low}", str(cutoff)])
    text = io.StringIO()
    csv.writer(text).writerows((inert(factor), inert(level), last) for factor, level, last in rows)
    return text.getvalue()


def inert(text: str) -> str:
    """The text, marked if a spreadsheet would take it for a formula, a date or another number."""
    if NUMBER.fullmatch(text):
        return text
    if len(text) < 40 and CONVERTED.fullmatch(text):
        return f"'{text}"
    # Some spreadsheets split at semicolons, and so would find the start of a cell after one.
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", text)
