"""All that is drawn flat over the valley, and the sounds that go with it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ticktape.games.lemmings.events import Tap
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape_ui import Box, Frame, Host, Node, Point, Role, theme
from ticktape_ui.boards.lemmings import prompts, rivals, sounds
from ticktape_ui.boards.lemmings.badges import Badges, badged
from ticktape_ui.boards.lemmings.captions import Captions
from ticktape_ui.boards.lemmings.creatures import Whereabouts
from ticktape_ui.boards.lemmings.hud import Buttons
from ticktape_ui.boards.lemmings.shapes import Vector

_BELOW_CAPTIONS = 134
_EDGE = 26


class _Advice(NamedTuple):
    """What is worked out once for each state, of which there are fewer than frames."""

    state: State
    target: Obstacle | None
    badged: list[tuple[Obstacle, bool]]
    hazard: object
    warning: str


class Overlay:
    def __init__(self, host: Host, point_of: Callable[[Vector], Point | None]) -> None:
        self._host, self._point_of = host, point_of
        self._captions, self._buttons = Captions(host.game.explain), Buttons(host)
        self._advice: _Advice | None = None

    def draw(
        self, frame: Frame[State], whereabouts: Whereabouts, work_done: float, *, live: bool
    ) -> Iterator[Node]:
        """It takes taps while it is `live`."""
        host, state, area = self._host, frame.state, frame.area
        if frame.before is None:
            self._captions, self._advice = Captions(host.game.explain), None
        elif frame.before is not state:
            self._captions.announce(frame.before, state)
        advice, flock = self._advise(state), self.box_around(whereabouts, area)
        yield from rivals.name_tags(host.rivals, state, area, self._point_of, flock)

        room = area.cut_top(min(_BELOW_CAPTIONS, area.height / 4) - _EDGE)[1].inset(_EDGE)
        badges = Badges(state, self._point_of, room, flock)
        for obstacle, is_ready in advice.badged:
            if not (state.work and state.work.target == obstacle.id):
                yield from badges.waiting(obstacle, is_ready, self._tap if live else None)
        yield from badges.working(work_done)
        if state.rules > 1 and not state.finished:
            yield self._buttons.draw(area, state, advice.target, live=live)
        prompt = self._prompt(state, advice.target) if live else ""
        yield from self._captions.draw(area, flock, frame.elapsed_s, advice.warning, prompt)

    def box_around(self, flock: Whereabouts, area: Box) -> Box:
        (left, back, bottom), (right, front, top) = flock.low, flock.high
        corners = [(x, y, z) for x in (left, right) for y, z in ((back, bottom), (front, top))]
        xs, ys = zip(
            *(self._point_of(one) or (area.centre[0], area.bottom) for one in corners), strict=True
        )
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-theme.GAP)

    def _advise(self, state: State) -> _Advice:
        old = self._advice
        if old and old.state is state:
            return old
        self._advice = new = _Advice(
            state, prompts.target_of(state), badged(state), *prompts.warning(state)
        )
        if old and new.hazard and new.hazard != old.hazard:
            self._host.sound(sounds.WARNING)
        if old and new.target and not old.target and self._host.role is Role.PLAY:
            self._host.sound(sounds.IN_REACH)
        return new

    def _prompt(self, state: State, target: Obstacle | None) -> str:
        if target is None and state.frightened:
            return "Fright! The flock shrinks from the edge"
        if target is None and state.heart[1] < 0 and state.aim == (0, 0):
            return f"Drag upward or hold {self._host.key_label('up')} to run"
        return prompts.prompt(state, target, self._host.key_label("open")) if target else ""

    def _tap(self, target: int) -> None:
        self._host.send(Tap(target))
