"""With a replay: the player's keys and touches as they happen, and what happens in the game."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ticktape.engine import sender_of
from ticktape.play.inspection import input_label
from ticktape.play.playback import Playback
from ticktape.replay.format import Note
from ticktape_ui import theme
from ticktape_ui.pages.faults import error_text
from ticktape_ui.scene.art import DISC
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Image, Node, Rect, Text

_INPUT_S, _CAPTION_S, _TOUCH_S = 1.2, 2.5, 0.5
_MOST_INPUTS, _MOST_TOUCHES = 4, 6
_LONGEST_INPUT, _LONGEST_CAPTION = 22, 400
_TOUCHES_WITHIN = 200  # Positions: more than half a second of any game.
_ARROWS = {"left": "back", "right": "next", "up": "up", "down": "down"}
_PLATE = theme.faded(theme.WELL, 0.9)
_CHIP_GAP, _CAPTION_LETTER = 4, 8
_SEATS_HEIGHT = 2 * theme.TOUCH + theme.GAP  # One seat sees the others in a row or two at the top.


class Commentary:
    """`touches` are in hundredths of the board, each with the share of its time that is up."""

    def __init__(self, playback: Playback, names: Sequence[str]) -> None:
        self._playback, self._names = playback, dict(enumerate(names))
        self._remarks = [(at, _remark(note)) for at, note in playback.log.remarks]
        self.inputs: list[str] = []
        self.touches: list[tuple[int, int, float]] = []
        self.caption = ""
        self._seat: int | None = None

    def follow(self, seat: int | None) -> None:
        """One seat's view has only that seat's inputs, and no touches: they could be anyone's."""
        self._seat, self.inputs = seat, self._inputs(seat)
        self.touches = self._touches() if seat is None else []
        self.caption = self._caption()[:_LONGEST_CAPTION]

    def draw(self, area: Box) -> Iterator[Node]:
        """`area` is the board's, and the strip below it. Only a long caption covers the board."""
        strip, board = area.cut_bottom(theme.INPUTS_STRIP)
        for x, y, age in self.touches:
            across, down = (min(max(share, 0), 100) / 100 for share in (x, y))
            ripple = Box.around((across * board.width, down * board.height), 36 + 28 * age)
            yield Image(DISC, ripple, theme.faded(theme.ACCENT, 0.65 * (1 - age)), resolution=64)
        line = Box(theme.GAP, strip.y + 4, strip.width - 2 * theme.GAP, strip.height - 4)
        length = _CAPTION_LETTER * len(self.caption)
        if length > line.width:
            width = min(area.width - 2 * theme.MARGIN, 640)
            lines = 1 + int(length / max(1, width - 26))
            top = theme.MARGIN + (0 if self._seat is None else _SEATS_HEIGHT)
            box = Box(area.centre[0] - width / 2, top, width, 20 * lines)
            yield Text(self.caption, box, wrap=True, plate=_PLATE)
        elif self.caption:
            box, line = line.cut_right(length, theme.GAP)
            yield Text(self.caption, box, align="right")
        yield from _chips(self.inputs, line)

    def _age_s(self, position: int) -> float:
        playback = self._playback
        return playback.seconds_at(playback.position) - playback.seconds_at(position)

    def _inputs(self, seat: int | None) -> list[str]:
        recent = self._playback.recent_inputs(_INPUT_S)[-2 * _MOST_INPUTS :]
        events = map(self._playback.log.event_at, recent)
        seen = (event for event in events if seat is None or sender_of(event) == seat)
        by_kind: dict[str, str] = {}  # A stream of one event, such as a tilt, takes one place.
        for label, sender in ((input_label(event), sender_of(event)) for event in seen):
            if not label:
                continue
            kind = label.partition(" ")[0]
            by_kind.pop(kind, None)
            label = kind if "[[" in label else label  # A table is spelt for files, not people.
            if seat is None and sender in self._names:
                label = f"{self._names[sender]}: {label}"
            fits = len(label) <= _LONGEST_INPUT
            by_kind[kind] = label if fits else f"{label[: _LONGEST_INPUT - 1]}…"
        return list(by_kind.values())[-_MOST_INPUTS:]

    def _touches(self) -> list[tuple[int, int, float]]:
        position = self._playback.position
        notes = self._playback.log.notes_between(max(0, position - _TOUCHES_WITHIN), position)
        aged = [
            (note.details["x"], note.details["y"], self._age_s(at) / _TOUCH_S)
            for at, note in list(notes)[-_MOST_TOUCHES:]
            if note.kind == "touch" and all(type(note.details.get(axis)) is int for axis in "xy")
        ]
        return [touch for touch in aged if touch[2] < 1]

    def _caption(self) -> str:
        playback, timeline = self._playback, self._playback.timeline
        if playback.waiting:
            return f"Winding the tape… {playback.position / max(1, playback.target):.0%}"
        if timeline.breakdown and playback.position == timeline.length:
            return f"The next event makes the game raise {error_text(timeline.breakdown.error)}"
        said = [remark for remark in self._remarks if remark[0] <= playback.position][-1:]
        index = bisect_right(timeline.moments, playback.position, key=lambda m: m.position)
        said += [(m.position, m.label) for m in timeline.moments[max(0, index - 1) : index]]
        return next((text for at, text in said if self._age_s(at) < _CAPTION_S), "")


def _chips(labels: Sequence[str], line: Box) -> Iterator[Node]:
    """The latest, as many as fit."""
    widths = [(label, 40 if label in _ARROWS else 20 + 7 * len(label)) for label in labels]
    while widths and sum(width + _CHIP_GAP for _, width in widths) > line.width:
        del widths[0]
    left = line.x
    for label, width in widths:
        chip, arrow = line._replace(x=left, width=width), _ARROWS.get(label)
        left = chip.right + _CHIP_GAP
        yield Rect(chip, _PLATE, chip.height / 2)
        # In the colour of the touches, so that it is not taken for a button.
        size = theme.SMALL + bool(arrow)
        yield Text("" if arrow else label, chip.inset(2), size, theme.ACCENT, icon=arrow)


def _remark(note: Note) -> str:
    if note.kind == "report":
        return f"Bug report: {note.details.get('text', '')}"
    where = " in the view" if note.details.get("in") == "view" else ""
    return f"Crash{where}: {note.details.get('error', '')}"
