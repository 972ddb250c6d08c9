"""A scene's areas, as they are offered to a screen reader."""

import json
from collections.abc import Sequence

from ticktape.play.text import printable
from ticktape_ui.scene.nodes import Area, Group
from ticktape_ui.scene.touch import areas_in


def in_reach(scene: Group) -> list[Area]:
    """Not those that an area with no action covers, as a question does the table."""
    found: list[Area] = []
    for area in areas_in(scene.children):
        if area.action is None and area.on != "never":
            found = [lower for lower in found if not area.box.holds(*lower.box.centre)]
        found.append(area._replace(label=printable(area.label)))
    return found


def described(areas: Sequence[Area]) -> str:
    """One with no action is a disabled button, or else a picture if it leaves fingers alone."""
    rows = []
    for box, label, action, on in areas:
        is_picture = action is None and on == "never"
        role, enabled = "img" if is_picture else "button", is_picture or action is not None
        rows.append((label, [round(length) for length in box], role, enabled))
    return json.dumps(rows)


def meant(areas: Sequence[Area], label: str, place: int) -> Area | None:
    """The scene may have moved on since the reader was offered `label` at `place`."""
    alike = [(abs(at - place), at) for at, area in enumerate(areas) if area.label == label]
    return areas[min(alike)[1]] if alike else None
