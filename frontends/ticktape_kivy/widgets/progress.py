"""A thin bar that fills."""

from kivy.metrics import dp

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets.layout import Unstyled, backdrop
from ticktape_ui import theme

_HEIGHT = 6


class ProgressBar(Unstyled):
    def __init__(self) -> None:
        super().__init__(size_hint_y=None, height=dp(_HEIGHT))
        self.share = 0.0
        backdrop(self, theme.LINE, _HEIGHT / 2)
        with self.canvas:
            self._filled = RoundedBox(theme.ACCENT, dp(_HEIGHT / 2))
        self.bind(pos=lambda *_: self.show(self.share), size=lambda *_: self.show(self.share))

    def show(self, share: float) -> None:
        self.share = share
        self._filled.place(self.x, self.y, self.width * share, self.height)
