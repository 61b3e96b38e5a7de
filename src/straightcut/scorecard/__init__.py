"""Can a scorecard, which adds up points and compares them with a cut-off, express a table?"""

from pathlib import Path

from straightcut.scorecard.checking import check
from straightcut.scorecard.errors import Question, TableError
from straightcut.scorecard.reading.table import Table, read_table
from straightcut.scorecard.report import Report

EXAMPLE = Path(__file__).with_name("example.csv")
"""Invented motor insurance rules: refer young drivers, and cover that does not suit the car."""

__all__ = ["EXAMPLE", "Question", "Report", "Table", "TableError", "check", "read_table"]
