"""TeX to MathML at build time, so that formulas need no script."""

import re
from functools import lru_cache

from latex2mathml.converter import convert

from straightcut.site.page import PageError, Piece

ENVIRONMENTS = ("align*", "array", "bmatrix", "cases", "matrix", "pmatrix")


def render_maths(formula: Piece) -> str:
    try:
        return _mathml(formula.code, formula.kind == "display")
    except Exception as error:  # latex2mathml's errors share no base class
        cause = str(error) or type(error).__name__
        raise PageError(formula.file, formula.line, f"{cause} in {formula.code}") from None


@lru_cache(maxsize=1024)
def _mathml(tex: str, display: bool) -> str:
    # latex2mathml passes these three mistakes through to the page.
    for environment in re.findall(r"\\begin\{(.*?)\}", tex):
        if environment not in ENVIRONMENTS:
            raise ValueError(f"unknown TeX environment {environment} (try align*)")
    if len(re.findall(r"(?<!\\)\{", tex)) != len(re.findall(r"(?<!\\)\}", tex)):
        raise ValueError("unbalanced braces")
    mathml = convert(tex, display="block" if display else "inline")
    if unknown := re.search(r"\\[A-Za-z]+", mathml):
        raise ValueError(f"unknown TeX macro {unknown[0]}")
    return f'<div class="formula">{mathml}</div>' if display else mathml
