"""What was found, for people, programs and spreadsheets."""

from dataclasses import asdict, dataclass
from typing import Any

from straightcut.scorecard.findings import Findings
from straightcut.scorecard.numerals import json_number
from straightcut.scorecard.question import Question
from straightcut.scorecard.wording import describe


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

    _question: Question
    _findings: Findings

    @property
    def expressible(self) -> bool:
        """Whether some scorecard gives every row its outcome, with no repair."""
        return not self._findings.conflict

    @property
    def conflict_lines(self) -> list[int]:
        """The lines of the file that show why no scorecard exists, with any repeats of them."""
        return sorted(
            line for case in self._findings.conflict for line in self._question.lines(case)
        )

    def to_csv(self) -> str | None:
        """The scorecard for a spreadsheet, repaired if need be. None if there is none."""
        return self._findings.card.to_csv() if self._findings.card else None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        question, found = self._question, self._findings
        result: dict[str, Any] = {"expressible": self.expressible}
        if found.card and self.expressible:
            result |= {"finding": "scorecard", **found.card.to_dict()}
        else:
            result |= {
                "finding": "clash" if found.clashes else "blind spot",
                "conflict": [self._case(case) for case in found.conflict],
                "proved_fewest": found.fewest_rows,
            }
        if found.clashes:
            result["clashes"] = found.clashes
        elif not self.expressible:
            proved = {"proved_fewest": found.fewest_terms}
            result["repair"] = found.card.to_dict() | proved if found.card else None
            if question.cases.has_amounts:
                result["banding_would_do"] = found.banding
        if question.pooled:
            result["simulation"] = asdict(found.noise) if found.noise else None
        return result | self._reading()

    def _case(self, case: int) -> dict[str, Any]:
        question = self._question
        found: dict[str, Any] = {
            "lines": question.lines(case),
            "factors": {each.name: each.value(each.codes[case]) for each in question.cases.factors},
            "outcome": question.outcome_of(case),
        }
        if pooled := question.pooled:
            found |= {"events": json_number(pooled.events[case])}
            found |= {"exposure": json_number(pooled.exposure[case])}
        return found

    def _reading(self) -> dict[str, Any]:
        question = self._question
        factors = question.cases.factors
        return {
            "rows": len(question.table),
            "cases": len(question.cases),
            "outcome": question.outcome,
            "factors": {each.name: "amount" if each.is_amount else "levels" for each in factors},
            "left_out": {name: why.reason for name, why in question.choice.left_out.items()},
            "notes": question.remarks(),
        }

    def __str__(self) -> str:
        return describe(self._question, self._findings)

    def __repr__(self) -> str:
        return f"<Report expressible={self.expressible}>"
