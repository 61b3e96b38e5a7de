"""Say why a network cannot learn its points, or has not."""

from dataclasses import dataclass

import numpy as np

from straightcut._inputs import Array
from straightcut.lab.experiment import Experiment, Moment
from straightcut.lab.points import Points
from straightcut.network import relu

MET = 0.05  # points this close in hidden space look the same to the output
PROOFS = {
    2: "The same point is both a 1 and a 0.",
    3: "The three circled points are in a row, and the middle one differs from both ends.",
    "cross": "Four points prove it. A line between the 1s crosses a line between the 0s.",
    "inside": "Four points prove it. One lies inside a triangle of the other kind.",
}


@dataclass(frozen=True)
class Finding:
    """A headline, what it means, and the rows that the picture should mark."""

    headline: str = ""
    detail: str = ""
    rows: tuple[int, ...] = ()


def diagnose(experiment: Experiment, moment: Moment) -> Finding:
    if experiment.is_straight and (conflict := experiment.verdict.conflict):
        aside = " And at this rate the weights ran away." if moment.ran_away else ""
        return Finding("No line can do it.", _proof(experiment, conflict) + aside, conflict)
    if twins := _twins(experiment.points):
        return Finding("No network can do it.", PROOFS[2], twins)
    if moment.is_last and not moment.wrong.any():
        return Finding("Learned.", "Every point is on its proper side.")
    if moment.is_last:
        return _why_stuck(experiment, moment)
    if experiment.is_straight:
        return Finding("One line can do it.", "This network makes one cut, and that is enough.")
    if moment.network.bend is relu and (dead := int(dead_units(moment).sum())):
        return Finding("A unit is dead." if dead == 1 else f"{dead} units are dead.", _dead(moment))
    return Finding()


def dead_units(moment: Moment) -> Array:
    """For each hidden unit, whether it has no slope at any point."""
    return (moment.network.slope(moment.networks.hidden[0]) == 0).all(axis=0)


def _proof(experiment: Experiment, conflict: tuple[int, ...]) -> str:
    ones = experiment.points.targets[list(conflict)].sum()
    shape = len(conflict) if len(conflict) < 4 else "cross" if ones == 2 else "inside"
    setting = experiment.setting
    if not setting.width:
        return PROOFS[shape]
    why = "One unit makes" if setting.width == 1 else "With no activation, the layers make"
    return f"{why} one straight cut. {PROOFS[shape]}"


def _why_stuck(experiment: Experiment, moment: Moment) -> Finding:
    if moment.ran_away:
        return Finding("The weights ran away.", "Each pass overshoots further. Lower the rate.")
    if _overshoots(experiment, moment):
        return Finding("The loss jumps about.", "Each pass overshoots. Lower the rate.")
    if dead := int(dead_units(moment).sum()):
        count = "a dead unit" if dead == 1 else f"{dead} dead units"
        return Finding(f"Stuck: {count}.", _dead(moment))
    _, earlier = moment.losses[-12]  # about half-way
    is_gentle = experiment.setting.rate < 0.3 or experiment.is_straight
    if moment.loss < earlier * (1 if is_gentle else 0.9):
        return Finding("Out of passes.", "The loss was still falling. Try a higher rate.")
    if moment.network.bend is relu and (moment.networks.hidden > 0).all():
        return Finding("Stuck: no bend in use.", "Every ReLU is on everywhere, so nothing folds.")
    if pair := _met(moment):
        detail = (
            "The two circled points meet in hidden space, so the output cannot tell them apart."
        )
        return Finding("Stuck: a 1 on top of a 0.", detail, pair)
    return Finding(
        "Stuck.", "The loss has almost stopped falling. Try another seed, or more units."
    )


def _dead(moment: Moment) -> str:
    flat = "gives 0" if moment.network.bend is relu else "is flat"
    return f"A dead unit {flat} at every point, so it gets no blame and never moves again."


def _twins(points: Points) -> tuple[int, ...]:
    first: dict[tuple[float, ...], int] = {}
    for row, place in enumerate(points.rows.tolist()):
        other = first.setdefault(tuple(place), row)
        if points.targets[other] != points.targets[row]:
            return other, row
    return ()


def _overshoots(experiment: Experiment, moment: Moment) -> bool:
    """Whether one of the next few passes makes the loss clearly worse."""
    networks, losses = moment.networks, [moment.loss]
    for _ in range(8):
        networks = networks.train(1, experiment.setting.rate)
        losses.append(float(networks.loss[0]))
    return bool(np.diff(losses).max() > 0.01 * moment.loss)


def _met(moment: Moment) -> tuple[int, ...]:
    """The 1 and the 0 that start furthest apart, of those that meet and leave one wrong."""
    x, targets, hidden = moment.points.x, moment.points.targets, moment.networks.hidden[0]
    wrong = np.flatnonzero(moment.wrong)
    before, after = (np.linalg.norm(at[wrong, None] - at, axis=-1) for at in (x, hidden))
    apart = before * (after < MET) * (targets[wrong, None] != targets)
    index, other = np.unravel_index(apart.argmax(), apart.shape)
    return (int(wrong[index]), int(other)) if apart.max() > 10 * MET else ()
