"""The findings as JSON."""

from fractions import Fraction
from typing import Any

from straightcut.scorecard.judging.card import Card
from straightcut.scorecard.judging.cases import in_units
from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.judging.interaction import Model
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.numerals import PLAIN
from straightcut.scorecard.reading.reading import Reading
from straightcut.scorecard.report.card import tests
from straightcut.scorecard.report.wording import cautions

Json = dict[str, Any]


def as_dict(found: Findings) -> Json:
    reading = found.reading
    result: Json = {"expressible": found.finding == "scorecard", "finding": found.finding}
    card = card_dict(found.card, reading.outcome) if found.card else {}
    if found.conflict:
        result["conflict"] = [case_dict(reading, case) for case in found.conflict]
        result["proved_fewest"] = bool(found.clashes) or found.blind_spot[1]
    if found.finding == "scorecard":
        result |= card
    elif found.clashes:
        result["clashes"] = len(found.clashes)
    else:
        result["repair"] = card | {"proved_fewest": found.repair[1]} if found.repair else None
        if found.cases.has_amounts:
            result["banding_would_do"] = found.banding
    if reading.pooled:
        model = model_dict(found.model, reading) if found.model else None
        result["interaction"] = model["pairs"][0] if model and model["pairs"] else None
        result["model"] = model
    kinds = {each.name: "amount" if each.is_amount else "levels" for each in reading.factors}
    return result | {
        "rows": reading.rows,
        "cases": len(reading.outcome.codes),
        "outcome": reading.outcome.name,
        "factors": kinds,
        "left_out": reading.left_out,
        "notes": [*reading.notes, *cautions(reading)],
    }


def number(exact: Fraction) -> int | float:
    return int(exact) if exact.denominator == 1 else float(exact)


def value(factor: Factor, code: int, as_number: bool = False) -> str | int | float:
    label = factor.label(code)
    numeric = factor.is_amount or (as_number and PLAIN.fullmatch(label))
    return number(Fraction(label)) if numeric else label


def card_dict(card: Card, outcome: Factor) -> Json:
    # If a float would round some amount's points for one unit, scale the whole card up.
    units = {factor: in_units(factor)[1] if factor.is_amount else 1 for factor in card.points}
    scale = max(units.values()) if max(abs(each[0]) for each in card.points.values()) >= 1e15 else 1
    found: Json = {"points": {}}
    for factor, points in card.points.items():
        scaled = [number(Fraction(each * scale, units[factor])) for each in points]
        by_level = dict(zip(factor.values, scaled, strict=False))
        found["points"][factor.name] = scaled[0] if factor.is_amount else by_level
    for term, bonus in card.combined.items():
        when = [
            {"factor": factor.name, test: value(factor, code, test != "is")}
            for factor, test, code in tests(card, term)
        ]
        found.setdefault("combined", []).append({"when": when, "points": bonus * scale})
    cutoffs = [number(Fraction(cutoff) * scale) for cutoff in card.cutoffs]
    if len(cutoffs) > 1:
        return found | {"cutoffs": cutoffs, "outcomes": outcome.values.tolist()}
    return found | {"cutoff": cutoffs[0], "above": outcome.label(1), "otherwise": outcome.label(0)}


def case_dict(reading: Reading, case: int) -> Json:
    found: Json = {
        "lines": reading.lines(case),
        "factors": {each.name: value(each, each.codes[case]) for each in reading.factors},
        "outcome": reading.outcome_of(case),
    }
    if pooled := reading.pooled:
        found |= {"events": number(pooled.events[case]), "exposure": number(pooled.exposure[case])}
    return found


def model_dict(model: Model, reading: Reading) -> Json:
    return {
        "base": model.base,
        "relativities": {
            factor.name: {factor.label(code): float(each) for code, each in enumerate(multipliers)}
            for factor, multipliers in model.relativities.items()
        },
        "pairs": [
            {"factors": pair.factors, "statistic": pair.statistic, "df": pair.df, "p": pair.p}
            for pair in model.pairs
        ],
        "furthest": case_dict(reading, model.furthest) | {"expected": model.expected},
    }
