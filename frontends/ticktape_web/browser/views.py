"""Scenes in the page: a game's board, a picture, and a still."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js
from ticktape_js import scenes

from ticktape_ui import Box, Group, Touch, theme
from ticktape_ui.board import Board
from ticktape_ui.teaching import Picture
from ticktape_web.browser.drawing import areas
from ticktape_web.browser.surface import Surface

_STILL_SIZE = 224, 168
_OFFER_EVERY_S = 0.25


class _View:
    def __init__(self, element: Any) -> None:
        self._surface = Surface(scenes.View.new(element))
        self._measure = self._surface.canvas.measure
        self._area: Box | None = None
        self._listeners: list[Any] = []
        self._controls: Any = None

    def close(self) -> None:
        if self._controls is not None:
            self._controls.close()
        for listener in self._listeners:
            listener.destroy()
        self._controls, self._listeners = None, []
        self._surface.close()

    def _listen(self, *listeners: Callable[..., object]) -> None:
        """To touches, the wheel and a screen reader."""
        self._listeners = [create_proxy(listener) for listener in listeners]
        self._controls = scenes.Controls.new(self._surface.canvas.element, *self._listeners)

    def _follow_size(self) -> None:
        """An element that is hidden, or not yet in the page, has no area."""
        if (measured := self._measure()) is not None:
            width, height, density = measured
            self._area = Box(0, 0, width / density, height / density) if width and height else None
            if density != self._surface.density:
                self._surface.clear(density)


class PictureView(_View):
    """Call `refresh` each frame. Unless it `moves`, it is made anew only when its size changes."""

    def __init__(
        self,
        element: Any,
        picture: Picture,
        moves: bool = False,
        touched: Callable[[Touch], object] | None = None,
    ) -> None:
        super().__init__(element)
        if touched is not None:
            self._listen(lambda *touch: touched(Touch(*touch)), lambda _: None, lambda *_: None)
        self.picture, self._moves = picture, moves
        self._scene = Group(())
        self._drawn_in: Box | None = None

    def refresh(self) -> None:
        self._follow_size()
        if self._area is None:
            return
        if self._moves or self._area != self._drawn_in:
            self._drawn_in = self._area
            self._scene = Group(tuple(self.picture(self._area)))
        self._surface.show(self._scene)


class BoardView(_View):
    """Call `show` each frame. `touched` is given each touch, and the board's size."""

    def __init__(
        self, element: Any, touched: Callable[[Touch, float, float], object] | None = None
    ) -> None:
        super().__init__(element)
        self.board: Board | None = None
        self._touched = touched
        self._presenter: object = None
        self._offered, self._offer_at_s = "[]", 0.0
        self._chosen: deque[tuple[str, int]] = deque()
        if touched is not None:
            self._listen(self._touch, self._scroll, lambda *choice: self._chosen.append(choice))

    def show(self, board: Board | None) -> None:
        self.board = board
        self._follow_size()
        presenter = board and board.ask(lambda presenter: presenter, None)
        if presenter is not self._presenter:
            self._presenter, self._offer_at_s = presenter, 0.0
            self._chosen.clear()
            self._surface.clear(self._surface.density)
        if board is None:
            self._offer(Group(()))
        elif self._area is not None:
            scene = board.draw(*self._area[2:], self._surface.density)
            board.ask(lambda _: self._surface.show(scene), None)
            board.ask(lambda _: self._offer(scene), None)
            if self._chosen:  # One a frame, since each changes what the next one does.
                self._activate(*self._chosen.popleft())

    def close(self) -> None:
        if self.board is not None and self._controls is not None:
            self.board.cancel_touches()
        self.board = None
        super().close()

    def _offer(self, scene: Group) -> None:
        if self._controls is None or (now_s := time.monotonic()) < self._offer_at_s:
            return
        self._offer_at_s = now_s + _OFFER_EVERY_S
        if (offered := areas.described(areas.in_reach(scene))) != self._offered:
            self._offered = offered
            self._controls.offer(offered)

    def _touch(self, finger: int, phase: Any, x: float, y: float) -> None:
        if self._touched and self.board and self._area:
            self._touched(Touch(finger, phase, x, y), *self._area[2:])

    def _scroll(self, away: bool) -> None:
        if self.board:
            self.board.spare_key("scrolldown" if away else "scrollup")

    def _activate(self, label: str, place: int) -> None:
        if self.board and (area := areas.meant(areas.in_reach(self.board.scene), label, place)):
            self.board.activate(area)
            self._offer_at_s = 0.0


def still_of(board: Board, element: Any) -> None:
    density = min(2, js.devicePixelRatio)
    width, height = _STILL_SIZE
    surface = Surface.off_screen(round(width * density), round(height * density), density)
    try:
        scene = board.draw(width, height, density)
        board.ask(lambda _: surface.show(scene, finished=True), None)
        scenes.keepStill(surface.canvas, element, to_js(theme.WELL))
    finally:
        surface.close()
