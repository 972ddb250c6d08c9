"""Puts the parts of the table together, and decides which hands are on show."""

from collections.abc import Sequence
from importlib.resources import files

import attrs

from ticktape import Event, Status
from ticktape.games.vatikan.cards import PACK
from ticktape.games.vatikan.changes import Changes, changes_for
from ticktape.games.vatikan.describe import outcome
from ticktape.games.vatikan.events import PointAt
from ticktape.games.vatikan.settings import (
    Settings,
    Settings1,
)
from ticktape.games.vatikan.state import VatikanState
from ticktape.games.vatikan.variants import VATIKAN
from ticktape_ui import (
    Box,
    Frame,
    Group,
    Host,
    Missed,
    NextGame,
    Node,
    Offer,
    Presenter,
    Role,
    Seating,
    Text,
    Touch,
)
from ticktape_ui.boards.vatikan import buttons, cursor, layout, panels, review, table, teaching
from ticktape_ui.boards.vatikan.cards import Cards, spots_of
from ticktape_ui.boards.vatikan.coach import Moved
from ticktape_ui.boards.vatikan.controls import Controls
from ticktape_ui.boards.vatikan.gestures import Gesture
from ticktape_ui.boards.vatikan.layout import Plan
from ticktape_ui.boards.vatikan.offers import offers_for
from ticktape_ui.boards.vatikan.sounds import EFFECTS, MUSIC, sounds_between
from ticktape_ui.boards.vatikan.wording import card_in_words, message

_NOTHING = Group(())
_DEALS_TALLIED = 7


