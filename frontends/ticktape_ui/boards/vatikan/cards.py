"""The cards on screen. A state names cards but not copies, so sprites are matched by likeness."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import attrs

from ticktape.games.vatikan.cards import HIDDEN, Card
from ticktape.games.vatikan.changes import Changes, drawn_index
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Box, Group, Host, Point, Sprite
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH, Look, face, meanings, raised
from ticktape_ui.boards.vatikan.layout import CARRIED_PITCH, Plan
from ticktape_ui.boards.vatikan.sounds import LAY

_GLIDE_S, _FLIGHT_S = 0.2, 0.42
_CARD_BY_CARD_S, _DEALT_CARD_S = 0.28, 0.05
# A computer thinks for longer, so its play never cuts into the last one.
_WHOLE_PLAY_S = {"slow": 2.4, "normal": 1.4, "fast": 0.3}


class Spot(NamedTuple):
    """Where a card should be. Its `company` is the row that it lies in, and `seat` its holder."""

    look: Look
    box: Box
    company: tuple[Card, ...] = ()
    seat: int | None = None
    place: Place | None = None


@attrs.define(eq=False)
class ShownCard:
    spot: Spot
    sprite: Sprite
    drawn: Group | None = None

    def advance(self, elapsed_s: float) -> Group:
        """It keeps its group only once it lies still."""
        self.sprite.advance(elapsed_s)
        group = self.sprite.place(face(self.spot.look, self.sprite.face_box))
        self.drawn = None if self.sprite.moving else group
        return group


def spots_of(state: VatikanState, plan: Plan, marks: Changes, four_inks: bool) -> Iterator[Spot]:
    def spot(seat: int | None, place: Place, box: Box, meant: tuple[Card, ...], new: bool) -> Spot:
        owner = state.turn if seat is None else seat
        cards, picked = state.row(place[0], owner), place in state.pointers[owner].selected
        look = Look(cards[place[1]], meant, new, picked, four_inks)
        return Spot(look, raised(box) if picked else box, cards, seat, place)

    for row, cards in enumerate(state.table):
        for index, meant in enumerate(meanings(cards, state.variant)):
            yield spot(
                None, (row, index), plan.melds[row][index], meant, (row, index) in marks.added
            )
    for seat, boxes in plan.hands.items():
        drawn = drawn_index(state, seat)
        for index, box in enumerate(boxes):
            yield spot(seat, (HAND, index), box, (), index == drawn)


class Cards:
    def __init__(self, host: Host) -> None:
        self.shown: list[ShownCard] = []
        """From the lowest to the topmost."""
        self.moving = False
        self._host = host
        self._passing: list[ShownCard] = []
        self._landings_s: list[float] = []
        self._group: Group | None = None
        self._at_rest: list[ShownCard] = []
        """Their order once they have landed, in which overlapping cards can be read."""

    def snap(self, spots: Sequence[Spot]) -> None:
        self._passing, self._landings_s, self._at_rest, self._group = [], [], [], None
        self.shown = [
            ShownCard(spot, card.sprite if card else Sprite(spot.box))
            for card, spot in self._match(spots)
        ]
        for card in self.shown:
            card.sprite.settle(card.spot.box)

    def play_out(
        self, old: VatikanState, new: VatikanState, plan: Plan, spots: Sequence[Spot], hinted: bool
    ) -> None:
        mover = plan.chips[old.turn] if plan.chips else plan.felt.moved(0, -plan.felt.bottom)
        drew = bool(plan.chips) and len(new.stock) < len(old.stock)
        whole_play = hinted or new.turn != old.turn or new.scores != old.scores
        self.glide(spots, plan.stock if drew else mover, card_by_card=whole_play)
        if drew and old.turn not in plan.hands:
            (size,) = plan.melds[-1]
            back = ShownCard(Spot(Look(HIDDEN), size), Sprite(_within(plan.stock, size)))
            back.sprite.glide(_within(mover, size), self._time(_FLIGHT_S * 1.5))
            self._passing.append(back)
        if new.winners and not old.finished and self._time(1):
            laid = [card for card in self.shown if card.spot.seat is None]
            for at, card in enumerate(laid):
                card.drawn = None
                card.sprite.gesture("hop", _FLIGHT_S + at / len(laid))

    def glide(self, spots: Sequence[Spot], source: Box, *, card_by_card: bool) -> None:
        """Send the cards to their spots. Those that were not on screen come from `source`."""
        pairs = self._match(spots)
        laid = [spot for old, spot in pairs if spot.seat is None and _changes_row(old, spot)]
        dealt = [spot for old, spot in pairs if spot.seat is not None and old is None]
        whole_play_s = _WHOLE_PLAY_S[self._host.preferences.computer_pace]
        step_s = min(_CARD_BY_CARD_S, whole_play_s / max(1, len(laid)))
        waits = {spot: at * step_s for at, spot in enumerate(laid) if card_by_card}
        self._landings_s += [wait_s + self._time(_FLIGHT_S / 2) for wait_s in waits.values()]
        step_s = self._time(min(_DEALT_CARD_S, _FLIGHT_S / max(1, len(dealt))))
        waits |= {spot: at * step_s for at, spot in enumerate(dealt)}
        self._at_rest, self._group, on_top = [], None, set(laid)
        for old, spot in pairs:
            sprite = old.sprite if old else Sprite(_within(source, spot.box))
            moved = spot in waits or sprite.home != spot.box
            if spot in waits:
                sprite.glide(spot.box, self._time(_FLIGHT_S), wait_s=waits[spot], hidden=not old)
            elif moved:
                sprite.glide(spot.box, self._time(_GLIDE_S))
            same = old and old.spot[:2] == spot[:2] and not moved
            self._at_rest.append(ShownCard(spot, sprite, old.drawn if old and same else None))
        self.shown = sorted(self._at_rest, key=lambda card: card.spot in on_top)

    def carry(self, places: Sequence[Place], finger: Point, size: Box | None) -> None:
        """Hold these cards in a fan, where the finger does not hide their ranks."""
        by_place = {card.spot.place: card for card in self.shown}
        carried = [by_place[place] for place in places]
        _, _, width, height = size or carried[0].spot.box
        first = Box.around(finger, width, height).moved(0, -0.2 * height)
        for at, card in enumerate(carried):
            card.drawn = None
            card.sprite.settle(
                first.moved(CARRIED_PITCH * width * (at - (len(carried) - 1) / 2), 0)
            )
        self.shown, self._group = [c for c in self.shown if c not in carried] + carried, None
        self._at_rest = []

    def advance(self, elapsed_s: float) -> Group:
        if self._landings_s:
            if min(self._landings_s) <= elapsed_s:
                self._host.sound(LAY)
            self._landings_s = [left - elapsed_s for left in self._landings_s if left > elapsed_s]
        if any(card.drawn for card in self._passing):
            self._passing, self._group = [], None
        if self._at_rest and self._group and not self.moving:
            self.shown, self._at_rest, self._group = self._at_rest, [], None
        if self._group is None or self.moving:
            cards = *self.shown, *self._passing
            self._group = Group(tuple(card.drawn or card.advance(elapsed_s) for card in cards))
            self.moving = not all(card.drawn for card in cards)
        return self._group

    def _time(self, length_s: float) -> float:
        return 0 if self._host.preferences.reduced_motion else length_s

    def _match(self, spots: Sequence[Spot]) -> list[tuple[ShownCard | None, Spot]]:
        """Pairs each spot with a card that is on screen, if one fits."""
        shown: dict[Hashable, list[ShownCard | None]] = defaultdict(list)
        wanted: dict[Hashable, list[Spot]] = defaultdict(list)
        for old in self.shown:
            shown[_kind(old.spot)].append(old)
        for spot in spots:
            wanted[_kind(spot)].append(spot)
        chosen: dict[int, ShownCard | None] = {}
        for card, twins in wanted.items():
            casts = permutations([*shown[card], *[None] * len(twins)], len(twins))
            best = min(casts, key=lambda cast: sum(map(_unlikeness, cast, twins)))
            chosen.update(zip(map(id, twins), best, strict=True))
        return [(chosen[id(spot)], spot) for spot in spots]


def _kind(spot: Spot) -> Hashable:
    """A face has two copies at most. An onlooker's many backs are told apart by their places."""
    return (spot.seat, spot.place) if spot.look.card == HIDDEN else spot.look.card


def _changes_row(old: ShownCard | None, spot: Spot) -> bool:
    return old is None or (old.spot.company != spot.company and _company_kept(old.spot, spot) < 2)


def _company_kept(old: Spot, new: Spot) -> int:
    return len(set(old.company) & set(new.company)) if old.seat == new.seat else -100


def _unlikeness(old: ShownCard | None, spot: Spot) -> float:
    """Staying put counts for most, then keeping company, and then nearness."""
    if old is None:
        return 1e9
    if old.spot.seat != spot.seat and None not in (old.spot.seat, spot.seat):
        return 1e10
    return math.dist(old.sprite.box[:2], spot.box[:2]) - 1e5 * _company_kept(old.spot, spot)


def _within(area: Box, card: Box) -> Box:
    """A card in the middle of `area`, made small enough to fit."""
    height = max(1, min(area.height, card.height))
    return Box.around(area.centre, height / HEIGHT_PER_WIDTH, height)
