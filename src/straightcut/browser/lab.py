"""Answer the lab's questions: a frame, how a seed ends, or the points after a tap."""

from functools import lru_cache
from typing import Any

from straightcut.figures.lab import frame
from straightcut.lab.diagnosis import diagnose
from straightcut.lab.experiment import LAST_PASS, Experiment, Setting
from straightcut.lab.points import tapped

_experiment = lru_cache(maxsize=1)(Experiment)  # so that each frame carries on from the last


def answer(tell: object, want: str, setting: dict[str, Any], **details: Any) -> dict[str, Any]:
    """Points that cannot be read give `{"problem": why}`."""
    try:
        if want == "tap":
            return {"own": tapped(setting["own"], details["at"], details["label"])}
        experiment = (_experiment if want == "frame" else Experiment)(Setting(**setting))
    except ValueError as error:
        return {"problem": str(error)}
    if want == "frame":
        return frame(experiment, details["passes"]).as_json()
    if len(set(experiment.points.targets)) < 2:
        return {"problem": "Add a 1 and a 0 first."}
    end = experiment.after(LAST_PASS)
    return {"learned": not end.wrong.any(), "headline": diagnose(experiment, end).headline}
