"""The report in plain words. Its own text is ASCII."""

from collections.abc import Iterator

from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.reading import Reading
from straightcut.scorecard.reading.rules import gaps
from straightcut.scorecard.report.card import card_parts
from straightcut.scorecard.report.conflict import blind_spot_parts, clash_parts
from straightcut.scorecard.report.layout import Headline, Part
from straightcut.scorecard.report.rates import interaction_parts, relativity_parts
from straightcut.scorecard.text import counted, listed, quoted

CLASH = "No model can fit this table: rows with the same factors have different outcomes."


def parts(found: Findings) -> Iterator[Part]:
    reading, pooled = found.reading, found.reading.pooled
    yield opening(reading)
    if pooled:
        yield from interaction_parts(found.model, reading, pooled)
    subject = f"where the rate is above {pooled.threshold}" if pooled else "this table"
    if found.clashes:
        yield Headline(CLASH)
        yield from clash_parts(found)
    elif found.finding == "scorecard":
        yield Headline(f"A scorecard can express {subject}.")
    else:
        yield Headline(f"No scorecard can express {subject}.")
        yield from blind_spot_parts(found)
    if found.card:
        yield from card_parts(found.card, reading.outcome)
    if pooled and found.model:
        yield from relativity_parts(found.model, pooled)
    if remarks := cautions(reading):
        yield " ".join(remarks)


def opening(reading: Reading) -> str:
    """What each column was taken to mean."""
    rows, name = counted(reading.rows, "row"), reading.outcome.name
    *lower, highest = reading.outcome.values
    column = "" if name == "Outcome" else f"{name}: "
    outcome = f"The outcome is {column}{', '.join(lower)} or {highest}."
    if pooled := reading.pooled:
        rows += f", pooled into {counted(len(pooled.events), 'cell')}"
        share = f"the share in which {name} is {quoted(pooled.event)}" if pooled.event else name
        outcome = f"The rate is {share}."
    factors = listed(map(described, reading.factors), most=40)
    lines = [f"Read {rows}. {outcome} Factors: {factors}."]
    lines += [f"Left out {column}, which {why}." for column, why in reading.left_out.items()]
    if reading.left_out:
        lines[-1] += " To use a column, name it in --levels or --amounts."
    return "\n".join(lines + reading.notes)


def described(factor: Factor) -> str:
    kind = counted(len(factor.values), "band" if factor.is_ordered else "level")
    if factor.is_amount:
        kind = f"amount, {factor.label(0)} to {factor.label(-1)}"
    return f"{factor.name} ({kind})"


def cautions(reading: Reading) -> list[str]:
    """Ways in which the table asks less of a scorecard than it seems to."""
    found = list(gaps(reading.factors))
    for factor in reading.factors:
        if not factor.is_amount and 2 < len(factor.values) == len(factor.codes):
            found.append(f"Each level of {factor.name} is one case, so any outcomes would fit.")
    return found
