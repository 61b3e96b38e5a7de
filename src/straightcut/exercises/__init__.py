"""Checks for the exercises. Each says what is wrong with an answer, without giving the solution.

A neuron is written as one list: its weights, and then its bias.
"""

from straightcut.exercises.cards import check_card
from straightcut.exercises.one_neuron import (
    check_clash,
    check_nand,
    check_product,
    check_update,
    check_veto,
)
from straightcut.exercises.two_layers import check_blame, check_parity, check_steps

__all__ = [
    "check_blame",
    "check_card",
    "check_clash",
    "check_nand",
    "check_parity",
    "check_product",
    "check_steps",
    "check_update",
    "check_veto",
]
