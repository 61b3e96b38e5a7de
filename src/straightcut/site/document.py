"""A page, once it has been read: its words, and the steps that fill the gaps in them."""

from dataclasses import dataclass, field

from mkdocs.exceptions import BuildError

from straightcut.page.steps import Step

GAP = "\x02{}\x03"  # Markdown drops these characters from a page, so no author can write one


class PageError(BuildError):
    """Something on a page that must not be published."""

    def __init__(self, file: str, line: int, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}")


@dataclass(frozen=True)
class Slot:
    """The place of a step on the page, with the options of its fence."""

    step: Step
    options: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    """Markdown with numbered gaps. Each is filled by HTML, or by a slot that awaits its result."""

    front_matter: str
    markdown: str
    fillings: tuple[str | Slot, ...]

    @property
    def slots(self) -> list[Slot]:
        return [each for each in self.fillings if isinstance(each, Slot)]

    @property
    def steps(self) -> list[Step]:
        return [slot.step for slot in self.slots]
