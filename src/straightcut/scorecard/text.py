"""Compare and quote the text in someone's table."""

import unicodedata
from collections.abc import Iterable

from straightcut.prose import in_a_sentence


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def folded(text: str) -> str:
    """What is left to compare once letter case, spacing and a final full stop are set aside."""
    return printable(unicodedata.normalize("NFKC", text)).casefold().removesuffix(".")


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def listed(items: Iterable[object], most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return in_a_sentence(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
