"""The scrub bar: the playhead, how far indexing has got, and the game's moments."""

from typing import Any

from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.metrics import dp

from ticktape.play.playback import Playback
from ticktape_ui import theme
from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets import Slider

_SNAP = 6
_MARK_SPACING = 3


class ScrubBar(Slider):
    def __init__(self, playback: Playback) -> None:
        super().__init__(0, self._scrub)
        self._playback = playback
        self._marks: list[int] = []
        self._drawn: tuple[int, float] = (-1, -1)
        self._unindexed = RoundedBox(theme.faded(theme.GROUND, 0.7), 1)
        self._ticks = InstructionGroup()
        self.canvas.add(self._unindexed.instructions)
        self.canvas.add(self._ticks)

    def follow(self) -> None:
        playback = self._playback
        if not self.dragging:
            self.show(playback.target / self._length)
        progress = len(playback.timeline.moments), round(playback.indexed_share, 2)
        if progress != self._drawn:
            self._drawn, self._marks = progress, playback.marks()
            self.redraw()

    def redraw(self, *_: Any) -> None:
        super().redraw()
        middle, indexed = self.y + self.height / 2, self.x_of(self._playback.indexed_share)
        self._unindexed.place(indexed, middle - dp(3), self.x_of(1) - indexed, dp(6))
        self._ticks.clear()
        self._ticks.add(Color(*theme.GOOD))
        spacing = dp(_MARK_SPACING)
        for slot in {round(self.x_of(mark / self._length) / spacing) for mark in self._marks}:
            place = round(slot * spacing - dp(1)), round(middle + dp(7))
            self._ticks.add(Rectangle(pos=place, size=(dp(2), dp(9))))

    @property
    def _length(self) -> int:
        return max(1, self._playback.timeline.length)

    def _scrub(self, share: float) -> None:
        position = round(share * self._length)
        nearest = min(self._marks, key=lambda mark: abs(mark - position), default=position)
        close = abs(self.x_of(nearest / self._length) - self.x_of(share)) < dp(_SNAP) / 2
        self._playback.seek(nearest if close else position)
