"""Can a scorecard, which adds up points and compares them with a cut-off, express a table?"""

from pathlib import Path

from straightcut.scorecard.checking import check
from straightcut.scorecard.report import Report
from straightcut.scorecard.table import Table, read_table
from straightcut.scorecard.text import TableError

EXAMPLE = Path(__file__).with_name("example.csv")
"""Invented motor insurance rules: refer young drivers, and cover that does not suit the car."""

__all__ = ["EXAMPLE", "Report", "Table", "TableError", "check", "read_table"]
