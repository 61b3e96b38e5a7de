"""Read ranges such as <25, 21-30, 60+ and [25..60], and cut them into common bands."""

import re
from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from straightcut.scorecard.reading.numerals import written
from straightcut.scorecard.text import folded, listed

Cut = tuple[Decimal, bool]  # a number, and whether the cut falls just after it or just before
BOTTOM, TOP = (Decimal("-inf"), True), (Decimal("inf"), False)
NEGATIVES = BOTTOM, (Decimal(0), False)  # below a range such as 0-10, "any" need not go
NUMBER = re.compile(r"((?:(?<![\w%])(?<![\d%] )-)?\d+(?:[.,']\d+| \d{3}\b)*)([km]\b)?")
SCALES = {"": 1, "k": 1000, "m": 1_000_000}
SYMBOLS = {
    r"^\(#, ?inf[)\]]": ">#",  # the outer bands of pandas.cut
    r"^\[#, ?inf[)\]]": ">=#",
    r"^[(\[]-inf, ?#\]": "<=#",
    r"^[(\[]-inf, ?#\)": "<#",
    r"(or|and|&) (more|over|above|older|higher|up)|plus": "+",
    r"(or|and|&) (less|fewer|under|below|younger|lower)": "!",
    r"≤|=<|up to|at most": "<=",
    r"≥|=>|at least": ">=",
    r"under|below|(less|fewer|younger) than": "<",
    r"over|above|(more|greater|older) than": ">",
    r"\bto\b|\band\b|\.\.+|[,;&]": "-",
    r"from|between|^=| ": "",
    r"^#-$": "#+",
    r"^#<=(?=<)": ">=#",
    r"^#<(?=<)": ">#",
}
ONE_END: dict[str, tuple[bool | None, bool | None]] = {"#": (False, True)}  # the cut at each end
ONE_END |= {"<#": (None, False), "<=#": (None, True), "#!": (None, True)}
ONE_END |= {">#": (True, None), ">=#": (False, None), "#+": (False, None)}
TWO_ENDS = re.compile(r"(>=|[>(\[\]]|)#(?!#)-?(<=|<|)#([)\[\]]|)")
SEASON = re.compile(r"\d{4}-\d\d")


class Range(NamedTuple):
    low: Cut
    high: Cut
    unit: str = ""
    loose: bool = False  # written as 10-20, which does not say whether its ends count

    def __str__(self) -> str:
        (low, after_low), (high, after_high) = self.low, self.high
        if after_high and not after_low:
            return written(low) if low == high else f"{written(low)} to {written(high)}"
        lower = f"{'>' if after_low else '>='}{written(low)}" if low.is_finite() else ""
        upper = f"{'<=' if after_high else '<'}{written(high)}" if high.is_finite() else ""
        return " and ".join(filter(None, [lower, upper]))


def read_ranges(
    name: str, keys: list[str], read_numbers: Callable[[list[str]], list[str | None]]
) -> dict[str, Range]:
    """The folded texts that are ranges. There are none unless all are in the same unit."""
    forms = {key: form_of(key, name) for key in keys}
    ends = {key: NUMBER.findall(tidied(key, name)) for key in keys if forms[key][0]}
    digits = [number for found in ends.values() for number, _ in found]
    values = dict(zip(digits, read_numbers(digits), strict=True))
    ranges = {}
    for key, found in ends.items():
        if all(values[number] for number, _ in found):
            numbers = [Decimal(values[number] or 0) * SCALES[scale] for number, scale in found]
            if not found[0][1] and numbers[0] * SCALES[found[-1][1]] < numbers[-1]:  # 10-20k
                numbers[0] *= SCALES[found[-1][1]]
            ranges[key] = make_range(*forms[key], numbers[0], numbers[-1])
    ranges = {key: each for key, each in ranges.items() if each.low < each.high}
    wide = any(each.low[0] < each.high[0] for each in ranges.values())
    units = {each.unit for each in ranges.values()} - {""}
    # A spreadsheet stores 60% as 0.6, so beside percentages a bare number has a unit of its own.
    bare = any(forms[key] == ("#", "") and 0 < each.low[0] <= 1 for key, each in ranges.items())
    return ranges if wide and len(units) < 2 and not (bare and "%" in units) else {}