class VatikanPresenter(Presenter[VatikanState]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    demo = files("ticktape_ui.boards.vatikan") / "demo.jsonl.gz"
    unasked = ("players", "position", "deals", "grade", "hints")
    shown_while_paused = True
    shows_notices = True
    result_delay_s = 2.2
    has_review = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.controls, self.cards, self.plan = Controls(host), Cards(host), Plan()
        self._seen: VatikanState | None = None
        self._drawn: VatikanState | None = None
        self._drawn_for: object = None
        self._area: Box | None = None
        self._gesture: Gesture | None = None
        self._under = self._over = self._question = _NOTHING

    def draw(self, frame: Frame[VatikanState]) -> Sequence[Node]:
        self._keep_up(frame)
        if frame.before is not None and frame.before is not frame.state:
            for clip in sounds_between(
                frame.before, frame.state, self.controls.people(frame.state)
            ):
                self.host.sound(clip)
        target = _NOTHING
        if (gesture := self._gesture) and gesture.carries(frame.elapsed_s):
            on_felt = self.plan.melds[-1][0] if self.plan.felt.holds(*gesture.at) else None
            self.cards.carry(gesture.carried, gesture.at, on_felt)
            target = table.target(self.plan, gesture.seat, gesture.target, gesture.landing)
        cards = self.cards.advance(frame.elapsed_s)
        # The curtain and the scores wait for the last play to be shown. Hands are hidden at once.
        state = frame.state
        waiting = self.cards.moving and (state.between_deals or self.controls.is_passed_on(state))
        return self._under, target, cards, self._over, _NOTHING if waiting else self._question

    def touched(self, touch: Touch) -> None:
        """A finger that carries cards is left alone. One that only rests, like a palm, is not."""
        gesture, state, controls = self._gesture, self._drawn, self.controls
        if touch.phase == "down":
            seat = controls.seat(state) if state and not state.must_draw else None
            if state and seat is not None and not (gesture and gesture.carried):
                controls.by_keys = False
                self._gesture = Gesture(self.host, state, seat, self.plan, touch)
        elif gesture and gesture.finger == touch.finger:
            gesture.at = touch.x, touch.y
            if touch.phase != "move":
                self._gesture, controls.stale = None, True
            if touch.phase == "up":
                for event in gesture.events():
                    controls.send(event)

    def takes_key(self, action: str, state: VatikanState) -> bool:
        if self.controls.takes_key(action, state):
            return True
        seat = self.controls.seat(state)
        if self._area is None or seat is None or PointAt not in self.host.game.events:
            return False
        pointer, plan = state.pointers[seat], self._plan_for(state, self._area)
        place = None if pointer.giving_up else cursor.next_place(plan, seat, pointer.cursor, action)
        if place:
            self.controls.send(PointAt(place))
        return place is not None

    def status(self, state: VatikanState) -> Sequence[tuple[str, str]]:
        if state.grade:
            return [("Grade", str(state.grade))]
        variant = [] if state.variant == VATIKAN else [("Variant", state.variant.name.capitalize())]
        deal = [("Deal", f"{state.deal} of {state.deals}")] * (state.deals > 1)
        return [*variant, *deal, ("Stock", str(len(state.stock)))]

    def caption(self, state: VatikanState) -> str:
        return message(state, self.controls)[0]

    def outcome(self, state: VatikanState) -> str:
        people = self.controls.people(state)
        alone = len(people) == 1 and state.winners == people and not state.grade
        return f"You won{' the match' * (state.deals > 1)}!" if alone else outcome(state)

    def spell(self, text: str) -> str:
        return card_in_words(text) if text in PACK else ""

    def tally(self, state: VatikanState) -> Sequence[tuple[str, str]]:
        if state.grade and state.winners:
            return [("Melds broken up", str(review.broken_in(state))), ("Fewest", str(state.grade))]
        deals = list(enumerate(state.scores if state.deals > 1 else (), 1))[-_DEALS_TALLIED:]
        return [(f"Deal {deal}", "  ".join(f"{n:+}" for n in points)) for deal, points in deals]

    def next_game(self, state: VatikanState) -> NextGame | None:
        """The daily puzzle leads on to others of its grade."""
        if state.status is not Status.WON:
            return None
        settings = {"variant": "puzzle", "grade": state.grade, "hints": self.controls.gives_hints}
        return NextGame("Next puzzle", settings)

    def review(
        self, before: VatikanState, after: VatikanState, best: Sequence[Event]
    ) -> Missed | None:
        return review.missed(before, after, best)

    @classmethod
    def offers(cls, settings: Settings | Settings1) -> Sequence[Offer | Seating]:
        return offers_for(settings)

    def _keep_up(self, frame: Frame[VatikanState]) -> None:
        """Lays the table out again if anything but the time has changed."""
        before, host, controls = self._drawn, self.host, self.controls
        if before is None and not controls.stale:
            controls.by_keys = False
        same = before is not None and frame.state is self._seen
        state = before if before and same else attrs.evolve(frame.state, tick=0)
        self._seen = frame.state
        wanted = frame.area, host.preferences, None if controls.live else host.seat
        jumped = frame.before is None or wanted != self._drawn_for
        if not (jumped or controls.stale) and (same or state == before):
            return
        self._drawn, self._drawn_for, controls.stale = state, wanted, False
        if before and not controls.live and not jumped:
            controls.follow_replay(before, state)
        self._area, self.plan = frame.area, self._plan_for(state, frame.area)
        if self._gesture and (jumped or not self._gesture.go_on(state, self.plan)):
            self._gesture = None
        marks = changes_for(state, state.turn if host.seat is None else host.seat)
        self._draw_the_rest(state, frame.area, marks)
        spots = list(spots_of(state, self.plan, marks, host.preferences.colour_blind))
        is_dealt = before is None and controls.live and not any(state.past_turns)
        if is_dealt or (before and before.deal != state.deal and not jumped):
            self.cards.snap([])
            self.cards.glide(spots, self.plan.stock, card_by_card=False)
        elif before is None or jumped:
            self.cards.snap(spots)
        else:
            hinted = isinstance(controls.coach.advice(state), Moved)
            self.cards.play_out(before, state, self.plan, spots, hinted)

    def _plan_for(self, state: VatikanState, area: Box) -> Plan:
        seat, live = self.host.seat, self.controls.live
        if self.host.role is Role.PICTURE:
            return layout.picture_plan(state, area, seat or 0)
        if seat is None or (live and state.finished):
            return layout.all_hands_plan(state, area)
        plan = layout.one_hand_plan(state, area, seat, buttons=live)
        return attrs.evolve(plan, hands={}) if self.controls.is_passed_on(state) else plan

    def _draw_the_rest(self, state: VatikanState, area: Box, marks: Changes) -> None:
        plan, controls, host = self.plan, self.controls, self.host
        seat = state.turn if host.seat is None else host.seat
        under, over = [table.room(state, plan), table.plates(state, plan, marks)], []
        if not plan.is_picture:
            words, tint = message(state, controls)
            under.append(Group((Text(words, plan.message, colour=tint, wrap=plan.narrow),)))
            if seat in plan.hands and not (state.finished or state.players[seat].level):
                pointer, tried = state.pointers[seat], controls.coach.pointed_at(state)
                if controls.by_keys or controls.seat(state) == state.turn:
                    under.append(table.free_felt(plan, controls.by_keys))
                over.append(table.coach_marks(plan, seat, pointer, tried))
                if controls.by_keys:
                    over.append(table.cursor(plan, seat, pointer))
        over += table.warnings(state, plan), buttons.card_areas(state, plan, controls)
        self._under = Group(tuple(under))
        self._over = Group((*over, buttons.bar(state, plan, controls)))
        self._question = panels.panel(state, area, controls)
