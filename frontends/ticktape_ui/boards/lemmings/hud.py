"""What is drawn flat over the valley: captions, a prompt, the stick and the lava's warning."""

from collections.abc import Iterator

from ticktape.games.lemmings.describe import LOSS_WORDS
from ticktape.games.lemmings.state import CAUSES, State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import DISC, Art, Box, Colour, Frame, Group, Image, Node, Point, Text, theme
from ticktape_ui.boards.lemmings.gestures import Stick

_WARNING_GAP = 16 * METRE
_HEAT = theme.colour("#ff4a12")
_FADE_S = 0.3
_LINE = 40
_WIDEST = 440


class Pill:
    """A line of text on a dark plate, which fades when its time is up."""

    def __init__(self, size: float, colour: Colour) -> None:
        self._size, self._colour = size, colour
        self._words, self.left_s = "", 0.0

    def say(self, words: str, seconds: float) -> None:
        self._words, self.left_s = words, seconds

    def draw(self, x: float, y: float, frame: Frame[State]) -> Iterator[Node]:
        self.left_s -= frame.elapsed_s
        if (opacity := min(self.left_s / _FADE_S, 1)) > 0:
            box = Box.around((0, 0), min(_WIDEST, frame.area.width - 2 * theme.GAP), _LINE)
            ink, plate = (
                theme.faded(self._colour, opacity),
                theme.faded(theme.GROUND, 0.78 * opacity),
            )
            text = Text(self._words, box, self._size, ink, bold=True, plate=plate)
            x = min(max(x, box.right), frame.area.width - box.right)
            yield Group((text,), x, y, key=id(self))


class Hud:
    def __init__(self) -> None:
        self._title = Pill(theme.HEADING, theme.TEXT)
        self._gains = Pill(theme.BODY, theme.GOOD)
        self._losses = Pill(theme.BODY, theme.BAD)
        self.prompt = Pill(theme.BODY, theme.ACCENT)
        self._tally_from: tuple[int, ...] = ()

    def announce(self, before: State, state: State) -> None:
        if state.section > before.section:
            name = state.laid[state.section].replace("_", " ").capitalize()
            earned = f"  +{state.score - before.score:,}" if state.score > before.score else ""
            self._title.say(f"{state.section + 1}. {name}{earned}", 2.2)
        if state.joined > before.joined:
            self._gains.say(f"+{state.joined - before.joined} joined", 1.6)
        if state.arrived > before.arrived:
            self._gains.say(f"{state.arrived} home", 2.5)
        if state.losses != before.losses:
            if self._losses.left_s <= 0:
                self._tally_from = before.losses
            tally = zip(CAUSES, self._tally_from, state.losses, strict=True)
            words = (f"{now - was} {LOSS_WORDS[cause]}" for cause, was, now in tally if now > was)
            self._losses.say(", ".join(words), 1.6)

    def draw(
        self, frame: Frame[State], flock_at: Point, stick: Stick, pad: Point | None
    ) -> Iterator[Node]:
        """`pad` is where the stick rests, if it is always in sight."""
        state, area = frame.state, frame.area
        if state.lava_gap < _WARNING_GAP and not state.finished:
            heat = theme.faded(_HEAT, 0.6 * (1 - state.lava_gap / _WARNING_GAP))
            yield Image(Art(_rising_glow), area.cut_bottom(0.22 * area.height)[0], heat, 32)
        if stick.finger is not None:
            yield _stick(stick.centre, stick.knob, stick.radius, 0.35, 0.85)
        elif pad:
            yield _stick(pad, pad, stick.radius, 0.25, 0.5)
        middle, y = area.centre[0], min(max(flock_at[1], 140), area.height - 100)
        yield from self._title.draw(middle, _LINE, frame)
        yield from self._losses.draw(flock_at[0], y, frame)
        yield from self._gains.draw(flock_at[0], y - _LINE * (self._losses.left_s > 0), frame)
        over_pad = pad and pad[0] + stick.radius > middle - _WIDEST / 3
        floor = pad[1] - stick.radius if pad and over_pad else area.bottom
        yield from self.prompt.draw(middle, floor - 36, frame)


def _stick(centre: Point, knob: Point, radius: float, *opacities: float) -> Group:
    rim = Image(DISC, Box.around(centre, 2 * radius), theme.faded(theme.GROUND, opacities[0]))
    top = Image(DISC, Box.around(knob, theme.TOUCH), theme.faded(theme.TEXT, opacities[1]))
    return Group((rim, top))


def _rising_glow(width: int, height: int) -> bytes:
    return b"".join(bytes([round(255 * (y / (height - 1)) ** 2)]) * width for y in range(height))
