"""A figure that the reader steps through. Python draws every frame; player.js picks among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from straightcut.figures.controls import button, controls, menu, switch
from straightcut.figures.drawing import Drawing
from straightcut.figures.figure import Figure
from straightcut.figures.markup import Content, Markup, element, join, typeset


@dataclass(frozen=True)
class Frame:
    """A picture, and the words that are shown and announced with it."""

    picture: Drawing
    words: Content


def player(
    id: str,
    caption: str,
    tracks: Mapping[str, Sequence[Frame]],
    *,
    choice: str,
    start: tuple[str, int],
    seconds: float = 1.5,
    as_switch: bool = False,
    rule: Literal["remember", "recall", ""] = "",
) -> Figure:
    """A live figure. Without scripts, and as a file, it is the end of the `start` track.

    Args:
        id: The figure's id.
        caption: What to look for.
        tracks: The frames for each value of the choice.
        choice: What the reader chooses, as the control's label.
        start: The track and step shown first.
        seconds: How long Play shows each frame.
        as_switch: Offer two tracks as a switch, on for the first. It keeps the step.
        rule: Where the tracks are gates, remember the reader's pick for other pages.
            With "recall", also open on the one last picked.
    """
    still = tracks[start[0]][-1]
    # Frames repeat each other, so each tag is sent once, and a frame lists its tags by number.
    tags: dict[str, int] = {}

    def numbered(markup: str) -> list[int]:
        return [tags.setdefault(tag, len(tags)) for tag in markup.split("<")]

    frames = [
        [name, [[numbered(frame.picture.svg), numbered(join(frame.words))] for frame in track]]
        for name, track in tracks.items()
    ]
    data = {"tags": list(tags), "tracks": frames, "start": start, "seconds": seconds, "rule": rule}
    has_steps = any(len(track) > 1 for track in tracks.values())
    below = [
        _step_controls() if has_steps else "",
        element("div", "words", still.words, aria_live="polite"),
    ]
    above = controls(switch(choice) if as_switch else menu(choice, tracks))
    return Figure(id, caption, still.picture, above, join(below), script="player", data=data)


def say(headline: str, *details: str) -> list[Markup]:
    """A frame's words: a line in bold, and plain lines under it."""
    lines = [element("strong", "", typeset(headline)), *map(typeset, details)]
    return [element("p", "", line) for line in lines]


def _step_controls() -> Markup:
    buttons = [button(word, word.lower()) for word in ("Back", "Play", "Next")]
    return controls(element("input", type="range", min=0, aria_label="Step"), buttons)
