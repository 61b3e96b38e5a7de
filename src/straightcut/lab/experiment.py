"""One setting of the lab's controls, and the training run that follows from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from straightcut._inputs import Array
from straightcut.backprop import Networks, train_networks
from straightcut.lab.points import READY_MADE, Points, read_points
from straightcut.network import Network
from straightcut.proof import Verdict
from straightcut.separability import decide

LAST_PASS = 3000
GOOD_LOSS = 0.02  # a run ends early once every point is right and the loss is below this
TIE = 1e-9  # a total this near zero is silent, or rounding would answer for a stuck network
RUNAWAY = 1e6  # a loss that only far too high a rate can reach


def _stops() -> Iterator[int]:
    done = 0
    while done < LAST_PASS:
        yield done
        done += 1 + done // 16
    yield LAST_PASS


STOPS = list(_stops())
"""The passes that get a picture. Learning slows down, so they spread out."""


@dataclass(frozen=True)
class Setting:
    """`points` names a ready-made set, or is "own", and then `own` holds the reader's text."""

    points: str = "clouds"
    width: int = 2
    bend: str = "tanh"
    rate: float = 1
    seed: int = 0
    own: str = ""


@dataclass(frozen=True, eq=False)
class Moment:
    """A run after some passes, with the loss at each stop on the way."""

    points: Points
    passes: int
    networks: Networks
    earlier: tuple[tuple[int, float], ...] = ()
    ran_away: bool = False

    @cached_property
    def network(self) -> Network:
        return self.networks.network(0)

    @cached_property
    def loss(self) -> float:
        return float(self.networks.loss[0])

    @property
    def losses(self) -> tuple[tuple[int, float], ...]:
        return (*self.earlier, (self.passes, self.loss))

    @cached_property
    def answers(self) -> Array:
        return self.network.output(self.points.x)[:, 0] > TIE

    @property
    def wrong(self) -> Array:
        return self.answers != self.points.targets

    @property
    def is_last(self) -> bool:
        learned = self.loss < GOOD_LOSS and self.passes in STOPS and not self.wrong.any()
        return learned or self.ran_away or self.passes == LAST_PASS


class Experiment:
    """A run that can be asked for any pass. It carries on from the latest stop, where it can."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        is_own = setting.points == "own"
        self.points = read_points(setting.own) if is_own else READY_MADE[setting.points]()
        self._reached: list[Moment] = []

    @property
    def is_straight(self) -> bool:
        """Whether this network can only ever make one straight cut."""
        return self.setting.width <= 1 or self.setting.bend == "none"

    @cached_property
    def verdict(self) -> Verdict:
        return decide(self.points.rows, self.points.targets)

    def after(self, passes: int) -> Moment:
        """The run after this many passes, or at its end if that comes first."""
        reached = self._reached
        if not reached:
            reached.append(self._start())
        while not reached[-1].is_last and STOPS[len(reached)] <= passes:
            reached.append(self._advance(reached[-1], STOPS[len(reached)]))
        stop = next(moment for moment in reversed(reached) if moment.passes <= passes)
        return stop if stop.is_last or stop.passes == passes else self._advance(stop, passes)

    def _start(self) -> Moment:
        width, bend, seed = self.setting.width, self.setting.bend, self.setting.seed
        x, targets = self.points.x, self.points.targets
        networks = train_networks(x, targets, width=width, bend=bend, seeds=[seed], steps=0)
        return Moment(self.points, 0, networks)

    @np.errstate(all="ignore")
    def _advance(self, start: Moment, passes: int) -> Moment:
        try:
            networks = start.networks.train(passes - start.passes, self.setting.rate)
        except ValueError:  # the weights overflowed
            return replace(start, ran_away=True)
        moment = Moment(self.points, passes, networks, start.losses)
        return moment if moment.loss < RUNAWAY else replace(start, ran_away=True)
