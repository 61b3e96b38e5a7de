"""Fit counts of events: rates that multiply (Poisson), or odds that multiply (logistic)."""

from dataclasses import dataclass
from math import erfc, lgamma, log, sqrt

import numpy as np

from straightcut._inputs import Array

PLENTY = 30  # expected events, above which a cell needs no allowance for being sparse


@dataclass(frozen=True, eq=False)
class Counts:
    events: Array
    exposure: Array
    logistic: bool

    def expected(self, totals: Array) -> tuple[Array, Array]:
        """The mean and variance of each count, if its total is the log of its rate or odds."""
        scale = np.exp(totals.clip(-200, 200))
        share = 1 / (1 + scale) if self.logistic else 1
        return self.exposure * scale * share, self.exposure * scale * share**2

    def deviances(self, means: Array) -> Array:
        found = surprise(self.events, means)
        if self.logistic:
            found += surprise(self.exposure - self.events, self.exposure - means)
        return found

    def fit(self, inputs: Array, groups: Array, totals: Array) -> Array:
        """The likeliest totals, by Newton's method, given a free number for each group of cells."""
        for _ in range(100):
            means, weights = self.expected(totals)
            misses = (self.events - means) / weights
            rest = within(groups, inputs, weights)
            slopes = np.linalg.lstsq(rest * weights @ rest.T, rest @ (weights * misses))[0]
            step = misses - within(groups, misses[None], weights)[0] + slopes @ rest
            before = self.deviances(means).sum()
            for size in 0.5 ** np.arange(60):  # a whole step may overshoot
                gain = before - self.deviances(self.expected(totals + size * step)[0]).sum()
                if gain > -1e-9:
                    break
            totals = (totals + size * step).clip(-50, 30 if self.logistic else 50)
            if gain < 1e-7:
                break
        return totals

    def pooled(self, groups: Array) -> "Counts":
        events, exposure = np.bincount(groups, self.events), np.bincount(groups, self.exposure)
        return Counts(events, exposure, self.logistic)

    def excess(self, means: Array) -> float:
        """What sparse cells add to the deviance on average, beyond the usual 1 each."""
        if self.logistic:
            means = np.minimum(means, self.exposure - means)
        sparse = means < PLENTY
        means, trials, counts = means[sparse], self.exposure[sparse], np.arange(3 * PLENTY)[:, None]
        odds = (trials - counts).clip(0) * means / (trials - means) if self.logistic else means
        chances = np.vstack([np.ones(len(means)), np.cumprod(odds / (counts + 1), axis=0)[:-1]])
        deviances = Counts(counts, trials, self.logistic).deviances(means)
        return float(((chances * deviances).sum(axis=0) / chances.sum(axis=0) - 1).sum())


def surprise(seen: Array, means: Array) -> Array:
    """The Poisson deviance of each count."""
    return 2 * (seen * np.log(seen.clip(1e-99) / means.clip(1e-99)) - seen + means)


def within(groups: Array, rows: Array, weights: Array) -> Array:
    """Each row less its weighted mean in each group. This saves an input for every group."""
    sizes = np.bincount(groups, weights)
    means = [np.bincount(groups, weights * row) / sizes for row in rows]
    return rows - np.reshape(means, (len(rows), len(sizes)))[:, groups]


def log_chance(statistic: float, df: int) -> float:
    """The log of the chance that a chi-squared variable is at least this large."""
    half = max(statistic / 2, 1e-300)
    powers = np.arange(df % 2 / 2, df / 2)
    terms = [power * log(half) - half - lgamma(power + 1) for power in powers]
    if df % 2:  # erfc underflows far out, where its leading term will do
        terms.append(log(erfc(sqrt(half))) if half < 700 else -half - log(np.pi * half) / 2)
    return min(0.0, float(np.logaddexp.reduce(terms)))
