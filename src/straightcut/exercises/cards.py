"""The check for the exercise on repairing a scorecard."""

from itertools import compress
from reprlib import repr as brief
from typing import Any

from straightcut import decide
from straightcut.exercises.feedback import NotYet, instead, read_number, tally, with_feedback
from straightcut.gates import corners
from straightcut.neuron import exact

CUBE = corners(3)
FACTORS = ("abroad", "heavy", "firm")
INSPECT = [heavy if firm else abroad for abroad, heavy, firm in CUBE]


@with_feedback
def check_card(points: Any, cutoff: Any) -> str:
    """Does this scorecard, with at most one combined factor, inspect the right parcels?

    Examples:
        >>> check_card({"heavy": 1}, cutoff=0).passed
        False
    """
    if not isinstance(points, dict):
        raise NotYet('points must be like {"heavy": 1}.', instead(points))
    terms = [_factors(name) for name in points]
    if (combined := sum(len(term) > 1 for term in terms)) > 1:
        raise NotYet(f"One combined factor is enough. You have {combined}.")
    weights = tuple(read_number(value, f'"{name}"') for name, value in points.items())
    limit = read_number(cutoff, "cutoff")
    faults = []
    for row, inspect in zip(CUBE, INSPECT, strict=True):
        present = list(compress(FACTORS, row))
        total = sum(map(exact, compress(weights, [term <= {*present} for term in terms])))
        if (total > exact(limit)) != inspect:
            parcel = " + ".join(present) or "no factor"
            need = "be inspected" if inspect else "go through"
            faults.append(f"{parcel} totals {float(total):.15g}, but must {need}.")
    return tally(faults, len(CUBE), _hint(terms, limit))


def _hint(terms: list[set[str]], cutoff: float) -> str:
    """Say so if no numbers could ever work with this choice of factors."""
    combined = [term for term in terms if len(term) > 1]
    rows = [[*row, *(term <= {*compress(FACTORS, row)} for term in combined)] for row in CUBE]
    if decide(rows, INSPECT).separable:
        return f"Only a total above {cutoff} is inspected."
    if combined:
        name = " and ".join(factor for factor in FACTORS if factor in combined[0])
        return f'No points can work with "{name}". Combine other factors.'
    return "No points can work until you add a combined factor."


def _factors(name: Any) -> set[str]:
    factors = set(" ".join(str(name).lower().split()).split(" and "))
    if not factors <= {*FACTORS}:
        known = ", ".join(FACTORS)
        raise NotYet(f'{brief(name)} is not a factor. Use {known}, or join them with "and".')
    return factors
