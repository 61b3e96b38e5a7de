"""Guess which combined factor would help most. Floats will do, as `decide` has the last word."""

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.cases import Cases
from straightcut.scorecard.terms import Term, holds, points_with

RIDGE = 1e-4


class Misfit:
    """What a best-effort scorecard leaves unexplained, by the squared hinge loss."""

    def __init__(self, cases: Cases, terms: list[Term]) -> None:
        points = points_with(terms, cases).astype(float)
        points /= np.maximum(np.abs(points).max(axis=0), 1e-300)
        points = (points - points.mean(axis=0)) / np.maximum(points.std(axis=0), 1e-12)
        points = np.column_stack([points, np.ones(len(points))])
        signs = np.where(cases.high, 1.0, -1.0)
        totals = fit(points, signs)
        near = np.flatnonzero(signs * totals < 1)  # the other cases are safely right
        self.cases, self.points = cases.keep(near), points[near]
        self.errors = (signs - totals)[near]

    def best(self, terms: list[Term]) -> tuple[Term, float]:
        """The most helpful term, and the share of the loss that it should remove."""
        shares = self.shares(terms)
        terms = [terms[place] for place in np.argsort(-shares, kind="stable")[:20]]
        terms += [self.tuned(term) for term in terms]
        shares = self.shares(terms)
        return terms[int(np.argmax(shares))], float(shares.max())

    def shares(self, terms: list[Term]) -> Array:
        columns = np.array([holds(term, self.cases) for term in terms], dtype=float)
        overlap = columns @ self.points
        known = (overlap * np.linalg.solve(gram(self.points), overlap.T).T).sum(axis=1)
        gains = (columns @ self.errors) ** 2 / (columns.sum(axis=1) - known + 0.01)
        lengths = np.array([len(term) for term in terms])
        # Favour short terms, and round so that every machine breaks ties alike.
        return np.asarray(np.round(gains / (self.errors @ self.errors) * (1 + 1 / lengths), 5))

    def tuned(self, term: Term) -> Term:
        """The term with each cut in an amount moved to where the errors change sign."""
        for place, condition in 2 * list(enumerate(term)):
            if condition.test != "=":
                amount = self.cases.factors[condition.factor]
                errors = self.errors * holds(term[:place] + term[place + 1 :], self.cases)
                step = 1 if condition.test == "<=" else -1
                sums = np.bincount(amount.codes, errors)[::step].cumsum()[::step]
                seen = np.unique(amount.codes)
                code = int(seen[np.abs(sums[seen]).round(6).argmax()])
                term = (*term[:place], condition._replace(code=code), *term[place + 1 :])
        return term


def gram(points: Array) -> Array:
    return np.asarray(points.T @ points + RIDGE * np.eye(points.shape[1]))


def fit(points: Array, signs: Array) -> Array:
    """Each case's total under the weights with the least loss, by Newton's method."""
    totals = np.zeros(len(points))
    steps = 0.5 ** np.arange(8)[:, None]
    for _ in range(30):
        near = signs * totals < 1
        goal = points @ np.linalg.solve(gram(points[near]), signs[near] @ points[near])
        trials = totals + steps * (goal - totals)
        totals = trials[(np.maximum(1 - signs * trials, 0) ** 2).sum(axis=1).argmin()]
        if (near == (signs * totals < 1)).all():
            break
    return totals
