"""A playhead on a timeline: what every front end's viewer does with its buttons."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from time import perf_counter

from ticktape.engine import GameState
from ticktape.replay.timeline import Timeline

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
_INPUTS_PER_S = 2  # The pace of a typed log that has no ticks.
_RUN_UP_S = 2
_IDLE_S = 3
_IDLE_MARGIN_S = 1
_INDEX_SHARE = 0.4
_LONGEST_STEP_S = 0.25
_INDEX_BUDGET_S = (0.004, 0.012)


class Playback:
    """Call `advance` each frame. It indexes a little each time, and never outruns the index.

    `target` is where the user wants to be; `position` trails it until indexing has got there.
    """

    def __init__(self, timeline: Timeline, at: int | None = None) -> None:
        self.timeline, self.log = timeline, timeline.log
        self.playing = at is None
        self.backward = False
        self.speed: float = 1
        self.skip_idle = False
        self.position = 0
        self.target = at or 0
        self.jumped = True
        """Whether this frame's state is anything but a short step forward from the last one's."""
        self._sought, self._overran = True, False
        self._timed = self.log.ticks_at(self.log.length) > 0
        self._beats_per_s = timeline.game.ticks_per_s if self._timed else _INPUTS_PER_S
        self._playhead = float(self._beat_of(self.target))

    @property
    def state(self) -> GameState:
        return self.timeline.state_at(self.position)

    @property
    def previous(self) -> GameState:
        """The state just before the last tick, from which a view draws `blend` of the way."""
        ticks = self.log.ticks_at(self.position)
        if not (self.playing and ticks):
            return self.state
        return self.timeline.state_at(self.log.position_at(ticks - 1))

    @property
    def blend(self) -> float:
        return self._playhead % 1 if self.playing and not self.waiting else 1.0

    @property
    def waiting(self) -> bool:
        return self.position != self.target

    @property
    def indexed_share(self) -> float:
        return self.timeline.indexed / self.timeline.length if self.timeline.length else 1.0

    def advance(self, elapsed_s: float, *, patient: bool = False) -> None:
        """A `patient` caller, such as an export, waits for as much folding as the step needs."""
        least_s, most_s = _INDEX_BUDGET_S
        if patient:
            beats = elapsed_s * self.speed * self._beats_per_s
            self.timeline.index(until=self._position_of(int(self._playhead + beats) + 1))
        else:
            elapsed_s = min(elapsed_s, _LONGEST_STEP_S)
            budget_s = min(max(elapsed_s * _INDEX_SHARE, least_s), most_s)
            if self._index(most_s if self.waiting else budget_s):
                return
        self.target = min(self.target, self.timeline.length)
        if self.playing and not self.waiting:
            self._run(elapsed_s)
        reached = min(self.target, self.timeline.indexed)
        self.jumped = self._sought or reached < self.position
        self.position = reached
        self._sought = self._sought and self.waiting

    def _index(self, budget_s: float) -> bool:
        """True if a slow event, such as a new level, has used up this frame. The next draws it."""
        began = perf_counter()
        if not self._overran:
            self.timeline.index(budget_s)
        is_short = self.timeline.indexed < self.target <= self.timeline.length
        self._overran = is_short and not self._overran and perf_counter() - began > 1.5 * budget_s
        return self._overran

    def toggle(self, *, backward: bool = False) -> None:
        """Pause, or play that way. From the far end, it starts over."""
        if self.playing and self.backward == backward:
            self.playing = False
            return
        start, stop = (self.timeline.length, 0) if backward else (0, self.timeline.length)
        if self.target == stop:
            self.seek(start)
        self.playing, self.backward = True, backward

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def seek(self, position: int) -> None:
        self.target = min(max(position, 0), self.timeline.length)
        self._playhead = float(self._beat_of(self.target))
        self._sought = True

    def stop_at(self, position: int) -> None:
        self.playing = False
        self.seek(position)

    def leap(self, seconds: float) -> None:
        self.seek(self._position_of(int(self._playhead + seconds * self._beats_per_s)))

    def seconds_at(self, position: int) -> float:
        return self._beat_of(position) / self._beats_per_s

    def step_tick(self, way: int) -> None:
        """Pause, one tick later (1) or earlier (-1)."""
        self.stop_at(self._position_of(self._beat_of(self.target) + way))

    def step_input(self, way: int) -> None:
        self.stop_at(self._neighbour(self.log.inputs, way))

    def jump_to_moment(self, way: int) -> None:
        """Stand at it. While playing, go on from just before it, so that it is seen to happen."""
        if not (self.playing and self._timed and way > 0 and not self.backward):
            self.stop_at(self._neighbour(self.marks(), way))
            return
        run_up = _RUN_UP_S * self._beats_per_s
        coming = self._position_of(self._beat_of(self.target) + run_up)
        moment = self._neighbour(self.marks(), way, coming)
        self.seek(max(self.target, self._position_of(self._beat_of(moment) - run_up)))

    def marks(self) -> list[int]:
        """The positions of the game's moments, and of reports and crashes."""
        noted = (at for at, _ in self.log.remarks)
        return sorted({*(moment.position for moment in self.timeline.moments), *noted})

    def recent_inputs(self, within_s: float) -> Sequence[int]:
        """The positions of the inputs in the last `within_s` of game time."""
        beats = round(within_s * self._beats_per_s)
        since = self._position_of(self._beat_of(self.position) - beats)
        inputs = self.log.inputs
        return inputs[bisect_right(inputs, since) : bisect_right(inputs, self.position)]

    def _run(self, elapsed_s: float) -> None:
        way = -1 if self.backward else 1
        if self.skip_idle and self._timed:
            self._skip_idle(way)
        self._playhead += way * elapsed_s * self.speed * self._beats_per_s
        if self._playhead < 0:
            self._playhead, self.target, self.playing = 0.0, 0, False
            return
        self.target = min(self._position_of(int(self._playhead)), self.timeline.length)
        if self.target > self.timeline.indexed:
            self.target = self.timeline.indexed
            self._playhead = float(self._beat_of(self.target))
        elif self.target == self.timeline.length and not self.backward:
            self.playing = False

    def _skip_idle(self, way: int) -> None:
        happenings = self.log.inputs, self.marks()

        def next_happening(towards: int, start: int) -> int:
            found = (self._neighbour(p, towards, start) for p in happenings)
            return self._beat_of(min(found, key=lambda position: towards * position))

        ahead, behind = next_happening(way, self.target), next_happening(-way, self.target + way)
        margin = _IDLE_MARGIN_S * self._beats_per_s
        if (
            abs(ahead - behind) > _IDLE_S * self._beats_per_s
            and min(abs(self._playhead - behind), abs(ahead - self._playhead)) > margin
        ):
            self._playhead = float(ahead - way * margin)

    def _neighbour(self, positions: Sequence[int], way: int, start: int | None = None) -> int:
        """The nearest of `positions` that way, or else that end of the log."""
        start = self.target if start is None else start
        index = bisect_right(positions, start) if way > 0 else bisect_left(positions, start) - 1
        if 0 <= index < len(positions):
            return positions[index]
        return self.timeline.length if way > 0 else 0

    def _beat_of(self, position: int) -> int:
        return self.log.ticks_at(position) if self._timed else position

    def _position_of(self, beat: int) -> int:
        if beat < 0:
            return 0
        return self.log.position_at(beat) if self._timed else beat
