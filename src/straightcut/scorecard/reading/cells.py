"""What the cells of a column mean: each is a value, a range, a list, or any value at all."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.reading.columns import FEW, Column
from straightcut.scorecard.reading.factors import Factor, Kind
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.questions import ask_if_unclear, blank_question
from straightcut.scorecard.reading.ranges import cut_into_bands, read_ranges
from straightcut.scorecard.reading.table import MAX_COLUMNS, Table
from straightcut.scorecard.reading.values import (
    as_numbers,
    as_words,
    is_among,
    numbers_in,
    refuse_errors,
    refuse_strays,
)
from straightcut.scorecard.text import folded, listed, printable, quoted

ANY = {"-", "--", "–", "—", "*", "any", "(any)", "any value", "either", "all", "don't care"}
ELSE = {"otherwise", "else", "anything else"}
BLANK = {"", "na", "n/a", "n.a", "#n/a", "<na>", "nan", "null", "?", '"', "ditto"}
LIST = re.compile(r" ?(?:[,;/|]| or ) ?")
NOT = re.compile(r"(?:not[ (]|<> ?|!= ?)(.+?)\)?")


@dataclass(frozen=True, eq=False)
class Meaning:
    column: Column
    factor: Factor  # its codes are those that each text covers, one text after another
    sizes: Array  # how many codes each text covers
    notes: tuple[str, ...] = ()


def read_meaning(table: Table, column: Column, options: Options) -> Meaning:
    numbers = numbers_in(table, column, options, column.texts)
    if None not in numbers:
        return one_number_each(column, options, numbers)
    keys = list(map(folded, column.texts))
    blank = np.array([key in BLANK for key in keys])
    if blank.any() and options.blank not in (("level",) if options.rate else ("level", "any")):
        raise blank_question(column, int(blank.argmax()), options)
    literal = bool(options.rate) or is_among(column, options.literal)
    marks = set() if literal or "+" in keys else ANY | ELSE  # beside a plus, a dash is a minus
    wild = np.array([key in marks for key in keys]) | (blank & (options.blank == "any"))
    if not wild.any():
        return read_labels(table, column, options, numbers, literal, fill=False)
    return with_wild_cards(table, column, options, wild)


def with_wild_cards(table: Table, column: Column, options: Options, wild: Array) -> Meaning:
    note = f"In {column.name}, {quoted(column.label(int(wild.argmax())))} means any value."
    if wild.all():
        return covering(column, "levels", ["any"], [[0] for _ in wild], (note,))
    rest = column.keep(~wild[column.codes])
    numbers = numbers_in(table, rest, options, rest.texts)
    known = read_labels(table, rest, options, numbers, literal=False, fill=True)
    kind, values = known.factor.kind, list(known.factor.values)
    if len(values) == 1:  # "any" must mean more than the one value that is named
        kind, values = "levels", [known.factor.label(0), "other"]
    covers = iter(np.split(known.factor.codes, known.sizes.cumsum()))
    spread = [np.arange(len(values)) if is_wild else next(covers) for is_wild in wild]
    return covering(column, kind, values, spread, (*known.notes, note))


def read_labels(
    table: Table, column: Column, options: Options, numbers: list[Any], literal: bool, fill: bool
) -> Meaning:
    """A column with no wild cards: numbers, ranges or words."""
    if None not in numbers:
        return one_number_each(column, options, numbers)
    refuse_errors(column)
    keys = list(map(folded, column.texts))
    few_numbers = len(numbers) - numbers.count(None) <= FEW and len(keys) <= 2 * MAX_COLUMNS
    reader = partial(numbers_in, table, column, options)
    ranges = read_ranges(column.name, keys, reader) if few_numbers else {}
    if few_numbers and not literal:
        ask_if_unclear(column, ranges)
    if not ranges or is_among(column, options.amounts):
        refuse_strays(column, options, numbers, fair=BLANK)
        return as_lists(column) if few_numbers and not literal else one_each(column)
    bands, covers, notes = cut_into_bands(column.name, ranges, fill)
    if literal and max(map(len, covers.values())) > 1:
        return one_each(column)
    labels = list(map(str, bands))
    for code, key in enumerate(keys):
        if key not in covers:  # such as "unknown"
            covers[key] = [len(labels)]
            labels.append(column.label(code))
    for code, key in reversed(list(enumerate(keys))):
        if len(covers[key]) == 1:  # a range that was not cut keeps its spelling
            labels[covers[key][0]] = column.label(code)
    kind: Kind = "bands" if len(labels) == len(bands) else "levels"
    return covering(column, kind, labels, [covers[key] for key in keys], tuple(notes))


def one_number_each(column: Column, options: Options, numbers: list[Any]) -> Meaning:
    factor = as_numbers(column, options, numbers)
    percent = factor.is_amount and "%" in "".join(column.texts[:2])
    notes = (f"In {column.name}, 1% counts as 0.01.",) if percent else ()
    return Meaning(column, factor, np.ones(len(column.texts), dtype=int), notes)


def one_each(column: Column) -> Meaning:
    return Meaning(column, as_words(column), np.ones(len(column.texts), dtype=int))


def members(key: str, keys: set[str]) -> list[str]:
    """The values in a list such as "van or bus" or "not van", if one also stands alone."""
    if (negated := NOT.fullmatch(key)) and negated[1] in keys:
        named = chain(*(members(each, keys) for each in keys if not NOT.match(each)))
        return sorted(set(named) - {negated[1]}) or [key]
    parts = [part.strip('"') for part in LIST.split(key)]
    known = key.startswith('"') or keys.intersection(parts)  # decision models quote each value
    return parts if known and key not in BLANK and all(parts) else [key]


def has_lists(column: Column) -> bool:
    keys = column.sample
    return not column.is_numeric and any(members(key, keys) != [key] for key in keys)


def as_lists(column: Column) -> Meaning:
    keys = list(map(folded, column.texts))
    alone = set(keys)
    lists = [members(key, alone) for key in keys]
    changed = [code for code, key in enumerate(keys) if lists[code] != [key]]
    if not changed:
        return one_each(column)
    parts = [part.strip('"') for text in column.texts for part in LIST.split(text)]
    spelt = {folded(text): printable(text) for text in parts + column.texts}
    values = list(dict.fromkeys(chain(*lists)))
    covers = [sorted(set(map(values.index, parts))) for parts in lists]
    names = [spelt.get(key) or key for key in values]
    meant = listed(names[code] for code in covers[changed[0]])
    note = f"In {column.name}, {quoted(column.label(changed[0]))} stands for {meant}."
    return covering(column, "levels", names, covers, (note,))


def covering(
    column: Column, kind: Kind, values: list[Any], covers: list[Any], notes: tuple[str, ...]
) -> Meaning:
    array = np.array(values, dtype=None if kind == "amount" else object)
    factor = Factor(column.name, kind, array, np.concatenate(covers))
    return Meaning(column, factor, np.array(list(map(len, covers))), notes)
