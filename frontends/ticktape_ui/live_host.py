"""The host of a presenter that is being played: its inputs go to a match."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ticktape.engine import Event
from ticktape.play.background import Job
from ticktape.play.playable import Playable
from ticktape.play.preferences import Preferences
from ticktape_ui.host import Host, Role
from ticktape_ui.scene.touch import Touch
from ticktape_ui.sound.speaker import Speaker

_DRAG_NOTE_EVERY_S = 0.25
_FLICK_S = 0.35

Answer = Callable[[Sequence[Event]], None]


class TiltSensor(Protocol):
    def read(self, now_s: float, sensitivity: int) -> tuple[int, int] | None:
        """-100 to 100 from the pose of the first reading, with y forward."""

    def rest(self) -> None:
        """Turn it off. The next reading is the neutral pose."""


class LiveHost(Host):
    def __init__(
        self,
        match: Playable,
        preferences: Preferences,
        speaker: Speaker | None = None,
        sensor: TiltSensor | None = None,
    ) -> None:
        super().__init__(match.header, Role.PLAY, preferences, speaker)
        self.seat = match.seat
        people = sum(not seat.bot for seat in match.game.seats(match.state))
        self.shared_device, self.in_room = match.whole and people > 1, not match.whole
        self.restart_wanted = self.has_sent = False
        self.match, self._sensor = match, sensor
        self._hints: list[tuple[Job[Sequence[Event]], Answer]] = []
        self._now_s = self._drag_noted_s = 0.0
        self._landed_s: dict[int, float] = {}
        self._dragged_to: tuple[int, int] | None = None

    def send(self, event: Event) -> None:
        self._note_drag()
        self.has_sent = True
        self.match.send(event)

    def press(self, action: str) -> None:
        self._note_drag()
        self.match.press(action)

    def release(self, action: str) -> None:
        self.match.release(action)

    def hint(self, answer: Answer) -> None:
        if self.match.running:
            self._hints.append((self.match.hint(), answer))

    def restart(self) -> None:
        self.restart_wanted = True  # Not now: the presenter is in the middle of a call.

    def tilt(self) -> tuple[int, int] | None:
        if self._sensor is None or not self._wants_tilt():
            return None
        return self._sensor.read(self._now_s, self.preferences.tilt_sensitivity)

    def rest(self) -> None:
        """Turn the sensor off. When play goes on, the pose of that moment is the neutral one."""
        if self._sensor is not None:
            self._sensor.rest()

    def note_touch(self, touch: Touch, width: float, height: float) -> None:
        """Note where a finger is, in hundredths of the board from its top left.

        To keep logs small, a tap or a flick is noted only where it begins, and a drag only where
        it causes an input and where it ends.
        """
        x, y = round(100 * touch.x / max(1, width)), round(100 * touch.y / max(1, height))
        lasting = self._now_s - self._landed_s.setdefault(touch.finger, self._now_s) >= _FLICK_S
        self._dragged_to = (x, y) if touch.phase == "move" and lasting else None
        if touch.phase == "down" or (touch.phase == "up" and lasting):
            self.match.note("touch", phase=touch.phase, x=x, y=y)
        if touch.phase in ("up", "cancel"):
            del self._landed_s[touch.finger]

    def poll(self, elapsed_s: float) -> None:
        """Call this each frame."""
        self._now_s += elapsed_s
        if not self._wants_tilt():
            self.rest()
        for asked in [asked for asked in self._hints if asked[0].done and not self.match.paused]:
            self._hints.remove(asked)
            job, answer = asked
            if job.error is not None:
                self.match.fail(job.error)
            elif self.match.running and self.seat == self.match.seat:
                answer(job.result())
        self.seat = self.match.seat

    def _wants_tilt(self) -> bool:
        return self.preferences.tilt and self.match.running

    def _note_drag(self) -> None:
        if self._dragged_to and self._now_s - self._drag_noted_s >= _DRAG_NOTE_EVERY_S:
            self.match.note("touch", phase="move", x=self._dragged_to[0], y=self._dragged_to[1])
            self._dragged_to, self._drag_noted_s = None, self._now_s
