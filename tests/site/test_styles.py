"""tests/browser/test_pages.py checks that trimming the real theme changes no pixel."""

import pytest

from straightcut.site.styles import trimmed


@pytest.mark.parametrize(
    ("styles", "kept"),
    [
        (".used,.spare{a:b}", ".used{a:b}"),
        (".used .spare{a:b}p{c:d}", "p{c:d}"),
        (".used:not(.spare,.other){a:b}", ".used:not(.spare,.other){a:b}"),
        ("@media print{.spare{a:b}.used{a:b}}", "@media print{.used{a:b}}"),
        ("@keyframes k{0.5%{a:b}to{a:c}}", "@keyframes k{0.5%{a:b}to{a:c}}"),
        ('[href$=".spare"]{a:b}', '[href$=".spare"]{a:b}'),
        (":root{--i:url('data:,');--j:0}.spare{a:var(--i)}", ":root{--j:0}"),
        (":root{--i:url('data:,')}.used{a:var(--i)}", ":root{--i:url('data:,')}.used{a:var(--i)}"),
    ],
)
def test_only_what_cannot_match_is_dropped(styles, kept):
    assert trimmed("*{}" + styles, {"used"}) == "*{}" + kept
