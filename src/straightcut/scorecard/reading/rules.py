"""Spell out rules that cover several values, and say what they leave out or cover twice."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import TableError
from straightcut.scorecard.reading.cells import ELSE, Meaning
from straightcut.scorecard.reading.columns import group
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.text import counted, folded, listed

MAX_SPREAD = 250_000  # combinations that ranges and wild cards may add


def spell_out(meanings: list[Meaning]) -> tuple[Array, list[Factor]]:
    """An entry for each combination that each row covers: its row, and its factors."""
    rows, factors = np.arange(len(meanings[0].column.codes)), list[Factor]()
    spread = np.ones(len(rows), dtype=np.int64)
    for meaning in (each for each in meanings if each.sizes.max() > 1):
        spread = (spread * meaning.sizes[meaning.column.codes]).clip(max=2 * MAX_SPREAD)
    if spread.sum() > len(rows) + MAX_SPREAD:
        raise TableError(
            f'ranges and "any" add more than the limit of {MAX_SPREAD:,} combinations; '
            "check part of the table, or name a column in --literal if its cells are only labels"
        )
    for meaning in meanings:
        texts = meaning.column.codes[rows]
        places = (meaning.sizes.cumsum() - meaning.sizes)[texts]
        if (sizes := meaning.sizes[texts]).max() > 1:
            parents = np.repeat(np.arange(len(rows)), sizes)
            places = (places - sizes.cumsum() + sizes)[parents] + np.arange(len(parents))
            rows, factors = rows[parents], [factor.at(parents) for factor in factors]
        codes = meaning.factor.codes.astype(np.min_scalar_type(-1 - len(meaning.factor.values)))
        factors.append(replace(meaning.factor, codes=codes[places]))
    return rows, factors


def settle_overlaps(
    meanings: list[Meaning], rows: Array, factors: list[Factor], first_match: bool
) -> tuple[Array, list[Factor], list[str]]:
    """The entries that stand, and notes on rows that cover the same combination."""
    lines = meanings[0].column.lines
    if len(rows) == len(lines) and not first_match:
        return rows, factors, []
    default = defaults(meanings)
    order = np.argsort(default[rows], kind="stable")
    rows, factors = rows[order], [factor.at(order) for factor in factors]
    first, alike = group([factor.codes for factor in factors])
    kept = ~default[rows]
    notes = [f"Line {line} applies where no other row does." for line in lines[default][:5]]
    if len(twice := np.flatnonzero(np.bincount(alike, kept) > 1)):
        example = listed(lines[rows[kept & (alike == twice[0])]], most=4)
        overlap = counted(len(twice), "combination")
        notes.append(f"Rows overlap in {overlap}, as lines {example} do.")
        if first_match:
            notes.append("The first row that fits wins.")
            kept[:] = False
    kept[first] = True
    return rows[kept], [factor.at(kept) for factor in factors], notes


def defaults(meanings: list[Meaning]) -> Array:
    """The rows that say "otherwise", and a last row that says "any" throughout."""
    found = np.zeros(len(meanings[0].column.codes), dtype=bool)
    last = [each.sizes[each.column.codes[-1]] for each in meanings]
    found[-1] = last == [len(each.factor.values) for each in meanings]
    for column in (each.column for each in meanings if each.sizes.max() > 1):
        found |= np.array([folded(text) in ELSE for text in column.texts])[column.codes]
    return found


def gaps(factors: list[Factor]) -> Iterator[str]:
    """How many combinations of levels the cases lack."""
    if any(factor.is_amount for factor in factors):
        return
    present = len(group([factor.codes for factor in factors])[0])
    possible = prod(len(factor.values) for factor in factors)
    if possible > 1000 * present:
        yield "Most combinations are missing."
    elif missing := possible - present:
        yield f"{missing:,} of {possible:,} combinations {'is' if missing == 1 else 'are'} missing."
