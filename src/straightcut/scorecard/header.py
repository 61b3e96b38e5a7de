"""Find the row of column names, below any title."""

from collections import Counter
from itertools import zip_longest

from straightcut.scorecard.files import Row
from straightcut.scorecard.numerals import is_number
from straightcut.scorecard.text import TableError


def find_header(rows: list[Row]) -> int:
    """Its place among the first rows of a file, which are stripped and not empty."""
    if not rows:
        raise TableError("the file is empty")
    filled = [sum(map(bool, cells)) for _, cells in rows]
    counts = Counter(count for count in filled if count > 1)
    if not counts:
        raise TableError("found only one column; use commas, semicolons or tabs between columns")
    usual = max(counts, key=lambda count: (counts[count], count))
    widest = max(filled[len(filled) // 2 :])
    candidates: list[tuple[int, bool, int]] = []
    for place, (line, cells) in enumerate(rows):
        if filled[place] < 2:
            continue
        # A header that is repeated further down must not make itself look like data.
        likeness = likeness_to_data(cells, [row for _, row in rows[place + 1 :] if row != cells])
        nearly_found = any(names >= usual - 1 for names, *_ in candidates)
        if filled[place] >= usual and likeness > (0 if nearly_found else 0.5):
            break
        after_gap = place > 0 and rows[place - 1][0] < line - 1 and not likeness
        candidates.append((min(len(set(cells) - {""}), widest), after_gap, -place))
    if not candidates:
        raise TableError(f"line {line} looks like data; put a row of column names above it")
    return -max(candidates)[2]


def likeness_to_data(cells: list[str], below: list[list[str]]) -> float:
    """The share of the cells that resemble those below them, where the column can tell."""
    votes, ceiling = [], 1.0
    for cell, column in zip(cells, zip_longest(*below, fillvalue=""), strict=False):
        values = list(filter(None, column))
        if not cell or not values:
            continue
        if all(map(is_number, values[:5])):
            votes.append(is_number(cell))
            ceiling = ceiling if votes[-1] else 0.5  # a word above numbers is likely their name
        elif cell in values or len(set(values)) < len(values):
            votes.append(cell in values)
    return min(sum(votes) / len(votes), ceiling) if votes else 0
