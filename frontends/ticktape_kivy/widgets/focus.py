"""Keyboard focus: Tab goes in reading order, and the arrows go to the nearest control that way."""

from typing import Any

from kivy.graphics import InstructionGroup
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets.layout import Scroll
from ticktape_ui import theme
from ticktape_ui.sound import cues

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SIDEWAYS_PENALTY = 4
_PAGES = {"up": 0.25, "down": -0.25, "pageup": 0.8, "pagedown": -0.8}


class Control(Widget):
    """A widget that can hold the focus, and shows it as a ring."""

    takes_text = False
    is_primary = False
    name = ""

    def __init__(self, radius: float = theme.RADIUS, **options: Any) -> None:
        super().__init__(**options)
        # The dark lining sets the ring off from a bright button.
        self._rings = [
            RoundedBox(tint, dp(radius), outline=dp(width))
            for tint, width in ((theme.GROUND, 5), (theme.TEXT, 2.5))
        ]
        self._shown_rings = InstructionGroup()
        self.canvas.after.add(self._shown_rings)
        self.bind(pos=self._place_rings, size=self._place_rings)

    def on_key(self, name: str) -> bool:
        """Take a key while focused. What is not taken moves the focus."""
        return False

    def show_focus(self, focused: bool) -> None:
        if focused == bool(self._shown_rings.children):
            return
        for ring in self._rings:
            (self._shown_rings.add if focused else self._shown_rings.remove)(ring.instructions)
        self._place_rings()

    def _place_rings(self, *_: object) -> None:
        if self._shown_rings.children:
            for ring in self._rings:
                ring.place(*self.pos, *self.size)


class Focus:
    """The focus among the controls under `scope`."""

    def __init__(self, scope: Widget) -> None:
        self.scope = scope
        self._control: Control | None = None

    @property
    def control(self) -> Control | None:
        return self._control if self._control in self.controls() else None

    def controls(self) -> list[Control]:
        widgets = self.scope.walk(restrict=True)
        return [w for w in widgets if isinstance(w, Control) and not w.disabled]

    def give(self, control: Control | None, *, reveal: bool = False) -> None:
        if self._control is not None and self._control is not control:
            self._control.show_focus(False)
        self._control = control
        if control is not None:
            control.show_focus(True)
            if reveal:
                _scroll_to(control)

    def on_key(self, name: str, *, shift: bool = False) -> bool:
        current, controls = self.control, self.controls()
        if (current is not None and current.on_key(name)) or self._scroll_text(name, controls):
            return True
        if not controls or name not in ("tab", *_DIRECTIONS):
            return False
        if current is None:
            target = controls[0]
        elif name == "tab":
            target = controls[(controls.index(current) + (-1 if shift else 1)) % len(controls)]
        else:
            target = _nearest(current, controls, _DIRECTIONS[name])
        if target is not current:
            MIXER.play(cues.FOCUS)
        self.give(target, reveal=True)
        return True

    def _scroll_text(self, name: str, controls: list[Control]) -> bool:
        """Text with no control in it is scrolled to its end before the focus moves on."""
        if name not in _PAGES:
            return False
        with_controls = set(map(_scroller, controls))
        return any(
            widget.scroll_by(_PAGES[name] * widget.height)
            for widget in self.scope.walk(restrict=True)
            if isinstance(widget, Scroll) and widget not in with_controls
        )


def _nearest(origin: Control, controls: list[Control], way: tuple[int, int]) -> Control:
    ahead, across = (0, 1) if way[0] else (1, 0)
    start = origin.to_window(*origin.center)

    def cost(control: Control) -> float:
        offset = [b - a for a, b in zip(start, control.to_window(*control.center), strict=True)]
        reach = [(a + b) / 2 for a, b in zip(origin.size, control.size, strict=True)]
        gap = offset[ahead] * way[ahead] - reach[ahead]
        if gap < -dp(theme.GAP):
            return float("inf")
        aside = abs(offset[across])
        return gap + _SIDEWAYS_PENALTY * max(0, aside - reach[across]) + aside / 100

    # Rows scrolled out of sight come before whatever is drawn in their direction.
    siblings = [control for control in controls if _scroller(control) is _scroller(origin)]
    for candidates in (siblings, controls) if _scroller(origin) else (controls,):
        best = min(candidates, key=cost)
        if cost(best) < float("inf"):
            return best
    return origin


def _scroller(widget: Widget) -> Scroll | None:
    while isinstance(widget, Widget) and not isinstance(widget, Scroll):
        widget = widget.parent
    return widget if isinstance(widget, Scroll) else None


def _scroll_to(control: Control) -> None:
    scroller = _scroller(control)
    if scroller is not None and scroller.content.height > scroller.height:
        scroller.scroll_to(control, padding=dp(theme.TOUCH), animate=False)
