"""A scorecard in words."""

from collections.abc import Iterator

from straightcut.scorecard.judging.card import Card
from straightcut.scorecard.judging.cases import in_units
from straightcut.scorecard.judging.terms import Term
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.report.layout import Part, Rows
from straightcut.scorecard.text import listed, quoted

HEADER = ["Factor", "Level", "Points"]
TESTS = {"is": "{} is {}", "at_least": "{} is {} or more", "at_most": "{} is {} or less"}


def card_parts(card: Card, outcome: Factor) -> Iterator[Part]:
    earning = [factor for factor, points in card.points.items() if any(points)]
    if earning:
        yield Rows([HEADER, *(row for each in earning for row in card_rows(card, each))], True)
    used = earning + [factor for term in card.combined for factor, *_ in tests(card, term)]
    idle = [factor.name for factor in card.points if factor not in used]
    lines = [f"{listed(idle)} {'earn' if len(idle) > 1 else 'earns'} nothing."] if idle else []
    for term, points in card.combined.items():
        lines.append(f"{'Add' if points > 0 else 'Subtract'} {abs(points)} if {name(card, term)}.")
    if lines:
        yield "\n".join(lines)
    low, *higher = map(quoted, outcome.values)
    steps = list(map("above {} means {}".format, card.cutoffs, higher))
    yield f"Add up the points. A total {'; otherwise, '.join(steps[::-1])}. Any other means {low}."


def card_rows(card: Card, factor: Factor) -> list[list[str]]:
    levels = [f"per {in_units(factor)[1]}"] if factor.is_amount else factor.values
    points = map(str, card.points[factor])
    return [[factor.name, *cells] for cells in zip(levels, points, strict=True)]


def tests(card: Card, term: Term) -> Iterator[tuple[Factor, str, int]]:
    """Each condition as one or two of `TESTS`."""
    for place, low, high in term:
        factor = list(card.points)[place]
        if low == high and not factor.is_amount:
            yield factor, "is", low
            continue
        if low > 0:
            yield factor, "at_least", low
        if high < len(factor.values) - 1:
            yield factor, "at_most", high


def name(card: Card, term: Term) -> str:
    """Such as "Driver is young and Age is 25 or more"."""
    return " and ".join(
        TESTS[test].format(factor.name, factor.label(code))
        for factor, test, code in tests(card, term)
    )
