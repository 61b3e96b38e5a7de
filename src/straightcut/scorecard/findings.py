"""Judge the cases: a scorecard, a clash, or a blind spot and its repair."""

from dataclasses import dataclass, replace

import numpy as np

from straightcut import decide
from straightcut.scorecard.card import Card, make_card
from straightcut.scorecard.cases import group
from straightcut.scorecard.conflict import banding_would_do, smallest_conflict
from straightcut.scorecard.progress import status
from straightcut.scorecard.question import Question
from straightcut.scorecard.rates import Noise, simulate
from straightcut.scorecard.repair import find_repair
from straightcut.scorecard.terms import is_band, points_with

LARGE = 200_000  # cases times columns at which a verdict is worth announcing


@dataclass(frozen=True)
class Findings:
    card: Card | None = None  # if there is a conflict too, this is the repair
    conflict: tuple[int, ...] = ()  # cases
    clashes: int = 0  # combinations of factors that have both outcomes
    fewest_rows: bool = True
    fewest_terms: bool = True
    banding: bool | None = None
    noise: Noise | None = None


def judge(question: Question) -> Findings:
    found = find_clash(question) or find_scorecard(question)
    if question.pooled:
        return replace(found, noise=simulate(question.cases, question.pooled))
    return found


def find_clash(question: Question) -> Findings | None:
    first, alike = group([factor.codes for factor in question.cases.factors])
    if len(first) == len(alike):
        return None
    question.choice.refuse_doubts()
    pair = np.flatnonzero(alike == np.bincount(alike).argmax())
    return Findings(conflict=tuple(pair.tolist()), clashes=len(alike) - len(first))


def find_scorecard(question: Question) -> Findings:
    cases, outcomes = question.cases, (question.high, question.low)
    with status("Deciding", slow=cases.points.size > LARGE):
        verdict = decide(cases.points, cases.high)
        if verdict.neuron:
            return Findings(make_card(cases, [], verdict.neuron, *outcomes))
        question.choice.refuse_doubts()
        conflict, fewest = smallest_conflict(cases, verdict.conflict)
        banding = banding_would_do(cases) if cases.has_amounts else None
    found = Findings(conflict=tuple(conflict), fewest_rows=fewest, banding=banding)
    if (repair := find_repair(cases, conflict)) is None:
        return found
    terms, fewest = repair
    neuron = decide(points_with(terms, cases), cases.high).neuron
    assert neuron
    card = make_card(cases, terms, neuron, *outcomes)
    banding = all(map(is_band, terms)) or banding
    return replace(found, card=card, fewest_terms=fewest, banding=banding)
