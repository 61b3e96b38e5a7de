"""What printed proofs, reports and feedback share."""

from collections.abc import Iterable

WIDTH = 44  # characters that fit across a phone
MOST_ROWS = 12  # nobody would add up more by hand


def in_a_sentence(items: Iterable[object]) -> str:
    """Such as "1, 2 and 3"."""
    words = list(map(str, items))
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
