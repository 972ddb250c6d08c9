"""Three lines of words over the far end of the valley, where the flock never is."""

from collections.abc import Callable, Iterator

import attrs

from ticktape import Notice
from ticktape.games.lemmings.campaign import level_of
from ticktape.games.lemmings.describe import LOSS_WORDS
from ticktape.games.lemmings.state import CAUSES, State
from ticktape_ui import Box, Colour, Group, Node, Text, theme

_FADE_S = 0.3
_LINE = 34
_WIDEST = 520
_WARNING = theme.colour("#ffd7c2")


@attrs.define
class _Passing:
    """Words that fade when their time is up."""

    words: str = ""
    colour: Colour = theme.TEXT
    left_s: float = 0.0
    icon: str | None = None


class Captions:
    def __init__(self, explain: Callable[[Notice], str]) -> None:
        self._explain = explain
        self._title = self._refusal = self._news = _Passing()
        self._tally_from: tuple[int, ...] = ()
        self._prompt = ""

    def announce(self, before: State, state: State) -> None:
        if state.land is not before.land:
            self._title = _Passing(state.land.heading, theme.TEXT, 2.5, "flag")
        elif state.section > before.section and level_of(state.settings) is None:
            name = state.laid[state.section].replace("_", " ").capitalize()
            self._title = _Passing(f"{state.section + 1}. {name}", theme.TEXT, 2.2)
        if state.notice and state.notice is not before.notice:
            self._refusal = _Passing(self._explain(state.notice), theme.BAD, 1.6)
        if state.joined > before.joined:
            self._news = _Passing(f"+{state.joined - before.joined} joined", theme.GOOD, 1.6)
        if (state.ladders or 0) > (before.ladders or 0):
            self._news = _Passing("+1 ladder", theme.GOOD, 1.6, "ladder")
        if state.arrived > before.arrived:
            self._news = _Passing(f"{state.arrived} home", theme.GOOD, 2.5)
        elif state.losses != before.losses:
            if self._news.left_s <= 0 or self._news.colour != theme.BAD:
                self._tally_from = before.losses
            tally = zip(CAUSES, self._tally_from, state.losses, strict=True)
            words = (f"{now - was} {LOSS_WORDS[cause]}" for cause, was, now in tally if now > was)
            self._news = _Passing(", ".join(words), theme.BAD, 1.6)

    def draw(
        self, area: Box, flock: Box, elapsed_s: float, warning: str, prompt: str
    ) -> Iterator[Node]:
        """A line that would reach down to the flock is left out, and the others close up."""
        for one in (self._title, self._refusal, self._news):
            one.left_s -= elapsed_s
        if prompt and not self._prompt:  # Whatever was refused, a tap would work now.
            self._refusal = _Passing()
        self._prompt = prompt
        lines = [
            _Passing(warning, _WARNING, 1, "warning") if warning else self._title,
            self._refusal if self._refusal.left_s > 0 else _Passing(prompt, theme.ACCENT, 1),
            self._news,
        ]
        room = int((flock.y - theme.GAP) // _LINE)
        if room < len(lines):
            lines = [one for one in lines if one.words and one.left_s > 0][: max(room, 0)]
        box = Box.around((0, 0), min(_WIDEST, area.width - 2 * theme.MARGIN), _LINE)
        for row, line in enumerate(lines):
            if line.words and (opacity := min(line.left_s / _FADE_S, 1)) > 0:
                ink, plate = (
                    theme.faded(line.colour, opacity),
                    theme.faded(theme.GROUND, 0.78 * opacity),
                )
                text = Text(line.words, box, colour=ink, bold=True, icon=line.icon, plate=plate)
                yield Group((text,), area.centre[0], theme.GAP + (row + 0.5) * _LINE, key=row)
