"""Over the board: the player's keys and touches as they happen, and what happens in the game."""

from bisect import bisect_right

from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.metrics import dp
from kivy.uix.relativelayout import RelativeLayout

from ticktape.play.inspection import input_label
from ticktape.play.playback import Playback
from ticktape.replay.format import Note
from ticktape_ui import theme
from ticktape_kivy.drawing.textures import disc_texture
from ticktape_kivy.widgets import Icon, Row, Text
from ticktape_kivy.widgets.layout import backdrop

_SHOWN_S = 1.2
_CAPTION_S = 2.5
_TOUCH_S = 0.5
_MOST_CHIPS = 4
_MOST_RIPPLES = 6
_CHIP_LENGTH = 22
_CAPTION_LENGTH = 400
_ARROWS = {"left": "back", "right": "next", "up": "up", "down": "down"}


class Overlay(RelativeLayout):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.labels: list[str] = []
        self.touches: list[tuple[int, int, float]] = []
        self._touch_notes = [
            (at, note.details["x"], note.details["y"])
            for at, note in playback.log.notes
            if note.kind == "touch" and all(type(note.details.get(axis)) is int for axis in "xy")
        ]
        self._remarks = [(at, text) for at, note in playback.log.notes if (text := _remark(note))]
        self._chips = Row(tall=32, fit=True, gap=4, pos=(dp(theme.GAP), dp(theme.GAP)))
        self.caption = Text("", halign="center", padding=(dp(14), dp(8)), size_hint_x=None)
        self.caption.pos_hint = {"center_x": 0.5, "top": 0.985}
        self.caption.opacity = 0
        backdrop(self.caption, theme.faded(theme.WELL, 0.9), theme.RADIUS)
        self._ripples = InstructionGroup()
        self.canvas.add(self._ripples)
        self.add_widget(self._chips)
        self.add_widget(self.caption)

    def follow(self, *, with_inputs: bool = True) -> None:
        self._show_inputs(with_inputs)
        self._show_touches()
        caption = self._caption_text()[:_CAPTION_LENGTH]
        self.caption.say(caption)
        self.caption.opacity = 1 if caption else 0
        self.caption.width = min(self.width - dp(32), dp(40 + 9 * len(caption)), dp(640))

    def _age_s(self, position: int) -> float:
        return self._playback.seconds_at(self._playback.position) - self._playback.seconds_at(
            position
        )

    def _show_inputs(self, wanted: bool) -> None:
        recent = self._playback.recent_inputs(_SHOWN_S)[-2 * _MOST_CHIPS :] if wanted else ()
        by_kind: dict[str, str] = {}  # A stream of one event, such as a tilt, takes one chip.
        for label in filter(None, (input_label(self._playback.log.event_at(at)) for at in recent)):
            kind = label.partition(" ")[0]
            by_kind.pop(kind, None)
            by_kind[kind] = label
        labels = list(by_kind.values())[-_MOST_CHIPS:]
        if labels != self.labels:
            self.labels = labels
            self._chips.hold(*map(_chip, labels))

    def _show_touches(self) -> None:
        end = bisect_right(self._touch_notes, self._playback.position, key=lambda touch: touch[0])
        latest = self._touch_notes[max(0, end - _MOST_RIPPLES) : end]
        aged = [(x, y, self._age_s(at) / _TOUCH_S) for at, x, y in latest]
        touches = [touch for touch in aged if touch[2] < 1]
        if not touches and not self.touches:
            return
        self.touches = touches
        self._ripples.clear()
        for x, y, age in touches:
            radius = dp(18 + 14 * age)
            across, down = (min(max(share, 0), 100) / 100 for share in (x, y))
            corner = across * self.width - radius, (1 - down) * self.height - radius
            self._ripples.add(Color(*theme.faded(theme.ACCENT, 0.65 * (1 - age))))
            self._ripples.add(Rectangle(texture=disc_texture(), pos=corner, size=(2 * radius,) * 2))

    def _caption_text(self) -> str:
        playback, timeline = self._playback, self._playback.timeline
        if playback.waiting:
            return f"Winding the tape… {playback.position / max(1, playback.target):.0%}"
        if timeline.breakdown and playback.position == timeline.length:
            error = timeline.breakdown.error
            return f"The next event makes the game raise {type(error).__name__}: {error}"
        said = [remark for remark in self._remarks if remark[0] <= playback.position][-1:]
        index = bisect_right(timeline.moments, playback.position, key=lambda m: m.position)
        said += [(m.position, m.label) for m in timeline.moments[max(0, index - 1) : index]]
        fresh = (text for at, text in said if self._age_s(at) < _CAPTION_S)
        return next(fresh, "")


def _remark(note: Note) -> str:
    if note.kind == "report":
        return f"Bug report: {note.details.get('text', '')}"
    return f"Crash: {note.details.get('error', '')}" if note.kind == "crash" else ""


def _chip(label: str) -> Row:
    text = label if len(label) <= _CHIP_LENGTH else f"{label[: _CHIP_LENGTH - 1]}…"
    ink = theme.ACCENT  # As the touches are, so that it is not taken for a button.
    face = (
        Icon(_ARROWS[label], 20, ink)
        if label in _ARROWS
        else Text(text, theme.SMALL, ink, fit=True)
    )
    chip = Row(face, tall=32, fit=True, padding=(dp(10), 0))
    backdrop(chip, theme.faded(theme.WELL, 0.9), 16)
    return chip
