"""Makes up for a press that SDL drops.

Under X11, a hidden window misses the button's release. SDL then takes it for held, and ignores
the next press.
"""

from typing import Any

from ticktape_kivy import display

_FRAMES_TO_BE_SURE = 2  # In the first, the release may still be on its way.


class MouseButton:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._in_doubt = False
        self._frames_stuck = 0
        self._place: tuple[float, float] | None = None

    def doubt(self) -> None:
        """The window may miss what the mouse does next."""
        self._in_doubt, self._place = True, None

    def frame(self) -> None:
        self._in_doubt = self._in_doubt and display.button_seems_down()
        if not self._in_doubt:
            self._frames_stuck = 0
        elif not display.button_is_down():
            self._frames_stuck += 1
        elif self._is_stuck() and self._place and self._window.focus:
            self._press(*self._place)

    def moved(self, _: object, x: float, y: float, modifiers: object) -> None:
        width, height = self._window.system_size
        self._place = (x, y) if 0 <= x < width and 0 <= y < height else None

    def released(self, _: object, x: float, y: float, button: str, modifiers: object) -> None:
        """A quick click may fall between two frames."""
        if self._is_stuck() and button == "left":
            self._press(x, y)
            self._window.dispatch("on_mouse_up", x, y, "left", [])

    def _is_stuck(self) -> bool:
        return self._frames_stuck >= _FRAMES_TO_BE_SURE

    def _press(self, x: float, y: float) -> None:
        self._in_doubt, self._frames_stuck = False, 0
        self._window.dispatch("on_mouse_down", x, y, "left", [])
