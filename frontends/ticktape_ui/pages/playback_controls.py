"""The viewer's buttons and its scrub bar."""

from collections.abc import Callable, Sequence
from functools import partial

from ticktape.play.playback import Playback
from ticktape.replay.format import clock_text
from ticktape_ui.pages.parts import Command

_LEAP_S = 10
_LONGEST_NUMBER = 9
_FOR_WATCHING = "start", "leap_back", "play", "leap", "moment", "end"
_FOR_INSPECTING = "moment_back", "input_back", "step_back", "reverse", "step", "input"


class PlaybackControls:
    """Places on the scrub bar are shares of its length, from 0 to 1."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.scrubbing = False
        self._marks: tuple[object, tuple[float, ...]] = None, ()
        self._fixed = dict(self._two_way_commands())

    def commands(self) -> dict[str, Command]:
        """By a name that a layout can pick them with."""
        playback = self._playback
        way = playback.backward if playback.playing else None
        play = ("Pause", "pause") if way is False else ("Play", "play")
        reverse = ("Pause", "pause") if way is True else ("Play backward", "reverse")
        backward = partial(playback.toggle, backward=True)
        skip = partial(setattr, playback, "skip_idle", not playback.skip_idle)
        return {
            "play": Command(play[0], playback.toggle, play[1], ("space",), "primary", True),
            "reverse": Command(reverse[0], backward, reverse[1], ("b",), icon_only=True),
            **self._fixed,
            "skip": Command(
                "Skip idle", skip, None, ("k",), "chosen" if playback.skip_idle else "plain"
            ),
        }

    def main_buttons(self) -> Sequence[Command]:
        return list(map(self.commands().__getitem__, _FOR_WATCHING))

    def step_buttons(self) -> Sequence[Command]:
        """For the inspector."""
        return list(map(self.commands().__getitem__, _FOR_INSPECTING))

    def legend(self) -> Sequence[tuple[Sequence[str], str]]:
        """Where there is only a line for them: pairs of keys, and a word for each pair."""
        pairs = {"Seek": ("leap_back", "leap"), "Speed": ("slower", "faster")}
        pairs |= {"Step": ("step_back", "step")}
        return [([self._fixed[one].keys[-1] for one in two], word) for word, two in pairs.items()]

    @property
    def speed(self) -> str:
        return f"{self._playback.speed:g}×"

    @property
    def times(self) -> tuple[str, str]:
        """The playhead's, and the whole length or else how much of it is known."""
        playback, timeline = self._playback, self._playback.timeline
        now, end = (
            clock_text(int(playback.seconds_at(at)), 1)
            for at in (playback.position, timeline.length)
        )
        return now, end if timeline.complete else f"{playback.indexed_share:.0%}"

    @property
    def playhead(self) -> float:
        return self._playback.target / self._length

    @property
    def marks(self) -> tuple[float, ...]:
        known = len(self._playback.timeline.moments), self._length
        if known != self._marks[0]:
            self._marks = known, tuple(mark / self._length for mark in self._playback.marks())
        return self._marks[1]

    @property
    def reports(self) -> tuple[float, ...]:
        """Those of the marks at which a bug was reported, or the game crashed."""
        return tuple(min(1, at / self._length) for at, _ in self._playback.log.remarks)

    def scrub(self, share: float, snap: float = 0) -> None:
        """Go there, or to a mark that is within `snap` of it."""
        nearest = min(self.marks, key=lambda mark: abs(mark - share), default=share)
        self._playback.seek(
            round((nearest if abs(nearest - share) < snap else share) * self._length)
        )

    def go_to(self, text: str) -> str | None:
        """A typed position or time. Returns a complaint, if there is one."""
        playback, parts = self._playback, text.strip().removeprefix("#").split(":")
        if not all(part.isdecimal() and len(part) <= _LONGEST_NUMBER for part in parts):
            return "That is neither a position nor a time."
        position = sum(int(part) * 60**power for power, part in enumerate(reversed(parts)))
        if len(parts) > 1:
            position = playback.log.position_at(position * playback.timeline.game.ticks_per_s)
        if position > playback.timeline.length:
            return f"The last position is {playback.timeline.length}."
        playback.stop_at(position)
        return None

    @property
    def _length(self) -> int:
        return max(1, self._playback.timeline.length)

    def _two_way_commands(self) -> list[tuple[str, Command]]:
        def leap(way: int) -> None:
            playback.leap(way * _LEAP_S)

        def to_an_end(way: int) -> None:
            playback.seek(way * playback.timeline.length)

        playback = self._playback
        # Each has a key that every keyboard layout has without a modifier.
        table: list[tuple[str, str, str | None, Callable[[int], None], int, tuple[str, ...]]] = [
            ("step_back", "Back a tick", "step_back", playback.step_tick, -1, ("left",)),
            ("step", "On a tick", "step", playback.step_tick, 1, ("right",)),
            ("input_back", "Previous input", "input_back", playback.step_input, -1, ("j", ",")),
            ("input", "Next input", "input", playback.step_input, 1, ("l", ".")),
            (
                "moment_back",
                "Previous moment",
                "moment_back",
                playback.jump_to_moment,
                -1,
                ("m", "["),
            ),
            ("moment", "Next moment", "moment", playback.jump_to_moment, 1, ("n", "]")),
            ("slower", "Slower", "minus", playback.change_speed, -1, ("down",)),
            ("faster", "Faster", "plus", playback.change_speed, 1, ("up",)),
            ("leap_back", f"Back {_LEAP_S} seconds", "rewind", leap, -1, ("pageup", "<")),
            ("leap", f"On {_LEAP_S} seconds", "forward", leap, 1, ("pagedown", ">")),
            ("start", "The start", "start", to_an_end, -1, ("home",)),
            ("end", "The end", "end", to_an_end, 1, ("end",)),
        ]
        once = (playback.change_speed, playback.jump_to_moment)
        return [
            (name, Command(label, partial(move, way), icon, keys, "plain", True, move not in once))
            for name, label, icon, move, way, keys in table
        ]
