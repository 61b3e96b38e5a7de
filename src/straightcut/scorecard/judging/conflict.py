"""Find the fewest cases that no scorecard gets right together."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np

from straightcut import decide
from straightcut.scorecard.judging.cases import Cases
from straightcut.scorecard.reading.columns import group
from straightcut.scorecard.reading.table import MAX_COLUMNS

NEIGHBOURS = (40, 200, 1200)  # of each outcome, tried in turn in the search for four cases
SUBSETS = 3_000  # the most that are tried one by one


def smallest_conflict(cases: Cases, found: Sequence[int]) -> tuple[list[int], bool]:
    """A conflict no larger than the one found, and whether none can be smaller."""
    amounts = sum(factor.is_amount for factor in cases.factors)
    best = sorted(three_in_a_row(cases) or found)
    # Of three cases in conflict one lies between the others, which levels alone cannot do.
    least = 3 if len(best) == 3 or amounts > 1 else 4
    if len(best) > 4 or not amounts:
        if four := two_against_two(cases, near=best[0]):
            best = [four[place] for place in decide(cases.inputs[four], cases.high[four]).conflict]
        elif not amounts and np.bincount(cases.high).max() <= NEIGHBOURS[-1]:
            least = 5  # with levels alone, that search misses no conflict of four
    tried = 0
    for size in range(least, len(best)):
        tried += comb(len(cases), size)
        if tried > SUBSETS:
            return best, False
        for subset in map(list, combinations(range(len(cases)), size)):
            if not decide(cases.inputs[subset], cases.high[subset]).separable:
                return subset, True
    return best, True


def three_in_a_row(cases: Cases) -> list[int]:
    """Cases alike but for one amount, whose outcome changes and changes back as it grows."""
    for amount in (factor for factor in cases.factors if factor.is_amount):
        others = [factor for factor in cases.factors if factor is not amount]
        if any(len(other.values) == len(cases) for other in others):  # no two cases are alike
            continue
        alike = group([other.codes for other in others])[1]
        order = np.lexsort((amount.codes, alike))
        changes = np.flatnonzero(np.diff(cases.high[order]) & (np.diff(alike[order]) == 0))
        twice = np.flatnonzero(np.diff(alike[order[changes]]) == 0)
        if len(twice):
            first, second = changes[twice[0] : twice[0] + 2]
            return [int(order[place]) for place in (first, first + 1, second + 1)]
    return []


def two_against_two(cases: Cases, near: int) -> list[int]:
    """Two high cases that between them hold the same values as two low cases."""
    # Each value gets a random tag, so that pairs with the same values have the same sum of tags.
    random = np.random.default_rng(0)
    tags = sum(
        random.integers(2**64, size=len(factor.values), dtype=np.uint64)[factor.codes]
        for factor in cases.factors
    )
    nearest = np.argsort((cases.codes != cases.codes[near]).sum(axis=1), kind="stable")
    sides = [nearest[cases.high[nearest] == outcome] for outcome in (True, False)]
    for count in NEIGHBOURS:
        highs, lows = (
            side[:count][np.stack(np.triu_indices(len(side[:count]), 1))] for side in sides
        )
        high_sums, low_sums = (np.asarray(tags)[pairs].sum(axis=0) for pairs in (highs, lows))
        if len(matched := np.flatnonzero(np.isin(high_sums, low_sums))[:10_000]):
            first, second = cases.codes[highs[:, matched]]
            high = matched[(first != second).sum(axis=1).argmin()]  # the easiest to read
            low = np.argmax(low_sums == high_sums[high])
            four = np.array([highs[:, high], lows[:, low]])
            if np.array_equal(*np.sort(cases.codes[four], axis=1)):  # and not by chance
                return sorted(four.ravel().tolist())
    return []


def banding_would_do(cases: Cases) -> bool | None:
    """Whether a scorecard exists once every value of an amount can have its own points."""
    # A value that has only one outcome can be given points enough to settle all its cases.
    left = np.arange(len(cases))
    while len(left):
        mixed = np.ones(len(left), dtype=bool)
        for codes in cases.codes[left].T:
            highs = np.bincount(codes, cases.high[left])
            mixed &= ((highs > 0) & (highs < np.bincount(codes)))[codes]
        if mixed.all():
            break
        left = left[mixed]
    else:
        return True
    bands = [replace(factor.keep(left), kind="levels") for factor in cases.factors]
    banded = Cases(bands, cases.high[left], left)
    if sum(factor.width for factor in bands) <= MAX_COLUMNS:
        return decide(banded.inputs, banded.high).separable
    return False if two_against_two(banded, near=0) else None
