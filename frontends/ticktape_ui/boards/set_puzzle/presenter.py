"""The board of SET: it puts the parts together."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib.resources import files

import attrs

from ticktape import Notice
from ticktape.games.set_puzzle import describe
from ticktape.games.set_puzzle.cards import DECK
from ticktape.games.set_puzzle.events import CLAIM_ACTIONS, SLOT_ACTIONS
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Area, Box, Colour, Frame, Group, Host, Node, Presenter, Role, Text, theme
from ticktape_ui.boards.set_puzzle import confetti, layout, seating, sounds, teaching, wording
from ticktape_ui.boards.set_puzzle.actions import Actions
from ticktape_ui.boards.set_puzzle.panel import draw_finders, draw_panel
from ticktape_ui.boards.set_puzzle.seats import draw_seat, draw_time_left
from ticktape_ui.boards.set_puzzle.sounds import EFFECTS
from ticktape_ui.boards.set_puzzle.table import Table

_SPOTLIGHT_S = 2.0


class SetPresenter(Presenter[SetState]):
    music = sounds.MUSIC
    sounds = EFFECTS
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    demo = files(__package__) / "demo.jsonl.gz"
    unasked = ("players", "seats", "names", "claim_s", "cards")
    offers = staticmethod(seating.offers)
    shows_notices = True
    result_delay_s = 2.0

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.table, self._actions = Table(host), Actions(host)
        self.plan = layout.Plan([], Box(0, 0, 0, 0))
        self._drawn: SetState | None = None
        self._drawn_for = Box(0, 0, 0, 0), False
        self._panel = self._controls = self._over = Group(())
        self._spotlight: int | None = None
        self._beaten = self._cheering = False
        self._ended_s = 0.0

    def draw(self, frame: Frame[SetState]) -> Iterator[Node]:
        state, before = frame.state, frame.before
        self._actions.choosing_s -= frame.elapsed_s
        if state is not before or self._drawn_for != (frame.area, self._actions.choosing_s > 0):
            self._update(frame)
        self._cheering = self._cheering and before is not None
        if before is not None and before is not state:
            self._react(before, state)
        self._note_lost_claims(state)
        self._ended_s = self._ended_s + frame.elapsed_s if state.finished else 0
        if (missed := state.missed) and self.plan.left:
            row = len(state.found) + int(self._ended_s / _SPOTLIGHT_S) % len(missed)
            if row != self._spotlight:
                self._spotlight = row
                self.table.mark(state, row)
        yield from (self._panel, self._controls)
        if self.plan.panel:
            words, tint = self._message(state)
            box, loud = self.plan.panel.message, tint != theme.MUTED
            yield Text(words, box, 18 if loud else 16, tint, loud, wrap=9 * len(words) > box.width)
        yield from (self.table.draw(frame.elapsed_s), self._over)
        if state.turn and self.plan.seats:
            left = max(0.0, state.turn.until_tick - state.tick - frame.blend) / state.claim_ticks
            yield draw_time_left(self.plan, state.turn.seat, left)
        if self._cheering and self._ended_s < confetti.LIFE_S:
            yield Group(tuple(confetti.draw_confetti(frame.area, self._ended_s)), key="confetti")

    def takes_key(self, action: str, state: SetState) -> bool:
        if CLAIM_ACTIONS.get(action) in self._actions.people(state):
            self._actions.claimed.add(CLAIM_ACTIONS[action])
        elif action in SLOT_ACTIONS or action == "select":
            self._actions.claim_by_picking(state)
        return False

    def status(self, state: SetState) -> Sequence[tuple[str, str]]:
        score, time = super().status(state)
        if state.alone:
            return [("Found", describe.progress(state)), score, time]
        return [*((f"#{n}", str(points)) for n, points in enumerate(state.points, 1)), time]

    def caption(self, state: SetState) -> str:
        news = wording.news(state, self._actions.asked(state))
        return news[0] if news and not state.finished else ""

    def outcome(self, state: SetState) -> str:
        return describe.outcome(state)

    def tally(self, state: SetState) -> Sequence[tuple[str, str]]:
        return wording.tally(state)

    def spell(self, text: str) -> str:
        return describe.card_name(text) if text in DECK else ""

    def lead(self, state: SetState, rival: SetState) -> tuple[int, str]:
        sets = len(state.found) - len(rival.found)
        return sets, f"{abs(sets)} set{'s' * (abs(sets) != 1)}"

    def _message(self, state: SetState) -> tuple[str, Colour]:
        asked, notice = self._actions.asked(state), state.notice
        if self._beaten and state.turn and not notice:
            notice = Notice("claimed", (state.name_of(state.turn.seat),))
        if notice and asked is None:
            return self.host.game.explain(notice), wording.colour_of(notice)
        news = None if state.finished else wording.news(state, asked)
        return news or (wording.advice(state), theme.MUTED)

    def _note_lost_claims(self, state: SetState) -> None:
        """A shared screen has the claimant's view, which lacks the notice for whoever was late."""
        if state.turn and self._actions.claimed - {state.turn.seat} and not state.notice:
            self._beaten = True
            self.host.sound(sounds.REFUSED)
        self._beaten = self._beaten and state.turn is not None
        self._actions.claimed.clear()

    def _update(self, frame: Frame[SetState]) -> None:
        """Make anew all that stands still, if more than the clock has changed."""
        state, area, last, last_for = frame.state, frame.area, self._drawn, self._drawn_for
        self._drawn = attrs.evolve(state, tick=0)
        self._drawn_for = area, self._actions.choosing_s > 0
        if frame.before is not None and (self._drawn, self._drawn_for) == (last, last_for):
            return
        earlier = self.plan
        if self.host.role is Role.PICTURE:
            self.plan = layout.table_alone(state, area)
        else:
            buttons = self._actions.count(state)
            around = self.host.shared_device
            # Whoever follows a live race could tell the racers.
            revealing = state.finished or (self.host.role is Role.WATCH and not self.host.rivals)
            self.plan = layout.plan_for(state, area, buttons, around=around, revealing=revealing)
        dealing = last is None and state.tick == 0 and self.host.role is Role.PLAY
        if dealing:
            self.host.sound(sounds.FIRST_DEAL)
        steady = frame.before is not None and last_for[0] == area
        self.table.arrange(state, self.plan, animate=dealing or steady)
        self.table.mark(state, None)
        self._spotlight, self._beaten = None, False
        if panel := self.plan.panel:
            if self.plan != earlier or not last or _tally(last) != _tally(state):
                self._panel = Group(tuple(draw_panel(state, self.plan, panel)))
            self._controls = Group((*self._touchable(state), *self._actions.draw(state, panel)))
            self._over = Group(
                (*draw_finders(state, self.plan), *self._actions.draw_choice(state, panel))
            )

    def _touchable(self, state: SetState) -> Iterator[Node]:
        actions, people = self._actions, self._actions.people(state)
        for slot, box in enumerate(self.plan.slots):
            pick = partial(actions.pick, state, slot) if people else None
            yield Area(box, wording.card_label(state, slot), pick, "landing")
        for seat in range(len(self.plan.seats)):
            key = self.host.key_label(f"claim_{seat}") if seat in people else ""
            claim = partial(actions.claim, seat) if seat in people else None
            yield draw_seat(state, self.plan, seat, key, claim)

    def _react(self, before: SetState, state: SetState) -> None:
        self.table.react(before, state)
        for clip in sounds.sounds_between(before, state):
            self.host.sound(clip)
        if state.finished and not before.finished and not state.missed:
            self.table.cheer()
            self._cheering = not self.host.preferences.reduced_motion


def _tally(state: SetState) -> object:
    """All that the side panel depends on, beside the layout."""
    return state.found, state.finished
