"""Every card in sight: on the table, among the sets found, and on the way between."""

from collections.abc import Iterable
from typing import TypeAlias

from kivy.graphics import InstructionGroup

from ticktape.games.set_puzzle.cards import Card
from ticktape.games.set_puzzle.events import SLOT_ACTIONS
from ticktape.games.set_puzzle.state import SetState, Verdict
from ticktape_ui import theme
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.card import Look
from ticktape_ui.boards.set_puzzle.plan import Plan, listed_sets
from ticktape_ui.boards.set_puzzle.sprite import CardSprite, Motion
from ticktape_kivy.sketch import Box
from ticktape_ui.theme import Colour
from ticktape_kivy.view import Host, Role

Place: TypeAlias = tuple[int | None, Card]
"""A card, and its row among the listed sets or None for the table."""

_ADMIRE_S = 0.25
_STAGGER_S = 0.04


class Scene:
    def __init__(self, host: Host) -> None:
        keyed = host.role is Role.PLAY and not host.preferences.touch_pad
        self._keys = [host.key_label(action) if keyed else "" for action in SLOT_ACTIONS]
        self._colour_blind = host.preferences.colour_blind
        self._calm = host.preferences.reduced_motion
        self.instructions = InstructionGroup()
        self.sprites: dict[Place, CardSprite] = {}

    def advance(self, elapsed_s: float) -> None:
        for sprite in self.sprites.values():
            sprite.advance(elapsed_s)

    def arrange(self, state: SetState, plan: Plan, *, animate: bool) -> None:
        """Give each card its home. New ones come from the deck, or from the table to their row."""
        homes: dict[Place, Box] = {
            (None, card): plan.slots[slot] for slot, card in enumerate(state.table)
        }
        for row, (cards, boxes) in enumerate(zip(listed_sets(state), plan.rows, strict=False)):
            homes |= {(row, card): box for card, box in zip(cards, boxes, strict=True)}
        animate = animate and not self._calm
        wait_s = _ADMIRE_S if self.sprites else 0
        arrivals = [place for place in homes if place not in self.sprites]
        for place in homes.keys() & self.sprites.keys():
            if animate:
                self.sprites[place].slide_to(homes[place], wait_s)
            else:
                self.sprites[place].settle(homes[place])
        for order, place in enumerate(arrivals):
            sprite = self.sprites[place] = CardSprite(place[1], homes[place])
            self.instructions.add(sprite.instructions)
            source = self.sprites.get((None, place[1])) if place[0] is not None else None
            if animate and source:
                sprite.fly_from(source.box, wait_s + order % 3 * _STAGGER_S, hidden=state.is_puzzle)
            elif animate:
                sprite.fly_from(plan.deck, 1.4 * wait_s + order * _STAGGER_S, hidden=True)
        for place in self.sprites.keys() - homes.keys():
            self.instructions.remove(self.sprites.pop(place).instructions)

    def mark(self, state: SetState, spotlight: int | None) -> None:
        """`spotlight` is the row of a missed set to point out on the table."""
        lit = () if spotlight is None else listed_sets(state)[spotlight]
        for (row, card), sprite in self.sprites.items():
            if row is None:
                sprite.look = self._look_on_the_table(state, card, lit)
            else:
                dimmed = row >= len(state.found) and row != spotlight
                ring = theme.BAD if row == spotlight else None
                sprite.look = Look(self._colour_blind, ring, dimmed=dimmed)

    def react(self, before: SetState, state: SetState) -> None:
        changed = set(before.selected) ^ set(state.selected)
        if before.table == state.table:
            self._gesture([(None, state.table[slot]) for slot in changed], "press")
        if state.verdict and state.verdict != before.verdict:
            self._show_verdict(state, state.verdict)
        self._gesture([(None, card) for card in state.hinted[len(before.hinted) :]], "hop")

    def cheer(self) -> None:
        for order, place in enumerate(list(self.sprites)):
            self._gesture([place], "hop", theme.ACCENT, delay_s=0.5 + order % 30 * _STAGGER_S)

    def _show_verdict(self, state: SetState, verdict: Verdict) -> None:
        on_table: list[Place] = [(None, card) for card in verdict.cards]
        if verdict.outcome in ("miss", "late"):
            self._gesture(on_table, "shake", theme.BAD)
            return
        row = [set(found.cards) for found in state.found].index(set(verdict.cards))
        in_row: list[Place] = [(row, card) for card in verdict.cards]
        if verdict.outcome == "set":
            self._gesture(on_table + in_row, "still", theme.GOOD)
        else:
            self._gesture(on_table, "still", theme.ACCENT)
            self._gesture(in_row, "hop", theme.ACCENT)

    def _gesture(
        self,
        places: Iterable[Place],
        motion: Motion,
        ring: Colour | None = None,
        delay_s: float = 0,
    ) -> None:
        for place in places:
            if place in self.sprites:
                self.sprites[place].gesture("still" if self._calm else motion, ring, delay_s)

    def _look_on_the_table(self, state: SetState, card: Card, lit: tuple[Card, ...]) -> Look:
        slot = state.table.index(card)
        chosen = slot in state.selected
        ring = theme.BAD if card in lit else None
        if card in state.hinted:
            ring = palette.HINT
        if chosen:
            ring = palette.SEATS[state.turn.seat] if state.turn else theme.ACCENT
        return Look(
            colour_blind=self._colour_blind,
            ring=ring,
            chosen=chosen,
            cursor=slot == state.cursor,
            hinted=card in state.hinted,
            dimmed=bool(lit) and card not in lit,
            key="" if state.finished else self._keys[slot],
        )
