"""The report in plain words. Its own text is ASCII, and its tables fit a phone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from straightcut import decide
from straightcut.prose import MOST_ROWS, WIDTH, in_a_sentence
from straightcut.scorecard.card import Card
from straightcut.scorecard.findings import Findings
from straightcut.scorecard.question import Question
from straightcut.scorecard.rates import Noise
from straightcut.scorecard.terms import is_band
from straightcut.scorecard.text import aligned, counted, listed, quoted

SELDOM = 0.05


def describe(question: Question, found: Findings) -> str:
    return "\n\n".join(paragraphs(question, found))


def paragraphs(question: Question, found: Findings) -> Iterator[str]:
    subject = f"this table. The outcome is {question.outcome}"
    if question.pooled:
        subject = f"where {question.outcome} is above {question.pooled.threshold}"
    if found.clashes:
        yield "No model can fit this table: rows with the same factors have different outcomes."
    else:
        yield f"{'No' if found.conflict else 'A'} scorecard can express {subject}."
    for name, why in question.choice.left_out.items():
        yield f"Left out {name}: {why.reason}. To use it, name it in --levels or --amounts."
    if question.pooled:
        yield noise(found.noise, expressible=not found.conflict)
    if found.clashes:
        yield from clash(question, found)
    elif found.conflict:
        yield from blind_spot(question, found)
        yield from repair(found)
    if found.card:
        yield from scorecard(found.card)
    yield reading(question)


def noise(simulated: Noise | None, expressible: bool) -> str:
    if simulated is None:
        return (
            "The events do not look like counts, so noise was not simulated. "
            "The verdict is about these figures, and is not evidence about the true rates."
        )
    share = simulated.inexpressible / simulated.trials
    result = (
        f"Of {simulated.trials:,} tables simulated with no interaction between the factors, "
        f"{simulated.inexpressible:,} ({share:.1%}) had no scorecard."
    )
    if expressible:
        return f"{result} This table needs no combined factor at this threshold."
    if share >= SELDOM:
        return (
            f"{result} Noise alone can do this, so the verdict is not evidence of an interaction, "
            "and a repair may only fit the noise."
        )
    return (
        f"{result} Noise alone seldom does this, which suggests a real interaction, unless you "
        "picked these cells or this threshold after looking, or the events are not independent."
    )


def clash(question: Question, found: Findings) -> Iterator[str]:
    yield conflict_table(question, found.conflict)
    yield (
        f"{counted(found.clashes, 'combination')} of factors "
        f"{'has' if found.clashes == 1 else 'have'} both outcomes. "
        "No combined factor can help. Correct the rows, or add the factor that tells them apart. "
        "If the table records experience rather than rules, pool it with --rate."
    )


def blind_spot(question: Question, found: Findings) -> Iterator[str]:
    size, noun = len(found.conflict), "cell" if question.pooled else "row"
    fewest = f"No fewer {noun}s show it."
    if not found.fewest_rows:
        fewest = "None of them can be dropped, though a smaller set may exist."
    yield f"These {size} {noun}s cannot all be right. {fewest}"
    if size <= MOST_ROWS:
        yield conflict_table(question, found.conflict)
    yield why(question, list(found.conflict))
    if amounts := [factor.name for factor in question.cases.factors if factor.is_amount]:
        yield f"This verdict is for points per unit of {listed(amounts)}. {banding(found)}"


def banding(found: Findings) -> str:
    if found.banding is None:
        return "There are too many values to tell whether banding would do."
    if not found.banding:
        return "Banding would not do, however narrow the bands."
    if found.card and all(map(is_band, found.card.combined)):
        return "Banding would do."
    return "Banding would do, but it may take a band for nearly every value."


def why(question: Question, conflict: list[int]) -> str:
    cases = question.cases.keep(np.array(conflict))
    times = decide(cases.points, cases.high).multipliers if len(cases) <= MOST_ROWS else ()
    plain = bool(times) and max(times) < 10_000
    groups: dict[bool, list[str]] = {True: [], False: []}
    for place, case in enumerate(conflict):
        repeat = f" ({times[place]} times)" if plain and times[place] > 1 else ""
        groups[bool(cases.high[place])].append(f"{question.lines(case)[0]}{repeat}")
    high, low = (
        f"line{'s' * (len(lines) > 1)} {in_a_sentence(lines)}" for lines in groups.values()
    )
    same = [
        *["the same levels"] * any(not factor.is_amount for factor in cases.factors),
        *["the same sum of each amount"] * cases.has_amounts,
    ]
    return (
        f"Take {high}. Then take {low}. "
        f"{'The' if plain else 'With each line counted a suitable number of times, the'} "
        f"two groups hold {listed(same)}, so any points give them the same total. "
        f"Yet the first ({question.high}) must score more than the second ({question.low})."
    )


def conflict_table(question: Question, conflict: Sequence[int]) -> str:
    """The cases' factors and outcomes. What they all share is said once."""
    factors, pooled = question.cases.factors, question.pooled
    varied = [factor for factor in factors if len(set(factor.codes[list(conflict)])) > 1]
    rows = [["Line", *(factor.name for factor in varied), "Rate" if pooled else question.outcome]]
    for case in conflict:
        first, *repeats = question.lines(case)
        outcome = (f"{pooled.rate(case)} " if pooled else "") + question.outcome_of(case)
        labels = [factor.label(factor.codes[case]) for factor in varied]
        rows.append([f"{first}{'*' * bool(repeats)}", *labels, outcome])
    lines = aligned(rows)
    if max(map(len, lines)) > WIDTH:
        lines = [
            f"Line {line}, {outcome}: " + "; ".join(map("{} is {}".format, rows[0][1:], labels))
            for line, *labels, outcome in rows[1:]
        ]
    if shared := [factor for factor in factors if factor not in varied]:
        labels = [f"{each.name} is {each.label(each.codes[conflict[0]])}" for each in shared]
        lines.append(f"In each, {listed(labels)}.")
    if any("*" in row[0] for row in rows):
        lines.append(f"* The first of several lines{' that were pooled' if pooled else ' alike'}.")
    return "\n".join(lines)


