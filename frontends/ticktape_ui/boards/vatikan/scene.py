"""The cards on screen. A state names cards but not copies, so sprites are matched by likeness."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import attrs
from kivy.graphics import InstructionGroup

from ticktape.games.vatikan.cards import HIDDEN, JOKER, Card, Cards
from ticktape.games.vatikan.changes import Changes
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui.boards.vatikan import sounds
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH, PICKED_RISE, Look
from ticktape_ui.boards.vatikan.layout import Plan
from ticktape_ui.boards.vatikan.sprite import FLIGHT_S, GLIDE_S, Sprite
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import Host

_CARD_BY_CARD_S = 0.28
_WHOLE_PLAY_S = 1.4  # A computer thinks for longer, so its play never cuts into the last one.
_DEALT_CARD_S = 0.05


@attrs.frozen
class Spot:
    """Where a card should be, and how it should look. Only the mover's cards have a `place`."""

    card: Card
    box: Box
    look: Look
    company: Cards
    seat: int | None
    place: Place | None


def spots_of(state: VatikanState, plan: Plan, marks: Changes, base: Look) -> Iterator[Spot]:
    def spot(cards: Cards, index: int, box: Box, seat: int | None, row: int, look: Look) -> Spot:
        place = (row, index) if seat in (None, state.turn) else None
        if place in state.selected:
            look = attrs.evolve(look, picked=True)
            box = box._replace(y=box.y + round(box.width * PICKED_RISE))
        return Spot(cards[index], box, look, cards, seat, place)

    for row, cards in enumerate(state.table):
        meld = meld_or_none(cards, state.variant)
        for index, box in enumerate(plan.melds[row]):
            meant = meld.stands_for(index) if meld and cards[index] == JOKER else ()
            look = attrs.evolve(base, stands_for=meant, new=(row, index) in marks.added)
            yield spot(cards, index, box, None, row, look)
    for seat, boxes in plan.hands.items():
        hand, past = state.hands[seat], state.past_turns[seat]
        drawn = hand.index(past.drawn) if past and past.drawn in hand else None
        for index, box in enumerate(boxes):
            yield spot(hand, index, box, seat, HAND, attrs.evolve(base, new=index == drawn))


