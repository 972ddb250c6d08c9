"""Keeps widgets in step with a page's parts, so that the focus and a half-made gesture survive."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from kivy.uix.widget import Widget

from ticktape_kivy.widgets import Column, Row
from ticktape_ui import Colour, theme
from ticktape_ui.pages.parts import Part, Tone

PartT = TypeVar("PartT")

INKS: dict[Tone, Colour] = {
    "plain": theme.TEXT,
    "muted": theme.MUTED,
    "accent": theme.ACCENT,
    "good": theme.GOOD,
    "bad": theme.BAD,
}


class PartView(Generic[PartT]):
    """`part` is the latest. `beside` says that it is in a row, among others."""

    widget: Widget

    def __init__(self, part: PartT, maker: "Maker", beside: bool) -> None:
        self.part, self.maker, self.beside = part, maker, beside
        self.widget = self.build(part)
        self.update(part)

    @staticmethod
    def shape(part: Any) -> Hashable:
        """What `update` cannot change: when this does, the widget is made anew."""
        return None

    def build(self, part: PartT) -> Widget:
        raise NotImplementedError

    def update(self, part: PartT) -> None:
        """The part looks different."""

    def show(self, part: PartT) -> None:
        old, self.part = self.part, part
        if old is not part and old != part:
            self.update(part)


Maker = Callable[[Part], type[PartView[Any]]]


class PartsIn:
    """The parts in one Row or Column. With `stretched`, a row's buttons share its width."""

    def __init__(self, holder: Row | Column, maker: Maker, *, stretched: bool = False) -> None:
        self.holder, self._maker = holder, maker
        self._beside = isinstance(holder, Row) and not stretched
        self._views: dict[object, PartView[Any]] = {}

    @property
    def views(self) -> list[PartView[Any]]:
        return list(self._views.values())

    def show(self, parts: Sequence[Part]) -> None:
        known, counts = self._views, dict[object, int]()
        self._views = {}
        for part in parts:
            kind = self._maker(part)
            shape = kind, kind.shape(part)
            counts[shape] = count = counts.get(shape, 0) + 1
            view = known.get((shape, count)) or kind(part, self._maker, self._beside)
            view.show(part)
            self._views[shape, count] = view
        if list(known) != list(self._views):
            self.holder.hold(*(view.widget for view in self._views.values()))
