"""The lab: its controls, and the frames that they ask for. Its script is lab.js."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from straightcut.figures.controls import button, controls
from straightcut.figures.drawing import Drawing
from straightcut.figures.figure import Figure, digest
from straightcut.figures.lab_picture import SIZE, picture, untrained
from straightcut.figures.markup import Content, Markup, element, join
from straightcut.lab.diagnosis import diagnose
from straightcut.lab.experiment import LAST_PASS, STOPS, Experiment, Setting
from straightcut.lab.export import as_numpy
from straightcut.lab.points import MOST_POINTS, SPAN

SEEDS = 20  # that one press of a button tries
CHOICES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "points": (
        "Points",
        {"corners": "Four corners", "clouds": "XOR clouds", "ring": "Ring", "own": "Your own"},
    ),
    "width": ("Hidden units", {0: "0: one neuron"} | {n: str(n) for n in range(1, 9)}),
    "bend": ("Activation", {"relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoid", "none": "none"}),
    "rate": ("Rate", {rate: str(rate) for rate in (0.01, 0.03, 0.1, 0.3, 1, 3, 10)}),
}


@dataclass(frozen=True)
class Frame:
    """All that the lab shows at one pass. `next` is the pass to show next, if the run goes on."""

    picture: Drawing
    score: str
    headline: str = ""
    detail: str = ""
    code: str = "# There is no network yet."
    passes: int = 0
    next: int | None = None

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"picture": self.picture.svg}


def frame(experiment: Experiment, passes: int) -> Frame:
    points, setting = experiment.points, experiment.setting
    if len(set(points.targets)) < 2:
        score = f"{len(points.targets)} point{'' if len(points.targets) == 1 else 's'}"
        hint = (
            "Tap them in, or paste them below. It takes a 1 and a 0. A second tap takes one away."
        )
        return Frame(untrained(points, f"{score}, and no network."), score, "Add points.", hint)
    moment = experiment.after(passes)
    finding, total = diagnose(experiment, moment), len(points.targets)
    score = f"Pass {moment.passes:,}: {total - moment.wrong.sum()} of {total} right"
    words = f"The points, shaded where the network answers 1. {score}, loss {moment.loss:.3f}."
    return Frame(
        picture(moment, setting.width, finding, words),
        score,
        finding.headline,
        finding.detail,
        as_numpy(setting, moment),
        moment.passes,
        None if moment.is_last else next(stop for stop in STOPS if stop > moment.passes),
    )


@dataclass(frozen=True)
class Lab(Figure):
    """A figure with its first run recorded in a file of its own, which plays without Python."""

    recording: str = field(default="", repr=False)

    def files(self) -> dict[str, str]:
        return super().files() | {f"figures/{self.id}.json": self.recording}


def lab(caption: str, setting: Setting, *, id: str = "lab") -> Lab:
    """It opens on the end of this setting's run."""
    experiment = Experiment(setting)
    frames = [frame(experiment, 0)]
    while following := frames[-1].next:
        frames.append(frame(experiment, following))
    last, recording = frames[-1], json.dumps([each.as_json() for each in frames])
    buttons = [button(name, name.lower()) for name in ("Train", "Step", "Restart")]
    score = element("p", "words score", last.score, aria_live="polite")
    headline = element("p", "words headline", last.headline, aria_live="polite")
    above = [_settings(setting), controls(buttons), score, headline, _tap_adds()]
    below = [
        element("p", "words detail", last.detail, aria_live="polite"),
        _own_points(),
        controls(button(f"Try {SEEDS} seeds", "try"), button("Show as numpy", "export")),
        element("div", "seeds control"),
        _code(last.code),
    ]
    data = {
        "setting": asdict(setting),
        "passes": last.passes,
        "lastPass": LAST_PASS,
        "seeds": SEEDS,
        "window": {"size": SIZE, "span": SPAN},
        "recording": f"{id}.json?{digest(recording)}",
    }
    return Lab(id, caption, last.picture, join(above), join(below), "lab", data, recording)


def _settings(setting: Setting) -> Markup:
    fields: list[Content] = []
    for name, (label, options) in CHOICES.items():
        listed = [element("option", "", words, value=value) for value, words in options.items()]
        fields.append(element("label", name, label, element("select", "", listed, name=name)))
    seed = element("input", type="number", name="seed", min=0, max=9999, value=setting.seed)
    return element("div", "settings control", fields, element("label", "seed", "Seed", seed))


def _tap_adds() -> Markup:
    label = "A tap adds"
    radios = {
        1: element("input", type="radio", name="adds", value=1, checked=""),
        0: element("input", type="radio", name="adds", value=0),
    }
    kinds = [element("label", "choice", radio, f"a {n}") for n, radio in radios.items()]
    return element(
        "div", "adds controls control", label, kinds, role="radiogroup", aria_label=label
    )


def _own_points() -> Markup:
    box = element("textarea", name="own", rows=4, spellcheck="false", placeholder="0.5, -1.2, 1")
    unlinked = "These points are too long for a link, so only this tab has them."
    parts = [
        element("label", "", f"Up to {MOST_POINTS} lines of x, y, label", box),
        element("p", "problem", role="alert"),
        element("p", "unlinked", unlinked, hidden=""),
        controls(button("Use these points", "use"), button("Clear", "clear")),
    ]
    return element("div", "own control", parts, hidden="")


def _code(code: str) -> Markup:
    listing = element("pre", "", code, tabindex=0, role="region", aria_label="The network in numpy")
    return element("div", "code control", listing, controls(button("Copy code", "copy")), hidden="")
