"""A figure that the reader steps through. Python draws every frame; player.js picks among them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from straightcut.figures.markup import Content, element, html


@dataclass(frozen=True)
class Frame:
    """A picture, and the words that are shown and announced with it."""

    picture: Content
    words: Content


def player(
    name: str,
    caption: str,
    tracks: Mapping[str, Sequence[Frame]],
    *,
    choice: str,
    start: tuple[str, int],
    seconds: float = 1.5,
    switch: bool = False,
) -> str:
    """A live figure, which is the `start` frame when scripts are off.

    Args:
        name: Its id, and the prefix of its state in the page's address.
        caption: What to look for.
        tracks: The frames for each value of the choice.
        choice: What the reader chooses, as the control's label.
        start: The track and step shown first.
        seconds: How long Play shows each frame.
        switch: Offer two tracks as a switch, on for the first, in place of a menu.
    """
    first = tracks[start[0]][start[1]]
    frames = [
        [track, [[_inner(f.picture), _inner(f.words)] for f in tracks[track]]] for track in tracks
    ]
    data = {"tracks": frames, "start": start, "seconds": seconds}
    chooser = element("input", type="checkbox", role="switch") if switch else menu(list(tracks))
    steps: Content = _step_controls() if any(len(track) > 1 for track in tracks.values()) else []
    return live_figure(
        name,
        "player",
        caption,
        data,
        controls(element("label", "choice", choice, chooser)),
        element("div", "panels", first.picture),
        steps,
        element("div", "words", first.words, aria_live="polite"),
    )


def live_figure(name: str, module: str, caption: str, data: object, *parts: Content) -> str:
    """A figure that the named script module brings to life, given `data`."""
    # Every "</" is escaped, so that no frame can end the script element.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/")
    body = element(
        "div",
        "",
        parts,
        element("script", "", payload, type="application/json"),
        data_search_exclude="",
    )
    share = element("button", "share control", "Copy link", type="button")
    return html(
        element(
            "figure",
            "",
            body,
            element("figcaption", "", caption, " ", share),
            id=name,
            data_live=module,
        )
    )


def controls(*parts: Content) -> Element:
    """A row that shows only once the figure's script is running."""
    return element("div", "controls control", parts)


def menu(options: Sequence[str]) -> Element:
    return element("select", "", (element("option", "", option) for option in options))


def _step_controls() -> Element:
    buttons = [
        element("button", word.lower(), word, type="button") for word in ("Back", "Play", "Next")
    ]
    return controls(element("input", type="range", min=0, aria_label="Step"), buttons)


def _inner(content: Content) -> str:
    return html(element("div", "", content)).removeprefix("<div>").removesuffix("</div>")
