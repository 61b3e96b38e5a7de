"""The test of rates in words."""

from collections.abc import Iterator

from straightcut.scorecard.judging.interaction import LEVEL, Model, Pair
from straightcut.scorecard.reading.pooling import Pooled
from straightcut.scorecard.reading.reading import Reading
from straightcut.scorecard.report.layout import Headline, Part, Rows
from straightcut.scorecard.text import counted, listed


def interaction_parts(model: Model | None, reading: Reading, pooled: Pooled) -> Iterator[Part]:
    if model is None:
        why = "The table is past the limit for the test"
        why = why if pooled.are_counts else "The events are not counts"
        yield f"{why}, so this is a verdict on the figures, and no evidence about the true rates."
        return
    if not model.pairs:
        yield "These cells leave no room to test for an interaction."
        return
    best, real = model.pairs[0], [pair for pair in model.pairs if pair.p < LEVEL]
    yield Headline(
        f"{listed(best.factors)} interact."
        if real
        else "There is no clear evidence of an interaction."
    )
    tested = f", allowing for the {len(model.pairs)} pairs tested" if len(model.pairs) > 1 else ""
    words = [f"The likelihood-ratio test of {listed(best.factors)} gives {result(best)}{tested}."]
    if others := [
        f"{' with '.join(pair.factors)} ({pair.statistic:,.1f} on {pair.df})" for pair in real[1:]
    ]:
        words.append(f"It also finds {listed(others)}.")
    words.append("It assumes counts of independent events, in cells not picked after looking.")
    yield " ".join(words)
    cell = model.furthest
    labels = listed(factor.of(cell) for factor in reading.factors)
    yield (
        f"The cell furthest from a fit with no interaction is where {labels}: "
        f"{counted(int(pooled.events[cell]), 'event')}, against {model.expected:,.1f} expected."
    )


def result(pair: Pair) -> str:
    chance = "below 0.0001" if pair.p < 0.0001 else f"= {pair.p:.2g}"
    return f"{pair.statistic:,.1f} on {counted(pair.df, 'degree')} of freedom, p {chance}"


def relativity_parts(model: Model, pooled: Pooled) -> Iterator[Part]:
    what = "odds are" if pooled.event else "rate is"
    yield f"With no interaction, a cell's {what} {shown(model.base)} times its relativities."
    rows = [
        [factor.name, factor.label(code), shown(each)]
        for factor, multipliers in model.relativities.items()
        for code, each in enumerate(multipliers)
    ]
    yield Rows([["Factor", "Level", "Relativity"], *rows], numbers=True)


def shown(number: float) -> str:
    """Where a level has only one outcome, the best fit is without limit."""
    if number > 1e6:
        return "over a million"
    return f"{number:,.3f}" if number > 0.1 or number < 1e-6 else f"{number:.3g}"