class Scene:
    def __init__(self, host: Host) -> None:
        self.instructions = InstructionGroup()
        self.sprites: list[Sprite] = []
        self.by_place: dict[Place, Sprite] = {}
        self._host = host
        self._passing: list[Sprite] = []
        self._landings_s: list[float] = []

    @property
    def moving(self) -> bool:
        return any(sprite.moving for sprite in (*self.sprites, *self._passing))

    def snap(self, spots: Sequence[Spot]) -> None:
        self._passing, self._landings_s = [], []
        for sprite, spot in self._match(spots):
            self._adopt(sprite, spot).send(spot.box, 0)
        self._stack([])

    def glide(self, spots: Sequence[Spot], source: Box, *, card_by_card: bool) -> None:
        """Send the cards to their spots. Those that were not on screen come from `source`."""
        pairs = self._match(spots)
        travellers = [
            spot for sprite, spot in pairs if sprite is None or _changes_row(sprite, spot)
        ]
        played = [spot for spot in travellers if spot.seat is None] if card_by_card else []
        dealt = [spot for sprite, spot in pairs if sprite is None and spot.seat is not None]
        step_s = min(_CARD_BY_CARD_S, _WHOLE_PLAY_S / max(1, len(played)))
        waits = {id(spot): at * step_s for at, spot in enumerate(played)}
        self._landings_s += [wait_s + self._time(FLIGHT_S / 2) for wait_s in waits.values()]
        dealt_s = self._time(min(_DEALT_CARD_S, FLIGHT_S / max(1, len(dealt))))
        waits |= {id(spot): at * dealt_s for at, spot in enumerate(dealt)}
        on_top = []
        for old, spot in pairs:
            sprite = self._adopt(old, spot, _within(source, spot.box))
            if id(spot) in waits:
                flight_s = self._time(FLIGHT_S)
                sprite.send(spot.box, flight_s, wait_s=waits[id(spot)], unseen=old is None)
            elif sprite.goal != spot.box or not sprite.moving:
                sprite.send(spot.box, self._time(GLIDE_S))
            if spot in travellers:
                on_top.append(sprite)
        self._stack(on_top)

    def pass_face_down(self, origin: Box, goal: Box, size: Box) -> None:
        sprite = Sprite(HIDDEN, _within(origin, size))
        sprite.dress(Look(), size)
        sprite.send(_within(goal, size), self._time(FLIGHT_S * 1.5))
        self._passing.append(sprite)
        self.instructions.add(sprite.instructions)

    def carry(self, places: Sequence[Place], x: float, y: float) -> None:
        """Hold these cards in a fan, where a finger does not hide their ranks."""
        carried = [self.by_place[place] for place in places]
        size = carried[0].goal
        pitch = size.width * 0.55
        left = x - (size.width + pitch * (len(carried) - 1)) / 2
        for at, sprite in enumerate(carried):
            sprite.send(
                size._replace(x=round(left + at * pitch), y=round(y - size.height * 0.3)), 0
            )
            self.instructions.remove(sprite.instructions)
            self.instructions.add(sprite.instructions)

    def cheer(self) -> None:
        if not self._host.preferences.reduced_motion:
            laid = [sprite for sprite in self.sprites if sprite.seat is None]
            for at, sprite in enumerate(laid):
                sprite.hop(FLIGHT_S + at / len(laid))

    def advance(self, elapsed_s: float) -> None:
        for sprite in (*self.sprites, *self._passing):
            if sprite.moving:
                sprite.advance(elapsed_s)
        for sprite in [sprite for sprite in self._passing if not sprite.moving]:
            self._passing.remove(sprite)
            self.instructions.remove(sprite.instructions)
        if any(wait_s <= elapsed_s for wait_s in self._landings_s):
            self._host.sound(sounds.LAY)
        self._landings_s = [wait_s - elapsed_s for wait_s in self._landings_s if wait_s > elapsed_s]

    def _time(self, length_s: float) -> float:
        return 0 if self._host.preferences.reduced_motion else length_s

    def _match(self, spots: Sequence[Spot]) -> list[tuple[Sprite | None, Spot]]:
        """Pairs each spot with a sprite of today's, if one fits, and forgets the others."""
        sprites: dict[Card, list[Sprite | None]] = defaultdict(list)
        wanted: dict[Card, list[Spot]] = defaultdict(list)
        for old in self.sprites:
            sprites[old.card].append(old)
        for spot in spots:
            wanted[spot.card].append(spot)
        chosen: dict[int, Sprite | None] = {}
        for card, twins in wanted.items():
            casts = permutations([*sprites[card], *[None] * len(twins)], len(twins))
            best = min(casts, key=lambda cast: sum(map(_unlikeness, cast, twins)))
            for sprite, spot in zip(best, twins, strict=True):
                chosen[id(spot)] = sprite
        self.sprites, self.by_place = [], {}
        return [(chosen[id(spot)], spot) for spot in spots]

    def _adopt(self, sprite: Sprite | None, spot: Spot, origin: Box | None = None) -> Sprite:
        sprite = sprite or Sprite(spot.card, origin or spot.box)
        sprite.company, sprite.seat = spot.company, spot.seat
        sprite.dress(spot.look, spot.box)
        self.sprites.append(sprite)
        if spot.place is not None:
            self.by_place[spot.place] = sprite
        return sprite

    def _stack(self, on_top: Sequence[Sprite]) -> None:
        """Cards bound for the table go over the others, which overlap from left to right."""
        self.instructions.clear()
        flying = [sprite for sprite in on_top if sprite.seat is None]
        for sprite in (*(s for s in self.sprites if s not in flying), *flying, *self._passing):
            self.instructions.add(sprite.instructions)


def _changes_row(sprite: Sprite, spot: Spot) -> bool:
    return sprite.seat != spot.seat or len(set(sprite.company) & set(spot.company)) < 2


def _unlikeness(sprite: Sprite | None, spot: Spot) -> float:
    """Staying put counts for most, then keeping company, and then nearness."""
    if sprite is None:
        return 1e9
    if sprite.seat != spot.seat and None not in (sprite.seat, spot.seat):
        return 1e10
    shared = len(set(sprite.company) & set(spot.company)) if sprite.seat == spot.seat else -100
    return math.dist(sprite.box.centre, spot.box.centre) - 1e5 * shared


def _within(area: Box, card: Box) -> Box:
    """A card in the middle of `area`, made small enough to fit."""
    height = max(1, min(area.height, card.height))
    width = height / HEIGHT_PER_WIDTH
    return Box(area.centre[0] - width / 2, area.centre[1] - height / 2, width, height)
