"""The two kinds of certificate: weights that work, or rows that conflict.

This package checks them and puts them in words. It never imports the solver.
"""

from straightcut.proof.verdict import Verdict

__all__ = ["Verdict"]
