"""Fit rates with no interaction, then ask of each pair of factors whether it has one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb, exp, log

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.judging.cases import inputs_of
from straightcut.scorecard.judging.regression import Counts, log_chance, within
from straightcut.scorecard.progress import progress
from straightcut.scorecard.reading.columns import group
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.pooling import Pooled

LEVEL = 0.05  # the chance of any false alarm in a table with no interaction
MAX_WORK = 200_000_000  # cells, times levels, times pairs of factors
MAX_LEVELS = 600
LEAST_PAIRS = 10  # the first fit takes memory, however few the pairs


@dataclass(frozen=True)
class Pair:
    factors: list[str]
    statistic: float
    df: int
    log_p: float  # which still ranks pairs whose p is too small for a float

    @property
    def p(self) -> float:
        return exp(self.log_p)


@dataclass(frozen=True, eq=False)
class Model:
    base: float  # the rate or odds where every relativity is 1
    relativities: dict[Factor, Array]
    furthest: int  # the cell that fits worst
    expected: float  # its events, by the fit
    pairs: list[Pair]  # the strongest first, with each p allowing for how many there are


def fit_rates(factors: list[Factor], pooled: Pooled) -> Model | None:
    """None if the events are not counts, or if the table is past the limit."""
    levels = sum(len(factor.values) for factor in factors)
    work = len(pooled.events) * levels * max(LEAST_PAIRS, comb(len(factors), 2))
    if work > MAX_WORK or levels > MAX_LEVELS or not pooled.are_counts:
        return None
    counts = Counts(pooled.events.astype(float), pooled.exposure.astype(float), bool(pooled.event))
    inputs = design(factors, len(pooled.events))
    start = np.full(len(pooled.events), log(counts.events.sum() / counts.exposure.sum()))
    totals = counts.fit(inputs, np.zeros(len(start), dtype=int), start)
    means = counts.expected(totals)[0]
    furthest = int(counts.deviances(means).round(6).argmax())
    base, multipliers = relativities(counts, factors, inputs, totals)
    pairs = weigh_pairs(counts, factors, totals)
    return Model(base, multipliers, furthest, float(means[furthest]), pairs)


def weigh_pairs(counts: Counts, factors: list[Factor], totals: Array) -> list[Pair]:
    means, variances = counts.expected(totals)
    live = variances > 1e-5 * np.minimum(1, counts.exposure)  # a level with no events tests nothing
    live |= counts.deviances(means) > 1e-3
    counts = Counts(counts.events[live], counts.exposure[live], counts.logistic)
    factors = [factor.at(live) for factor in factors] if live.any() else []
    every = progress(list(combinations(factors, 2)), "Testing", "pairs")
    pairs = [found for pair in every if (found := weigh(counts, factors, pair, totals[live]))]
    pairs.sort(key=lambda pair: round(pair.log_p, 6))
    return [replace(pair, log_p=min(0, pair.log_p + log(len(pairs)))) for pair in pairs]


def design(factors: list[Factor], cells: int) -> Array:
    """A row of ones, and a row of 0s and 1s for each level but a factor's first."""
    levels = [inputs_of(replace(factor, kind="levels")) for factor in factors]
    return np.vstack([np.ones(cells), *(each.T for each in levels)])


def rank(rows: Array) -> int:
    return int(np.linalg.matrix_rank(rows @ rows.T, tol=1e-6, hermitian=True))


def weigh(
    counts: Counts, factors: list[Factor], pair: Sequence[Factor], totals: Array
) -> Pair | None:
    """The likelihood-ratio test of one pair. None if the cells leave no room for an interaction."""
    first, groups = group([factor.codes for factor in pair])
    others = design([factor for factor in factors if factor not in pair], len(groups))[1:]
    free = len(first) + rank(within(groups, others, np.ones(len(groups))))
    df = free - rank(design(factors, len(groups)))
    if df == 0:
        return None
    means = counts.expected(totals)[0]
    richer = counts.expected(counts.fit(others, groups, totals))[0]
    statistic = max(0.0, float(counts.deviances(means).sum() - counts.deviances(richer).sum()))
    inflation = 1 + max(0, counts.pooled(groups).excess(np.bincount(groups, means))) / df
    return Pair([each.name for each in pair], statistic, df, log_chance(statistic / inflation, df))


def relativities(
    counts: Counts, factors: list[Factor], inputs: Array, totals: Array
) -> tuple[float, dict[Factor, Array]]:
    """The base, and each level's multiplier against the level with most exposure."""
    weights = np.linalg.lstsq(inputs @ inputs.T, inputs @ totals)[0]
    ends = np.cumsum([len(factor.values) - 1 for factor in factors])
    base, found = weights[0], {}
    for factor, logs in zip(factors, np.split(weights[1:], ends), strict=False):
        logs, has_events = np.append(0, logs), np.bincount(factor.codes, counts.events) > 0
        usual = logs[np.argmax(np.bincount(factor.codes, counts.exposure) * has_events)]
        base, found[factor] = base + usual, np.exp(logs - usual) * has_events
    return exp(base), found
