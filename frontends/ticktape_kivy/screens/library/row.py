"""One replay in the list."""

import re

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape.play.catalogue import Listing
from ticktape_ui import theme
from ticktape_kivy.widgets import Column, Icon, Row, Text
from ticktape_kivy.widgets.layout import backdrop

HEIGHT = 84
_PICTURE = 96, 72
_AS_SAVED = re.compile(r"(.+) \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d( \(\d+\))?")
_RESULT_INK = {"Won": theme.GOOD, "Damaged": theme.BAD, "Unfinished": theme.ACCENT}


class ReplayRow(Row):
    def __init__(self, listing: Listing) -> None:
        facts = listing.facts
        self.listing = listing
        self.texture: Texture | None = None
        size = [dp(side) for side in _PICTURE]
        self._frame = Icon("warning", 32, theme.BAD) if facts.damage else Widget()
        self._frame.size_hint, self._frame.size = (None, None), size
        backdrop(self._frame, theme.WELL, 4)
        with self._frame.canvas:
            self._shade = Color(1, 1, 1, 0)
            self._picture = Rectangle(size=size)
        self._frame.bind(pos=lambda _, place: setattr(self._picture, "pos", place))
        title, about = _wording(listing)
        words = Column(
            _line(title, theme.BODY + 1, theme.TEXT, bold=True),
            _line(about, theme.SMALL + 1, theme.BAD if facts.damage else theme.MUTED),
            gap=0,
        )
        ink = _RESULT_INK.get(listing.result, theme.MUTED)
        score = "" if facts.damage else f"{facts.score:,}"
        result = Column(
            _line(score, theme.HEADING, theme.TEXT, bold=True, halign="right"),
            _line(listing.result, theme.SMALL + 1, ink, halign="right"),
            gap=0,
            size_hint_x=None,
            width=dp(96),
        )
        padding = dp(6), 0, dp(theme.MARGIN), 0
        super().__init__(self._frame, words, result, tall=HEIGHT, gap=theme.MARGIN, padding=padding)

    def show_picture(self, texture: Texture | None) -> None:
        if texture is not self.texture:
            self.texture = self._picture.texture = texture
            self._shade.a = 1 if texture else 0


def _wording(listing: Listing) -> tuple[str, str]:
    """The name that a game is saved under would only repeat what is said beside it."""
    facts = listing.facts
    kind = list(dict.fromkeys(filter(None, (facts.game_title, facts.mode_title))))
    details = list(filter(None, (listing.date, listing.length, *listing.tags)))
    saved = _AS_SAVED.fullmatch(listing.title)
    if saved and saved[1] == facts.game_title and not facts.damage:
        return " · ".join(kind), "  ·  ".join(details)
    return listing.title, facts.damage or "  ·  ".join(kind + details)


def _line(
    text: str, points: float, ink: theme.Colour, *, bold: bool = False, halign: str = "left"
) -> Text:
    return Text(
        text,
        points,
        ink,
        single_line=True,
        bold=bold,
        halign=halign,
        size_hint_y=None,
        height=dp(26),
    )
