"""TeX to MathML at build time, so that formulas need no script."""

import re
from functools import lru_cache

from latex2mathml.converter import convert

ENVIRONMENTS = ("align*", "array", "bmatrix", "cases", "matrix", "pmatrix")


@lru_cache(maxsize=1024)
def mathml(tex: str, display: bool) -> str:
    try:
        return _convert(tex, display)
    except Exception as error:  # latex2mathml's errors share no base class
        raise ValueError(f"{str(error) or type(error).__name__} in {tex}") from None


def _convert(tex: str, display: bool) -> str:
    # latex2mathml passes these mistakes through to the page.
    for environment in re.findall(r"\\begin\{(.*?)\}", tex):
        if environment not in ENVIRONMENTS:
            raise ValueError(f"unknown TeX environment {environment} (try align*)")
    if len(re.findall(r"(?<!\\)\{", tex)) != len(re.findall(r"(?<!\\)\}", tex)):
        raise ValueError("unbalanced braces")
    if re.search(r"\\text\w*\{[^}]*[<&]", tex):
        raise ValueError("< and & cannot stand in TeX text")
    markup = convert(tex, display="block" if display else "inline")
    if unknown := re.search(r"\\[A-Za-z]+", markup):
        raise ValueError(f"unknown TeX macro {unknown[0]}")
    return f'<div class="formula">{markup}</div>' if display else markup
