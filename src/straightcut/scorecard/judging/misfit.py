"""Guess which combined factor would help most. Floats will do, as `decide` has the last word."""

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.judging.cases import Cases
from straightcut.scorecard.judging.terms import Term, holds, inputs_with

RIDGE = 1e-4


class Misfit:
    """What a best-effort scorecard leaves unexplained, by the squared hinge loss."""

    def __init__(self, cases: Cases, terms: list[Term]) -> None:
        inputs = inputs_with(terms, cases).astype(float)
        inputs /= np.maximum(np.abs(inputs).max(axis=0), 1e-300)
        inputs = (inputs - inputs.mean(axis=0)) / np.maximum(inputs.std(axis=0), 1e-12)
        inputs = np.column_stack([inputs, np.ones(len(inputs))])
        signs = np.where(cases.high, 1.0, -1.0)
        totals = fit(inputs, signs)
        near = np.flatnonzero(signs * totals < 1)  # the other cases are safely right
        self.cases, self.inputs = cases.keep(near), inputs[near]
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
        overlap = columns @ self.inputs
        known = (overlap * np.linalg.solve(gram(self.inputs), overlap.T).T).sum(axis=1)
        gains = (columns @ self.errors) ** 2 / (columns.sum(axis=1) - known + 0.01)
        lengths = np.array([len(term) for term in terms])
        # Favour short terms, and round so that every machine breaks ties alike.
        return np.asarray(np.round(gains / (self.errors @ self.errors) * (1 + 1 / lengths), 5))

    def tuned(self, term: Term) -> Term:
        """The term with each range moved to the stretch in which the errors add up most."""
        for place in 2 * list(range(len(term))):
            factor = self.cases.factors[term[place].factor]
            if factor.is_ordered:
                errors = self.errors * holds(term[:place] + term[place + 1 :], self.cases)
                sums = np.append(0, np.bincount(factor.codes, errors).cumsum().round(6))
                low, end = sorted([int(sums.argmin()), int(sums.argmax())])
                high = len(factor.values) - 1 if sums[end] == sums[-1] else end - 1
                if (low, high) != (0, len(factor.values) - 1):
                    moved = term[place]._replace(low=low, high=high)
                    term = (*term[:place], moved, *term[place + 1 :])
        return term


def gram(inputs: Array) -> Array:
    return np.asarray(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1]))


def fit(inputs: Array, signs: Array) -> Array:
    """Each case's total under the weights with the least loss, by Newton's method."""
    totals = np.zeros(len(inputs))
    steps = 0.5 ** np.arange(8)[:, None]
    for _ in range(30):
        near = signs * totals < 1
        goal = inputs @ np.linalg.solve(gram(inputs[near]), signs[near] @ inputs[near])
        trials = totals + steps * (goal - totals)
        totals = trials[(np.maximum(1 - signs * trials, 0) ** 2).sum(axis=1).argmin()]
        if (near == (signs * totals < 1)).all():
            break
    return totals
