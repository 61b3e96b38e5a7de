"""What was found, for people, programs and spreadsheets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from straightcut.scorecard.judging.findings import Findings
from straightcut.scorecard.report.data import as_dict
from straightcut.scorecard.report.layout import Part
from straightcut.scorecard.report.spreadsheet import as_csv
from straightcut.scorecard.report.wording import parts


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. Print it to read it as the command shows it.

    Examples:
        >>> from straightcut.scorecard import EXAMPLE, check
        >>> report = check(EXAMPLE)
        >>> report.expressible
        False
        >>> len(report.conflict_lines)
        4
        >>> report.to_dict()["repair"]["proved_fewest"]
        True
        >>> report.to_csv().splitlines()[0]
        'Factor,Level,Points'
    """

    _found: Findings

    @property
    def expressible(self) -> bool:
        """Whether some scorecard gives every row its outcome, with no repair."""
        return self._found.finding == "scorecard"

    @property
    def conflict_lines(self) -> list[int]:
        """The lines of the file that show why no scorecard exists, with any repeats of them."""
        return sorted(set().union(*map(self._found.reading.lines, self._found.conflict)))

    def to_csv(self) -> str | None:
        """The scorecard for a spreadsheet, repaired if need be. None if there is none."""
        return as_csv(self._found.card, self._found.reading.outcome) if self._found.card else None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_dict(self._found)

    def parts(self) -> Iterator[Part]:
        """The paragraphs and tables of the text, each as soon as it is worked out."""
        return parts(self._found)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.parts()))

    def __repr__(self) -> str:
        return f"<Report expressible={self.expressible}>"
