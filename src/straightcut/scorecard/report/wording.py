"""The report in plain words. Its own text is ASCII."""

from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from straightcut import decide
from straightcut.prose import MOST_ROWS, in_a_sentence
from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.reading import Reading
from straightcut.scorecard.reading.rules import gaps
from straightcut.scorecard.report.card import card_parts
from straightcut.scorecard.report.layout import Headline, Part, Rows
from straightcut.scorecard.report.rates import interaction_parts, relativity_parts
from straightcut.scorecard.text import counted, listed, quoted


def parts(found: Findings) -> Iterator[Part]:
    reading, pooled = found.reading, found.reading.pooled
    yield opening(reading)
    if pooled:
        yield from interaction_parts(found.model, reading, pooled)
    subject = f"where the rate is above {pooled.threshold}" if pooled else "this table"
    if found.clashes:
        yield Headline(
            "No model can fit this table: rows with the same factors have different outcomes."
        )
        yield from clash(found)
    elif found.finding == "scorecard":
        yield Headline(f"A scorecard can express {subject}.")
    else:
        yield Headline(f"No scorecard can express {subject}.")
        yield from blind_spot(found)
        yield repair(found)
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
    for column, why in reading.left_out.items():
        lines.append(
            f"Left out {column}, which {why}. To use it, name it in --levels or --amounts."
        )
    return "\n".join(lines + reading.notes)


def described(factor: Factor) -> str:
    if factor.is_amount:
        return f"{factor.name} (amount, {factor.label(0)} to {factor.label(-1)})"
    return (
        f"{factor.name} ({counted(len(factor.values), 'band' if factor.is_ordered else 'level')})"
    )


def cautions(reading: Reading) -> list[str]:
    """Ways in which the table asks less of a scorecard than it seems to."""
    found = list(gaps(reading.factors))
    for factor in reading.factors:
        if not factor.is_amount and 2 < len(factor.values) == len(factor.codes):
            found.append(f"Each level of {factor.name} is one case, so any outcomes would fit.")
    return found


def clash(found: Findings) -> Iterator[Part]:
    yield from conflict_parts(found)
    advice = "If the table records experience rather than rules, pool it with --rate."
    if len(found.reading.entry_lines) > found.reading.rows:
        advice = "If the first rule that fits should win, add --first-match."
    yield (
        f"{counted(len(found.clashes), 'combination')} of factors "
        f"{'has' if len(found.clashes) == 1 else 'have'} more than one outcome. No combined factor "
        f"can help. Correct the rows, or add the factor that tells them apart. {advice}"
    )


def blind_spot(found: Findings) -> Iterator[Part]:
    noun = "cells" if found.reading.pooled else "cases" if letters(found) else "rows"
    fewest = f"No fewer {noun} show it." if found.blind_spot[1] else "A smaller set may exist."
    yield f"These {len(found.conflict)} {noun} cannot all be right. {fewest}"
    if len(found.conflict) <= MOST_ROWS:
        yield from conflict_parts(found)
    yield why(found)
    if amounts := [factor.name for factor in found.reading.factors if factor.is_amount]:
        yield f"This verdict is for points per unit of {listed(amounts)}. {banding(found)}"


def banding(found: Findings) -> str:
    if found.banding is None:
        return "There are too many values to tell whether banding would do."
    if not found.banding:
        return "Banding would not do, however narrow the bands."
    if found.bands_repair_it:
        return "Banding would do."
    return "Banding would do, but it may take a band for nearly every value."


def letters(found: Findings) -> dict[int, str]:
    """Names for the conflicting cases, if some of them share a line."""
    lines = {found.reading.lines(case)[0] for case in found.conflict}
    needed = len(lines) < len(found.conflict) <= MOST_ROWS
    return dict(zip(found.conflict, ascii_uppercase, strict=False)) if needed else {}


def why(found: Findings) -> str:
    reading, cases, names = (
        found.reading,
        found.cases.keep(np.array(found.blind_spot[0])),
        letters(found),
    )
    times = decide(cases.inputs, cases.high).multipliers if len(cases) <= MOST_ROWS else ()
    plain = bool(times) and max(times) < 10_000
    sides, outcomes = [], []
    for side in np.flatnonzero(cases.high), np.flatnonzero(~cases.high):
        items = [
            f"{names.get(case) or reading.lines(case)[0]}"
            + (f" ({times[place]} times)" if plain and times[place] > 1 else "")
            for place, case in zip(side, cases.origins[side], strict=True)
        ]
        sides.append(
            f"{'case' if names else 'line'}{'s' if len(side) > 1 else ''} {in_a_sentence(items)}"
        )
        ranks = np.unique(reading.outcome.codes[cases.origins[side]])
        outcomes.append(listed(reading.outcome.values[ranks]))
    same = sorted(
        {
            "the same sum of each amount" if each.is_amount else "the same levels"
            for each in reading.factors
        }
    )
    return (
        f"Take {sides[0]}. Then take {sides[1]}. "
        f"{'The' if plain else 'With each counted a suitable number of times, the'} "
        f"two groups hold {listed(same)}, so any points give them the same total. "
        f"Yet the first ({outcomes[0]}) must score more than the second ({outcomes[1]})."
    )


def conflict_parts(found: Findings) -> Iterator[Part]:
    """The cases' factors and outcomes. What they all share is said once."""
    reading, conflict, pooled, names = (
        found.reading,
        found.conflict,
        found.reading.pooled,
        letters(found),
    )
    varied = [factor for factor in reading.factors if len(set(factor.codes[conflict])) > 1]
    rows = [
        ["Line", *(factor.name for factor in varied), "Rate" if pooled else reading.outcome.name]
    ]
    for case in conflict:
        first, *repeats = reading.lines(case)
        line = f"{first}*" if repeats else str(first)
        outcome = (f"{pooled.rate(case)} " if pooled else "") + reading.outcome_of(case)
        labels = [factor.label(factor.codes[case]) for factor in varied]
        rows.append([f"{line} ({names[case]})" if names else line, *labels, outcome])
    yield Rows(rows)
    shared = [each for each in reading.factors if each not in varied]
    labels = [f"{each.name} is {each.label(each.codes[conflict[0]])}" for each in shared]
    remarks = [f"In each, {listed(labels)}."] if shared else []
    if any("*" in row[0] for row in rows):
        remarks.append(
            f"* The first of several lines{' that were pooled' if pooled else ' alike'}."
        )
    if remarks:
        yield "\n".join(remarks)


def repair(found: Findings) -> str:
    if found.reading.pooled:
        return "No repair is fitted, as noise alone can move a rate across the threshold."
    if found.repair is None:
        return "No short repair was found: the exceptions seem to be many and scattered."
    terms, fewest = found.repair
    bands = sum(len(term) == 1 for term in terms)
    kinds = {"band": bands, "combined factor": len(terms) - bands}
    added = listed(counted(count, kind) for kind, count in kinds.items() if count)
    proof = "No fewer will do." if fewest else "This is not proved to be the fewest."
    return f"Repair: add {added}. {proof if len(terms) > 1 else ''}".strip()
