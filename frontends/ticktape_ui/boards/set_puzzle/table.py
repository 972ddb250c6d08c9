"""Every card in sight: on the table, among the sets found, and on the way between."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from ticktape.games.set_puzzle.cards import Card, Triple
from ticktape.games.set_puzzle.events import SLOT_ACTIONS
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Box, Colour, Group, Host, Node, Role, Sprite, theme
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.card import Look, draw_card
from ticktape_ui.boards.set_puzzle.layout import Plan

Place: TypeAlias = tuple[int | None, Card]
"""A card, and its row among the listed sets or None for the table."""

_ADMIRE_S = 0.25
_STAGGER_S = 0.04


class CardSprite(Sprite):
    """Its face is drawn once for each size and look."""

    def __init__(self, card: Card, home: Box) -> None:
        super().__init__(home)
        self.card, self.look = card, Look()
        self.gesture_ring: Colour | None = None
        self._drawn_for: tuple[Box, Look] | None = None
        self._face: tuple[Node, ...] = ()

    def draw(self, elapsed_s: float) -> Group:
        self.advance(elapsed_s)
        box, look = self.face_box, self.look
        if self.gesturing and self.gesture_ring and not look.chosen:
            look = look._replace(ring=self.gesture_ring)
        if self._drawn_for != (box, look):
            self._drawn_for = box, look
            whole = Box(0, 0, round(box.width), round(box.height))
            self._face = tuple(draw_card(self.card, whole, look))
        return self.place(self._face)


class Table:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.sprites: dict[Place, CardSprite] = {}
        self._drawn: dict[Place, Group] = {}
        self._listed: Sequence[Triple] = ()
        self._found = 0
        self._changing: set[Place] = set()
        self._group = Group((), key="cards")

    @cached_property
    def _keys(self) -> list[str]:
        return [self._host.key_label(action) for action in SLOT_ACTIONS]

    def draw(self, elapsed_s: float) -> Group:
        if self._changing or len(self._group.children) != len(self.sprites):
            self._drawn |= {place: self.sprites[place].draw(elapsed_s) for place in self._changing}
            self._changing = {place for place in self._changing if self.sprites[place].moving}
            self._group = Group(tuple(self._drawn[place] for place in self.sprites), key="cards")
        return self._group

    def arrange(self, state: SetState, plan: Plan, *, animate: bool) -> None:
        """Give each card its home. New ones come from the deck, or from the table to their row."""
        homes: dict[Place, Box] = dict(zip(_on_the_table(state.table), plan.slots, strict=True))
        self._listed = *(found.cards for found in state.found), *plan.left
        for at, (cards, boxes) in enumerate(zip(self._listed, plan.rows, strict=False)):
            homes |= {(at, card): box for card, box in zip(cards, boxes, strict=True)}
        calm, wait_s = self._host.preferences.reduced_motion, _ADMIRE_S if self.sprites else 0
        # A set that was listed as left still flies from the table once it is found.
        new_rows, self._found = range(self._found, len(state.found)), len(state.found)
        kept = {
            place: sprite
            for place, sprite in self.sprites.items()
            if place in homes and place[0] not in new_rows
        }
        for place, sprite in kept.items():
            if not animate or (calm and sprite.home != homes[place]):
                sprite.settle(homes[place])
            elif sprite.flying:
                sprite.home = homes[place]
            elif sprite.home != homes[place]:
                sprite.glide(homes[place], wait_s=wait_s, lean=7)
        for order, (row, card) in enumerate([place for place in homes if place not in kept]):
            home, source = homes[row, card], self.sprites.get((None, card))
            sprite = kept[row, card] = CardSprite(card, home)
            is_left = row is not None and row >= len(state.found) and not state.finished
            if animate and not (calm or is_left):
                sprite.settle(source.box if source else plan.deck)
                turn_s = order % 3 * _STAGGER_S if source else 0.4 * wait_s + order * _STAGGER_S
                sprite.glide(
                    home, wait_s=wait_s + turn_s, hidden=state.is_puzzle or not source, lean=7
                )
        self.sprites = kept

    def mark(self, state: SetState, spotlight: int | None) -> None:
        """`spotlight` is the row of a missed set to point out on the table."""
        self._changing = set(self.sprites)
        lit = () if spotlight is None else self._listed[spotlight]
        plain = Look(self._host.preferences.colour_blind)
        keyed = self._host.role is Role.PLAY and not state.finished
        for (row, card), sprite in self.sprites.items():
            if row is not None:
                dimmed = row >= len(state.found) and row != spotlight
                ring = theme.BAD if row == spotlight else None
                sprite.look = Look(plain.colour_blind, ring, dimmed=dimmed)
                continue
            slot = state.table.index(card)
            chosen, hinted = slot in state.selected, card in state.hinted
            ring = palette.HINT if hinted else theme.BAD if card in lit else None
            sprite.look = plain._replace(
                ring=palette.SEATS[state.turn.seat if state.turn else 0] if chosen else ring,
                chosen=chosen,
                cursor=slot in state.cursors,
                hinted=hinted,
                dimmed=bool(lit) and card not in lit,
                key=self._keys[slot] if keyed else "",
            )

    def react(self, before: SetState, state: SetState) -> None:
        if before.table == state.table:
            changed = set(before.selected) ^ set(state.selected)
            self._gesture(_on_the_table(state.table[slot] for slot in changed), "press")
        self._gesture(_on_the_table(state.hinted[len(before.hinted) :]), "hop")
        if (verdict := state.verdict) is None or verdict == before.verdict:
            return
        on_table = _on_the_table(verdict.cards)
        if verdict.outcome in ("miss", "late"):
            self._gesture(on_table, "shake", theme.BAD)
            return
        row = [set(found.cards) for found in state.found].index(set(verdict.cards))
        in_row: list[Place] = [(row, card) for card in verdict.cards]
        new = verdict.outcome == "set"
        self._gesture(on_table, "still", theme.GOOD if new else theme.ACCENT)
        self._gesture(in_row, "still" if new else "hop", theme.GOOD if new else theme.ACCENT)

    def cheer(self) -> None:
        for order, place in enumerate(self.sprites):
            self._gesture([place], "hop", theme.ACCENT, wait_s=0.5 + order % 30 * _STAGGER_S)

    def _gesture(
        self,
        places: Iterable[Place],
        gesture: Literal["shake", "hop", "press", "still"],
        ring: Colour | None = None,
        wait_s: float = 0,
    ) -> None:
        for place in self.sprites.keys() & places:
            sprite = self.sprites[place]
            sprite.gesture("still" if self._host.preferences.reduced_motion else gesture, wait_s)
            sprite.gesture_ring = ring
            self._changing.add(place)


def _on_the_table(cards: Iterable[Card]) -> list[Place]:
    return [(None, card) for card in cards]
