"""Read the column of outcomes, and put them in order from low to high."""

import re
from dataclasses import replace

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import Choice, Question, TableError
from straightcut.scorecard.reading.columns import FEW, Column
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.numerals import as_array, plain_numbers
from straightcut.scorecard.reading.options import Options, joined
from straightcut.scorecard.reading.table import Table
from straightcut.scorecard.reading.values import as_levels, as_words, refuse_errors
from straightcut.scorecard.text import folded, listed, printable, quoted

HEIGHTS = {  # of an outcome's first word; any other counts as 0
    r"no[nt]?|n|false|f|none|low|nej|nein|falsch|faux|green|accept\w*|approve\w*": -1,
    r"refer\w*|review\w*|medium|moderate|amber|yellow": 1,
    r"yes|y|true|high|declined?|reject\w*|den(y|ied)|bad|pass|red|escalate": 2,
}


def read_outcomes(table: Table, column: Column, options: Options, yeses: Array) -> Factor:
    """The outcomes, lowest first, and each row's. `yeses` counts the factors that say yes."""
    found = outcome_levels(column)
    names: list[str] = found.values.tolist()
    codes = found.codes[column.codes]
    if options.order:
        order = given_order(column, found, options.order)
    elif len(names) == 2:
        order = two_in_order(found, codes, options, yeses)
    else:
        raise question(table, column, found, options)
    return replace(found, values=found.values[order], codes=np.argsort(order)[codes])


def outcome_levels(column: Column) -> Factor:
    refuse_errors(column)
    for code, text in enumerate(column.texts):
        if not printable(text) or text == "#N/A":
            raise column.error(code, "the cell is empty, or its formula has given no value")
    numbers = list(filter(None, plain_numbers(column.texts, ".")))
    if len(numbers) < len(column.texts):
        return as_words(column)
    return as_levels(column, "bands", np.unique(as_array(numbers), return_inverse=True)[1])


def given_order(column: Column, found: Factor, order: tuple[str, ...]) -> list[int]:
    keys = list(map(folded, order))
    names = list(map(folded, found.values))
    for code, name in enumerate(names):
        if keys.count(name) != 1:
            problem = f"{quoted(found.values[code])} must be in --order once"
            raise column.error(int(np.argmax(found.codes == code)), problem)
    if len(names) == 1:
        raise TableError(f"column {quoted(column.name)} has only one outcome")
    return [names.index(key) for key in keys if key in names]


def height(name: str) -> int:
    word = folded(name).replace("-", " ").partition(" ")[0]
    return next((HEIGHTS[words] for words in HEIGHTS if re.fullmatch(words, word)), 0)


def two_in_order(found: Factor, codes: Array, options: Options, yeses: Array) -> list[int]:
    """High is the larger number, a word such as "refer", what goes with "yes", or the rarer."""
    names = list(map(folded, found.values))
    if options.above is not None and not options.rate:
        if folded(options.above) not in names:
            either = listed(map(quoted, found.values))
            raise TableError(f"without --rate, --above names an outcome: {either}")
        return sorted([0, 1], key=lambda code: names[code] == folded(options.above or ""))
    if found.kind == "bands":
        return [0, 1]
    rows = np.bincount(codes)
    signs = zip(map(height, names), np.bincount(codes, yeses) / rows, -rows, names, strict=True)
    return sorted([0, 1], key=list(signs).__getitem__)


def question(table: Table, column: Column, found: Factor, options: Options) -> TableError:
    """What to ask of a column that does not hold two outcomes."""
    names: list[str] = found.values.tolist()
    problem = f"column {quoted(column.name)} is {quoted(names[0])} in every row"
    if len(names) > 2:
        third = np.argsort(-np.bincount(found.codes[column.codes]), kind="stable")[2]
        place = column.where(int(np.argmax(found.codes == third)))
        problem = f"{place}: {quoted(names[third])} is a third outcome"
    if options.rate:
        return TableError(f"{problem}; --rate needs yes and no, or two columns as in Claims/Years")
    choices = []
    if 2 < len(names) <= (min(FEW, len(table) - 1) if column.is_numeric else FEW):
        order = sorted(names, key=height) if found.kind == "levels" else names
        choices.append(Choice("Rank the outcomes from low to high", {"order": joined(order)}))
    if not options.grid and not any(map(height, names[1:FEW])):
        others = [other.name for other in table.visible if len(other.sample) == 2]
        choices += [Choice(f"The outcome is {name}", {"outcome": name}) for name in others[-4:]]
    return Question(problem, choices) if choices else TableError(f"{problem}; an outcome needs two")
