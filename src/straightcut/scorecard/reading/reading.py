"""From a table and the options to the cases that a scorecard must get right."""

from dataclasses import dataclass, field, replace

import numpy as np

from straightcut._inputs import Array
from straightcut.scorecard.errors import TableError
from straightcut.scorecard.reading.cells import Meaning, read_meaning
from straightcut.scorecard.reading.columns import Column, group
from straightcut.scorecard.reading.doubts import Doubt, column_doubts
from straightcut.scorecard.reading.factors import Factor
from straightcut.scorecard.reading.layout import grid_doubt, outcome_doubt, unfold
from straightcut.scorecard.reading.options import Options
from straightcut.scorecard.reading.outcomes import read_outcomes
from straightcut.scorecard.reading.pooling import Pooled, pool, rate_columns, refuse_subtotals
from straightcut.scorecard.reading.questions import ask_if_bounds
from straightcut.scorecard.reading.rules import settle_overlaps, spell_out
from straightcut.scorecard.reading.table import MAX_COLUMNS, Table
from straightcut.scorecard.reading.values import is_among
from straightcut.scorecard.text import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Reading:
    """A case is a combination of factors with an outcome. A row has an entry for each it covers."""

    factors: list[Factor]
    outcome: Factor  # its values run from low to high
    entry_lines: Array
    entry_cases: Array  # -1 for a row that was skipped
    rows: int
    notes: list[str]
    pooled: Pooled | None = None
    doubts: list[Doubt] = field(default_factory=list)

    def lines(self, case: int) -> list[int]:
        """Every line of the file that covers the case."""
        return sorted(set(self.entry_lines[self.entry_cases == case].tolist()))

    def outcome_of(self, case: int) -> str:
        return self.outcome.label(self.outcome.codes[case])

    @property
    def left_out(self) -> dict[str, str]:
        return dict(doubt.left_out for doubt in self.doubts if doubt.left_out)


def read(table: Table, options: Options) -> Reading:
    """The likeliest reading, with the doubts that it had to settle."""
    ask_if_bounds(table, options)
    doubts = []
    if doubt := grid_doubt(table, options):
        doubts, options = [doubt], options.plus(doubt.assumed.options)
    if options.grid:
        table, options = unfold(table, options), replace(options, ignore=())
    if doubt := outcome_doubt(table, options):
        doubts, options = [*doubts, doubt], options.plus(doubt.assumed.options)
    results = table.all_named([options.outcome])
    if options.rate:
        results = rate_columns(table, options.rate)
    if options.count and not (options.rate and len(results) == 1):
        raise TableError("--count goes with a --rate of one column, as in --rate Default")
    named, free = roles(table, options, results)
    doubts += [] if options.grid else column_doubts(table, options, free, results)
    dropped = dict(doubt.left_out for doubt in doubts if doubt.left_out)
    used = {column for column in named + free if column.name not in dropped}
    columns = [column for column in table.columns if column in used]
    if not columns:
        without = f" without {listed(map(quoted, dropped))}" if dropped else ""
        raise TableError(f"there are no factors{without}; name them with --factors")
    meanings = [read_meaning(table, column, options) for column in columns]
    refuse_width([meaning.factor for meaning in meanings])
    reading = (read_rates if options.rate else read_rules)(table, options, meanings, results)
    notes = [*table.notes, *(note for meaning in meanings for note in meaning.notes)]
    return replace(reading, notes=notes + reading.notes, doubts=doubts)


def roles(
    table: Table, options: Options, results: list[Column]
) -> tuple[list[Column], list[Column]]:
    """The columns that the options make factors, and those that they leave free."""
    taken = dict.fromkeys(table.all_named([*options.ignore, options.count]), "ignored")
    taken |= dict.fromkeys(results, "the outcome")
    for column in (named := table.all_named(options.named_factors)):
        if column in taken:
            raise TableError(f"column {quoted(column.name)} is {taken[column]}, so not a factor")
        if column in table.all_named(options.levels) and column in table.all_named(options.amounts):
            raise TableError(f"column {quoted(column.name)} is in both --levels and --amounts")
    free = [column for column in table.columns if column not in taken and column not in named]
    return named, [] if options.factors else free


def refuse_width(factors: list[Factor]) -> None:
    if sum(factor.width for factor in factors) > MAX_COLUMNS:
        widest = max(factors, key=lambda factor: factor.width)
        raise TableError(
            f"the factors need more than the limit of {MAX_COLUMNS} points columns; "
            f"{quoted(widest.name)} has {counted(len(widest.values), 'level')}; "
            "group some levels, or drop columns with --ignore"
        )


def read_rules(
    table: Table, options: Options, meanings: list[Meaning], results: list[Column]
) -> Reading:
    yeses = np.zeros(len(table))
    for meaning in meanings:
        if meaning.factor.is_yes_or_no and meaning.sizes.max() == 1:
            yeses += meaning.factor.codes[meaning.column.codes]
    outcome = read_outcomes(table, results[0], options, yeses)
    rows, factors = spell_out(meanings)
    rows, factors, notes = settle_overlaps(meanings, rows, factors, options.first_match)
    first, cases = group([*(factor.codes for factor in factors), outcome.codes[rows]])
    factors, outcome = [factor.at(first) for factor in factors], outcome.keep(rows[first])
    if len(outcome.values) == 1:
        raise TableError(
            f"once overlaps are settled, every case is {quoted(outcome.label(0))}; "
            'if an "any" should cover values that no row names, add a row that names one'
        )
    return Reading(factors, outcome, table.lines[rows], cases, len(table), notes)


def read_rates(
    table: Table, options: Options, meanings: list[Meaning], results: list[Column]
) -> Reading:
    for meaning in meanings:
        if not is_among(meaning.column, options.levels + options.literal):
            refuse_subtotals(meaning.column)
    factors = spell_out(meanings)[1]
    first, cells = group([factor.codes for factor in factors])
    pooled = pool(table, results, cells, options)
    exposed = pooled.exposure > 0
    pooled = replace(pooled, events=pooled.events[exposed], exposure=pooled.exposure[exposed])
    name = "/".join(column.name for column in results)
    outcome = Factor(name, "bands", np.array(["low", "high"]), pooled.high)
    cases, notes = np.where(exposed, np.cumsum(exposed) - 1, -1)[cells], []
    if skipped := int(np.sum(cases < 0)):
        notes.append(f"Skipped {counted(skipped, 'row')} whose factors have no exposure.")
    factors = [factor.keep(first[exposed]) for factor in factors]
    return Reading(factors, outcome, table.lines, cases, len(table), notes, pooled)
