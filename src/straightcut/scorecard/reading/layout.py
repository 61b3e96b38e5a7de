"""Where the outcomes are: in a column, all over a two-way grid, or in counts to be pooled."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import Choice, Question, TableError
from straightcut.scorecard.reading.columns import FEW, Column
from straightcut.scorecard.reading.doubts import Doubt
from straightcut.scorecard.reading.factors import YES_OR_NO
from straightcut.scorecard.reading.numerals import read_numbers
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.questions import COUNT
from straightcut.scorecard.reading.suspicion import COMMENT, IDENTIFIER, UNNAMED
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.reading.values import is_among
from straightcut.scorecard.text import folded, listed, quoted

OUTCOME = r"(.* )?(decision|outcome)|(result|verdict|action|target|output|eligible|approved?|refer)"
VERDICT = re.compile(r"(accept|approve|refer|decline|reject|den[yi])(r?e?d)?")


def grid_doubt(table: Table, options: Options) -> Doubt | None:
    """A grid has a new label on each row, and the same few outcomes under every heading."""
    columns = grid_columns(table, options)
    if options.grid or options.outcome or options.rate or options.factors or len(columns) < 3:
        return None
    side, *body = columns
    as_grid, as_list = Choice("Read it as a grid", {"grid": True}), is_outcome(body[-1])
    if all(column.is_called(r"(r|rule) ?\d+") for column in body):
        raise Question("each rule seems to be a column; transpose them into rows", [as_grid])
    if len(side.texts) < len(table) or any(each.is_called(f"{OUTCOME}|y") for each in body):
        return None
    outcomes = set.union(*(column.sample for column in body))
    shared = sum(len(column.sample) for column in body) - len(outcomes)
    if len(outcomes) != 2 and not (len(outcomes) < 7 and shared >= len(body) - 1):
        return None
    problem, flags = "the table may be a two-way grid", outcomes <= YES_OR_NO.keys()
    if side.is_called(rf"{UNNAMED}|.*\\.*"):
        if not (flags and side.texts[:2] in (["0", "1"], ["1", "2"])):  # as programs number rows
            return Doubt(problem, as_grid)
    elif side.is_called(IDENTIFIER):
        return None
    if flags and len(body[-1].sample) == 2 and not body[-1].is_called(r"\W*\d.*"):
        return Doubt(problem, as_list, as_grid)
    return Doubt(problem, as_grid, as_list)


def grid_columns(table: Table, options: Options) -> list[Column]:
    side, *body = table.visible or table.columns
    if side.is_called(UNNAMED) and len(side.sample) == 1 and body:  # the title of the side
        side, *body = body
    return [
        side,
        *(each for each in body if not (each.is_called(COMMENT) or is_among(each, options.ignore))),
    ]


def unfold(table: Table, options: Options) -> Table:
    """A grid as a list, with a row for each cell that is not empty."""
    side, *body = used = grid_columns(table, options)
    if len(body) < 2 or not any(column.sample for column in body):
        raise TableError("--grid needs a column of labels, and at least two columns of outcomes")
    down, _, across = map(str.strip, side.name.partition("\\"))
    cells = np.column_stack([np.array(each.texts, dtype=object)[each.codes] for each in body])
    texts, codes = np.unique(cells.ravel(), return_inverse=True)
    rows, places = np.divmod(np.arange(cells.size), len(body))
    lines = side.lines[rows]
    columns = [
        Column("Row" if side.is_called(UNNAMED) else down, side.texts, side.codes[rows], lines),
        Column(across or "Column", [column.name for column in body], places, lines),
        Column("Outcome", texts.tolist(), codes, lines),
    ]
    notes = [*table.notes, "Read it as a grid, with a row for each of its cells."]
    notes += [f"Left out {quoted(each.name)}." for each in table.columns if each not in used]
    return replace(table, columns=[each.keep(cells.ravel() != "") for each in columns], notes=notes)


def outcome_doubt(table: Table, options: Options) -> Doubt | None:
    """The outcome is a column that looks like one, or else the last."""
    if options.outcome or options.rate:
        return None
    taken = table.all_named(options.named_factors + options.ignore)
    free = [
        each
        for each in table.visible
        if each not in taken and (each.sample or each.is_called(OUTCOME))
    ]
    free = [each for each in free if not each.is_called(f"{COMMENT}|{COUNT}")] or table.columns
    likely = [column for column in free if looks_like_outcome(column, options)]
    best = (likely or free)[-1]
    if (
        len(likely) > 1
        and holds_verdicts(best)
        and not any(each.is_called(OUTCOME) for each in likely)
    ):
        raise Question(
            f"{listed(quoted(column.name) for column in likely)} each hold outcomes; "
            "if this is a grid, give it one column of labels, or give each case a row",
            list(map(is_outcome, likely)),
        )
    if not likely and not options.grid:
        ask_if_rates(table, best)
    others = [free[-1], *likely[::-1]] if likely else [free[0]]
    rival = next((each for each in others if each is not best and len(each.sample) == 2), None)
    if rival is None or options.grid:
        return Doubt("", is_outcome(best))
    problem = f"the outcome may be {quoted(best.name)} or {quoted(rival.name)}"
    return Doubt(problem, is_outcome(best), is_outcome(rival), firm=best is free[-1])


def looks_like_outcome(column: Column, options: Options) -> bool:
    if options.order:
        return column.sample <= set(map(folded, options.order))
    named = column.is_called(OUTCOME) or holds_verdicts(column)
    return named and 1 < len(column.sample) <= FEW


def holds_verdicts(column: Column) -> bool:
    return all(map(VERDICT.fullmatch, column.sample))


def is_outcome(column: Column) -> Choice:
    return Choice(f"The outcome is {column.name}", {"outcome": column.name})


def ask_if_rates(table: Table, last: Column) -> None:
    """A table that ends in measures may hold events beside their exposure."""
    if not last.is_numeric or (len(last.sample) == 2 and sizes(last).max() <= FEW):
        return
    choices = []
    for pair in pairwise([each for each in table.visible[1:] if each.is_numeric][-3:]):
        events, exposure = sorted(pair, key=lambda column: sizes(column).sum())
        if last in pair or are_events(sizes(events)):
            label = f"Judge the rate of {events.name} to {exposure.name}"
            choices.append(Choice(label, {"rate": f"{events.name}/{exposure.name}"}))
    if choices:
        pairs = [each for each in table.visible if len(each.sample) == 2 and each is not last]
        choices += map(is_outcome, [last] if len(last.sample) <= FEW else pairs[-2:])
        raise Question(f"column {quoted(last.name)} holds a measure, not an outcome", choices)


def are_events(numbers: Array) -> bool:
    """Whether they are whole, and not just zones 1 to 7."""
    return not (numbers % 1).any() and not 0 < numbers.min() <= numbers.max() <= FEW


def sizes(column: Column) -> Array:
    numbers = read_numbers(column.texts, lambda: ".")
    return np.array([float(number or 0) for number in numbers])[column.codes]