def tidied(text: str, name: str) -> str:
    """The text without its currency or the column's name, and with one kind of dash."""
    text = re.sub(rf"[$£€¥₹]|\b(x|{re.escape(folded(name))})\b ?(?=[<>=≤≥])", "", text)
    text = re.sub(r"^([(\[\]]-?[\d.]+),(?=-?[\d.]+[)\[\]]$)", r"\1..", text)
    return re.sub("[−–—]", "-", text)


def form_of(text: str, name: str) -> tuple[str, str]:
    """Such as "<#" and "year" for "under 25 years". The form is empty if it is no range."""
    form = NUMBER.sub("#", tidied(text, name))
    if re.fullmatch(r"# ?([,;&]|and) ?#", form):  # "1, 3" is a list, which leaves out 2
        return "", ""
    for words, symbol in SYMBOLS.items():
        form = re.sub(words, symbol, form)
    units = {unit.removesuffix("s") for unit in re.findall(r"[^\W\d]+|%", form)}
    form = re.sub(r"(?<=[#+!])([^\W\d]+|%)", "", form)
    known = form in ONE_END or TWO_ENDS.fullmatch(form)
    return form if known and len(units) < 2 else "", "".join(units)


def is_range(text: str, name: str) -> bool:
    return form_of(text, name)[0] not in ("", "#") and not SEASON.fullmatch(text)


def make_range(form: str, unit: str, low: Decimal, high: Decimal) -> Range:
    if two := TWO_ENDS.fullmatch(form):
        after_high = two[2] != "<" and two[3] not in (")", "[")
        return Range((low, two[1] in (">", "(", "]")), (high, after_high), unit, form == "#-#")
    start, end = ONE_END[form]
    bottom = BOTTOM if start is None else (low, start)
    return Range(bottom, TOP if end is None else (low, end), unit)


def untouching(ranges: dict[str, Range]) -> tuple[dict[str, Range], list[str]]:
    """Part 0-10 from 10-20 if that leaves no overlap at all, and list the numbers they shared."""
    wide = [each for each in ranges.values() if each.low[0] < each.high[0]]
    starts = {each.low for each in wide}
    firm_ends = {each.high for each in ranges.values() if not each.loose}
    parted, shared = dict(ranges), set()
    for key, (low, high, unit, loose) in ranges.items():
        if loose and low[0] < high[0]:
            if (high[0], False) in starts:
                high = (high[0], False)
            if (low[0], True) in firm_ends:
                low = (low[0], True)
            parted[key] = Range(low, high, unit)
            shared |= {number for number, _ in {low, high} - set(ranges[key][:2])}
    spans = sorted({each[:2] for each in parted.values()})
    apart = all(first[1] <= second[0] for first, second in pairwise(spans))
    return (parted, list(map(written, sorted(shared)))) if apart else (ranges, [])


def cut_into_bands(
    name: str, ranges: dict[str, Range], fill: bool
) -> tuple[list[Range], dict[str, list[int]], list[str]]:
    """The bands, those that each range covers, and notes. `fill` adds what no range covers."""
    ranges, shared = untouching(ranges)
    spans = {each[:2] for each in ranges.values()}
    cuts = sorted({BOTTOM, TOP}.union(*spans))
    whole = all(number == number.to_integral() for number, _ in cuts)
    bands, gaps = [], []
    for low, high in pairwise(cuts):
        covered = any(start <= low and high <= end for start, end in spans)
        step = high[0] - low[0] if low[1] and not high[1] else None
        sliver = whole and step == 1 and (low, high) not in spans  # nothing is between 29 and 30
        outer = low == BOTTOM or high == TOP
        if not sliver and (covered or (fill and (low, high) != NEGATIVES)):
            bands.append(Range(low, high))
        elif not (sliver or outer or step in (Decimal("0.1"), Decimal("0.01"))):
            gaps.append(Range(low, high))
    covers = {
        key: [code for code, band in enumerate(bands) if each.low <= band.low < each.high]
        for key, each in ranges.items()
    }
    notes = [f"No range of {name} covers {listed(gaps)}."] if gaps else []
    if shared:
        notes.append(f"Ranges of {name} meet at {listed(shared)}, and are taken not to overlap.")
    return bands, covers, notes
