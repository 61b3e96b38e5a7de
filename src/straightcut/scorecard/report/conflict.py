"""Why there is no scorecard, in words."""

from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from straightcut import decide
from straightcut.prose import MOST_ROWS, in_a_sentence
from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.report.layout import Part, Rows
from straightcut.scorecard.text import counted, listed


def clash_parts(found: Findings) -> Iterator[Part]:
    yield from conflict_parts(found)
    advice = "If the table records experience rather than rules, pool it with --rate."
    if len(found.reading.entry_lines) > found.reading.rows:
        advice = "If the first row that fits should win, add --first-match."
        advice += ' If a range or an "any" is only a label, name its column in --literal.'
    yield (
        f"{counted(len(found.clashes), 'combination')} of factors "
        f"{'has' if len(found.clashes) == 1 else 'have'} more than one outcome. No combined factor "
        f"can help. Correct the rows, or add the factor that tells them apart. {advice}"
    )


def blind_spot_parts(found: Findings) -> Iterator[Part]:
    noun = "cells" if found.reading.pooled else "cases" if letters(found) else "rows"
    fewest = f"No fewer {noun} show it." if found.blind_spot[1] else "A smaller set may exist."
    yield f"These {len(found.conflict)} {noun} cannot all be right. {fewest}"
    if len(found.conflict) <= MOST_ROWS:
        yield from conflict_parts(found)
    yield why(found)
    if amounts := [factor.name for factor in found.reading.factors if factor.is_amount]:
        yield f"This verdict is for points per unit of {listed(amounts)}. {banding(found)}"
    yield repair(found)


def letters(found: Findings) -> dict[int, str]:
    """Names for the conflicting cases, if some of them share a line."""
    lines = {found.reading.lines(case)[0] for case in found.conflict}
    needed = len(lines) < len(found.conflict) <= MOST_ROWS
    return dict(zip(found.conflict, ascii_uppercase, strict=False)) if needed else {}


def conflict_parts(found: Findings) -> Iterator[Part]:
    """The cases' factors and outcomes. What they all share is said once."""
    reading, pooled, names = found.reading, found.reading.pooled, letters(found)
    varied = [factor for factor in reading.factors if len(set(factor.codes[found.conflict])) > 1]
    rows = [["Line", *(each.name for each in varied), "Rate" if pooled else reading.outcome.name]]
    for case in found.conflict:
        first, *repeats = reading.lines(case)
        line = f"{first}*" if repeats else str(first)
        outcome = (f"{pooled.rate(case)} " if pooled else "") + reading.outcome_of(case)
        labels = [factor.label(factor.codes[case]) for factor in varied]
        rows.append([f"{line} ({names[case]})" if names else line, *labels, outcome])
    yield Rows(rows)
    shared = [each.of(found.conflict[0]) for each in reading.factors if each not in varied]
    remarks = [f"In each, {listed(shared)}."] if shared else []
    if any("*" in row[0] for row in rows):
        remarks.append(f"* The first of several lines {'that were pooled' if pooled else 'alike'}.")
    if remarks:
        yield "\n".join(remarks)


def why(found: Findings) -> str:
    reading, names = found.reading, letters(found)
    cases = found.cases.keep(np.array(found.blind_spot[0]))
    times = decide(cases.inputs, cases.high).multipliers if len(cases) <= MOST_ROWS else ()
    plain = bool(times) and max(times) < 10_000
    groups: dict[bool, list[str]] = {True: [], False: []}
    outcomes: dict[bool, set[str]] = {True: set(), False: set()}
    for place, (case, high) in enumerate(zip(cases.origins, cases.high.tolist(), strict=True)):
        repeat = f" ({times[place]} times)" if plain and times[place] > 1 else ""
        groups[high].append(f"{names.get(case) or reading.lines(case)[0]}{repeat}")
        outcomes[high].add(reading.outcome_of(case))
    noun = "case" if names else "line"
    first, second = (f"{noun}s" if len(each) > 1 else noun for each in groups.values())
    higher, lower = (listed(sorted(each)) for each in outcomes.values())
    same = {"sum of each amount" if each.is_amount else "levels" for each in reading.factors}
    return (
        f"Take {first} {in_a_sentence(groups[True])}. "
        f"Then take {second} {in_a_sentence(groups[False])}. "
        f"{'The' if plain else 'With each counted a suitable number of times, the'} two groups "
        f"hold the same {listed(sorted(same))}, so any points give them the same total. "
        f"Yet the first ({higher}) must score more than the second ({lower})."
    )


def banding(found: Findings) -> str:
    if found.banding is None:
        return "There are too many values to tell whether banding would do."
    if not found.banding:
        return "Banding would not do, however narrow the bands."
    if found.bands_repair_it:
        return "Banding would do."
    return "Banding would do, but it may take a band for nearly every value."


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
