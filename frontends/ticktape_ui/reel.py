"""Plays part of a replay on a clock of its own, for a front end to film."""

from collections.abc import Callable, Iterator

import attrs

from ticktape.engine import AnyGame
from ticktape.play.playback import Playback
from ticktape.play.preferences import Preferences
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui.board import Board
from ticktape_ui.host import Host, Role
from ticktape_ui.presenters import PresenterClass, own_presenter, presenter_or_plain

_LAST_FRAME_S = 1.0
_WINDING_STEP_S = 0.01


class FilmError(Exception):
    """Why a picture or a clip cannot be made. Its cause, if it has one, is a game's fault."""


@attrs.frozen
class Take:
    """The positions to film. A picture starts where it stops."""

    log: Log
    start: int
    stop: int
    speed: float = 1


class Reel:
    """Go through `wind`, and then draw `board` for each of `frames`. All may raise FilmError."""

    def __init__(
        self,
        take: Take,
        frames_per_s: int = 30,
        find_presenter: Callable[[AnyGame], PresenterClass] = own_presenter,
    ) -> None:
        self._take, self._step_s = take, 1 / frames_per_s
        self._timeline = Timeline(Log(take.log.header, take.log.entries_until(take.stop)))
        self._playback = Playback(self._timeline, take.start)
        self._playback.speed = take.speed
        host = Host(take.log.header, Role.WATCH, Preferences(quality_3d="medium"))
        kind = presenter_or_plain(host.game, find_presenter)
        self.board = Board(kind, host, self._playback.state, _raise_for_the_view)

    def wind(self) -> Iterator[None]:
        """Bring the board to the start, in short steps."""
        timeline = self._timeline
        while timeline.indexed < min(self._take.start, timeline.length):
            timeline.index(_WINDING_STEP_S, until=self._take.start)
            yield
        self._step()

    def frames(self) -> Iterator[float]:
        """The share that is done, as the board shows each frame. A picture is the first."""
        start, stop, playback = self._take.start, self._take.stop, self._playback
        yield 0
        playback.playing = True
        while playback.playing:
            self._step()
            yield (playback.position - start) / max(1, stop - start)
        for _ in range(round(_LAST_FRAME_S / self._step_s) if playback.state.finished else 0):
            self._step()
            yield 1

    def catch_up(self, frames: int) -> None:
        """The next drawing stands for this many, as the others were left out."""
        self.board.follow(self._playback, frames * self._step_s * self._take.speed)

    def _step(self) -> None:
        self._playback.advance(self._step_s, patient=True)
        if breakdown := self._timeline.breakdown:
            error = breakdown.error
            cause = f"{type(error).__name__} at position {breakdown.position}: {error}"
            raise FilmError(f"the game raised {cause}") from error
        self.board.follow(self._playback, self._step_s * self._take.speed)


def _raise_for_the_view(error: Exception) -> None:
    raise FilmError(f"the view raised {type(error).__name__}: {error}") from error
