"""Widgets that show a scene: a still picture, and a game's board."""

from collections.abc import Callable
from typing import Any

from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Translate
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.renderer import SceneRenderer
from ticktape_kivy.view import WidgetPresenter
from ticktape_kivy.widgets.buttons import is_cancelled, is_wheel
from ticktape_ui import Box, Group, Touch
from ticktape_ui.board import Board
from ticktape_ui.teaching import Picture

_Touched = Callable[[Touch, float, float], object]


def _area_of(widget: Widget) -> Box:
    return Box(0, 0, max(1, round(widget.width)) / dp(1), max(1, round(widget.height)) / dp(1))


class SceneWidget(Widget):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._holder = InstructionGroup()
        with self.canvas:
            PushMatrix()
            self._corner = Translate()
        self.canvas.add(self._holder)
        self.canvas.add(PopMatrix())
        self.bind(pos=self._place, size=self._place)
        self.rebuild()
        self._place()

    @property
    def area(self) -> Box:
        return _area_of(self)

    def show(self, scene: Group) -> None:
        if self._renderer.density != dp(1):  # The window has moved to another display.
            self.rebuild()
        self._renderer.show(scene)

    def rebuild(self) -> None:
        """Draw the next scene from nothing, as after a lost GL context."""
        self._renderer = SceneRenderer(dp(1))
        self._holder.clear()
        self._holder.add(self._renderer.instructions)

    def _place(self, *_: object) -> None:
        self._corner.xy = round(self.x), round(self.y) + round(self.height)


class PictureWidget(SceneWidget):
    """Call `refresh` each frame. Unless it `moves`, it is drawn only when its size changes."""

    def __init__(self, picture: Picture, *, moves: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.picture, self._moves = picture, moves

    def rebuild(self) -> None:
        super().rebuild()
        self._drawn_in: Box | None = None

    def refresh(self) -> None:
        if self._moves or self.area != self._drawn_in:
            self._drawn_in = self.area
            self.show(Group(tuple(self.picture(self.area))))


class TouchableWidget(Widget):
    """`touched` is given each touch, and the widget's size."""

    def __init__(self, touched: _Touched | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._touched = touched

    def on_touch_down(self, touch: Any) -> bool:
        if self._touched is None or is_wheel(touch) or not self.collide_point(*touch.pos):
            return super().on_touch_down(touch)
        touch.grab(self)
        self._pass_on(touch, "down")
        super().on_touch_down(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return super().on_touch_move(touch)
        self._pass_on(touch, "move")
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return super().on_touch_up(touch)
        touch.ungrab(self)
        self._pass_on(touch, "cancel" if is_cancelled(touch) else "up")
        return True

    def _pass_on(self, touch: Any, phase: Any) -> None:
        assert self._touched is not None
        x, y = (touch.x - self.x) / dp(1), (self.y + self.height - touch.y) / dp(1)
        self._touched(Touch(touch.uid, phase, x, y), *_area_of(self)[2:])


class BoardWidget(TouchableWidget):
    """Call `show` each frame."""

    def __init__(self, touched: _Touched | None = None, **options: Any) -> None:
        super().__init__(touched, **options)
        self.board: Board | None = None
        self.scene = SceneWidget()
        self._presenter: object = None
        self._laid_out = False
        self.bind(pos=self._fit, size=self._fit)

    def show(self, board: Board | None) -> None:
        self.board = board
        if self.parent is not None and not self._laid_out:
            self._laid_out = True  # Its size comes with the next frame: don't draw it all twice.
            return
        presenter = board and board.ask(lambda presenter: presenter, None)
        if presenter is not self._presenter:
            self._hold(presenter)
        if board is not None:
            scene = board.draw(*self.scene.area[2:], dp(1))
            board.ask(lambda _: self.scene.show(scene), None)

    def rebuild(self) -> None:
        if self.board is not None:
            self.board.rebuild()

    def on_touch_down(self, touch: Any) -> bool:
        if self._touched is None or self.board is None or not self.collide_point(*touch.pos):
            return False
        wheel_taken = is_wheel(touch) and self.board.spare_key(touch.button)
        return wheel_taken or super().on_touch_down(touch)

    def _hold(self, presenter: Any) -> None:
        self._presenter = presenter
        self.clear_widgets()
        self.scene = SceneWidget()
        if presenter is not None:
            frame = Widget() if presenter.keeps_inside else StencilView()
            frame.add_widget(self.scene)
            if isinstance(presenter, WidgetPresenter):
                frame.add_widget(presenter.view)
            self.add_widget(frame)
            self._fit()

    def _fit(self, *_: object) -> None:
        for frame in self.children:
            for widget in (frame, *frame.children):
                widget.pos = round(self.x), round(self.y)
                widget.size = max(1, round(self.width)), max(1, round(self.height))
