"""What is drawn flat over the scene: captions, a prompt, the stick and the lava's warning."""

from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.metrics import dp

from ticktape.games.lemmings.report import LOSS_WORDS
from ticktape.games.lemmings.state import CAUSES, State
from ticktape.games.lemmings.units import METRE
from ticktape_kivy import art, theme
from ticktape_ui.boards.lemmings.gestures import Pixel, Stick
from ticktape_kivy.widgets.text import text_texture

_WARNING_GAP = 16 * METRE
_HEAT = theme.colour("#ff4a12")
_FADE_S = 0.3


class Pill:
    """A line of text on a dark lozenge, which fades when its time is up."""

    def __init__(self, group: InstructionGroup, points: float, tint: theme.Colour) -> None:
        self.text, self._points, self._left_s = "", points, 0.0
        self._box = art.RoundedBox(theme.faded(theme.GROUND, 0), dp(points))
        self._tint, self._words = Color(*theme.faded(tint, 0)), Rectangle(size=(0, 0))
        for instruction in (self._box.instructions, self._tint, self._words):
            group.add(instruction)

    def say(self, text: str, seconds: float) -> None:
        self._left_s = seconds
        if text != self.text:
            self.text = text
            self._words.texture = text_texture(text, dp(self._points), bold=True)

    @property
    def showing(self) -> bool:
        return self._left_s > 0

    def show(self, middle: Pixel, elapsed_s: float) -> None:
        if not self.showing and not self._tint.a:
            return
        self._left_s -= elapsed_s
        opacity = min(max(self._left_s / _FADE_S, 0), 1)
        self._tint.a, self._box.tint.a = opacity, 0.78 * opacity
        (width, height), pad = self._words.texture.size, dp(self._points) * 0.4
        x, y = round(middle[0] - width / 2), round(middle[1] - height / 2)
        self._words.pos, self._words.size = (x, y), (width, height)
        self._box.place(x - 2 * pad, y - pad, width + 4 * pad, height + 2 * pad)


class Hud:
    def __init__(self) -> None:
        self.group = InstructionGroup()
        fade = art.mask_texture(1, 32, bytes(round(255 * (1 - n / 31) ** 2) for n in range(32)))
        self._heat, self._glow = self._shape(_HEAT, fade)
        self._rim_tint, self._rim = self._shape(theme.GROUND, art.disc_texture(256))
        self._knob_tint, self._knob = self._shape(theme.TEXT, art.disc_texture(128))
        self.title = Pill(self.group, theme.HEADING, theme.TEXT)
        self.gains = Pill(self.group, theme.BODY, theme.GOOD)
        self.losses = Pill(self.group, theme.BODY, theme.BAD)
        self.prompt = Pill(self.group, theme.BODY, theme.ACCENT)
        self._tally_from: tuple[int, ...] = ()

    def _shape(self, tint: theme.Colour, texture: object) -> tuple[Color, Rectangle]:
        pair = Color(*theme.faded(tint, 0)), Rectangle(texture=texture, size=(0, 0))
        for instruction in pair:
            self.group.add(instruction)
        return pair

    def announce(self, before: State, state: State) -> None:
        if state.section > before.section:
            name = state.laid[state.section].replace("_", " ").capitalize()
            earned = f"  +{state.score - before.score:,}" if state.score > before.score else ""
            self.title.say(f"{state.section + 1}. {name}{earned}", 2.2)
        if state.joined > before.joined:
            self.gains.say(f"+{state.joined - before.joined} joined", 1.6)
        if state.arrived > before.arrived:
            self.gains.say(f"{state.arrived} home", 2.5)
        if state.losses != before.losses:
            if not self.losses.showing:
                self._tally_from = before.losses
            tally = zip(CAUSES, self._tally_from, state.losses, strict=True)
            words = (f"{now - was} {LOSS_WORDS[cause]}" for cause, was, now in tally if now > was)
            self.losses.say(", ".join(words), 1.6)

    def show(self, state: State, size: Pixel, flock_at: Pixel, elapsed_s: float) -> None:
        width, height = size
        self._heat.a = 0.6 * max(0, 1 - state.lava_gap / _WARNING_GAP) * (not state.finished)
        self._glow.size = width, height * 0.22 * bool(self._heat.a)
        x = min(max(flock_at[0], dp(120)), width - dp(120))
        y = min(max(flock_at[1], dp(100)), height - dp(140))
        self.title.show((width / 2, height - dp(40)), elapsed_s)
        self.losses.show((x, y), elapsed_s)
        self.gains.show((x, y + dp(40) * self.losses.showing), elapsed_s)
        self.prompt.show((width / 2, dp(36)), elapsed_s)

    def show_stick(self, stick: Stick, resting_at: Pixel | None) -> None:
        held = stick.finger is not None
        centre, knob = (stick.centre, stick.knob) if held else (resting_at, resting_at)
        self._rim_tint.a, self._knob_tint.a = (0.35, 0.85) if held else (0.25, 0.5)
        for disc, at, radius in ((self._rim, centre, stick.radius), (self._knob, knob, dp(24))):
            disc.size = (2 * radius, 2 * radius) if at else (0, 0)
            disc.pos = (at[0] - radius, at[1] - radius) if at else (0, 0)
