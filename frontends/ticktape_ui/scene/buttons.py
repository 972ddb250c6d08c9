"""How a button looks, on a board and on a page alike."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from ticktape_ui import theme
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Area, Group, Rect, Text
from ticktape_ui.theme import Colour

Look: TypeAlias = Literal["plain", "primary", "quiet", "chosen"]

FILL_AND_INK: dict[Look, tuple[Colour, Colour]] = {
    "plain": (theme.RAISED, theme.TEXT),
    "primary": (theme.ACCENT, theme.ON_ACCENT),
    "quiet": (theme.faded(theme.RAISED, 0), theme.TEXT),
    "chosen": (theme.mixed(theme.PANEL, theme.ACCENT, 0.22), theme.ACCENT),
}
DISABLED_OPACITY = 0.4


def button(
    box: Box,
    label: str,
    action: Callable[[], object] | None,
    *,
    icon: str | None = None,
    look: Look = "plain",
    icon_only: bool = False,
) -> Group:
    """With no `action`, it is disabled."""
    fill, ink = FILL_AND_INK[look]
    if action is None:
        fill, ink = (theme.faded(one, one[3] * DISABLED_OPACITY) for one in (fill, ink))
    face = Text("" if icon_only else label, box.inset(4), colour=ink, bold=True, icon=icon)
    rim = [Rect(box, ink, theme.RADIUS, outline=1.5)] if look == "chosen" else []
    return Group((Rect(box, fill, theme.RADIUS), *rim, face, Area(box, label, action)))