def repair(found: Findings) -> Iterator[str]:
    if found.card is None:
        yield "No short repair was found: the exceptions seem to be many and scattered."
        return
    terms = found.card.combined
    bands = sum(map(is_band, terms))
    kinds = {"band": bands, "combined factor": len(terms) - bands}
    added = listed(counted(count, kind) for kind, count in kinds.items() if count)
    proof = "No fewer will do." if found.fewest_terms else "This is not proved to be the fewest."
    yield f"Repair: add {added}. {proof if len(terms) > 1 else ''}".strip()


def scorecard(card: Card) -> Iterator[str]:
    rows = [("Factor", "Level", "Points"), *card.rows()]
    lines = aligned(rows, numbers=True)
    if max(map(len, lines)) > WIDTH:  # put each factor's name on a line of its own
        lines = []
        for name, levels in groupby(rows[1:], key=lambda row: row[0]):
            lines += [name, *aligned([("", *row[1:]) for row in levels], numbers=True)]
    yield "\n".join(lines)
    if card.combined:
        yield "\n".join(
            f"{'Add' if points > 0 else 'Subtract'} {abs(points)} if {card.name(term)}."
            for term, points in card.combined.items()
        )
    yield (
        f"Add up the points. A total above {card.cutoff} means {quoted(card.high)}. "
        f"Any other means {quoted(card.low)}."
    )


def reading(question: Question) -> str:
    rows = counted(len(question.table), "row")
    if question.pooled:
        lines = [f"Read {rows}, pooled into {counted(len(question.cases), 'cell')}:"]
        outcome = f"high if above {question.pooled.threshold}"
    else:
        lines, outcome = [f"Read {rows}:"], f"{question.low} or {question.high}"
    lines += [f"  {factor.name}: {factor}" for factor in question.cases.factors]
    return "\n".join([*lines, f"  {question.outcome}: outcome, {outcome}", *question.remarks()])
