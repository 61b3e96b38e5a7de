"""Gates and the cuts that neurons make through them."""

from collections.abc import Mapping

from straightcut import decide
from straightcut.figures.drawing import side_by_side
from straightcut.figures.figure import Figure, digest
from straightcut.figures.markup import element
from straightcut.figures.plane import Plane
from straightcut.figures.player import Frame, player
from straightcut.gates import CORNERS, GATES
from straightcut.neuron import Neuron


def gate_cuts(caption: str, neurons: Mapping[str, Neuron], *, id: str = "") -> Figure:
    """Named gates side by side, each with a neuron's cut and its score.

    With no id, it takes one from what it shows.
    """
    plane = Plane(size=124 if len(neurons) > 2 else 166, span=2.1)
    picture = side_by_side(
        {
            f"{name}: {neuron.score(CORNERS, GATES[name])} of 4": plane.gate(GATES[name], neuron)
            for name, neuron in neurons.items()
        }
    )
    return Figure(id or f"cuts-{digest(caption + picture.svg)}", caption, picture)


def verdicts(caption: str, start: str, *, id: str = "proof") -> Figure:
    """For any gate the reader picks, its weights or the proof that it has none."""
    tracks = {}
    for name, gate in GATES.items():
        verdict = decide(CORNERS, gate)
        tracks[name] = [
            Frame(Plane(size=220).gate(gate, verdict.neuron), element("pre", "", str(verdict)))
        ]
    return player(id, caption, tracks, choice="Rule", start=(start, 0), rule="recall")
