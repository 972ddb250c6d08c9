"""A state as JSON, as text, and as the words for what just happened."""

from ticktape.engine import JsonObject, to_json
from ticktape.games.vatikan.cards import spelt
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import Layout, VatikanState


def summary(state: VatikanState) -> JsonObject:
    return rules_1_summary(state) | {
        "gave_up": list(state.gave_up),
        "pointers": to_json(state.pointers),
    }


def rules_1_summary(state: VatikanState) -> JsonObject:
    pointer = state.pointers[state.turn]
    return {
        "variant": state.variant.name,
        "players": to_json(state.players),
        "table": [list(cards) for cards in state.table],
        "hands": [list(hand) for hand in state.hands],
        "stock": len(state.stock),
        "stock_order": spelt(state.stock),
        "out_of_game": spelt(state.out_of_game),
        "turn": state.turn,
        "opened": list(state.opened),
        "passes": state.passes,
        "winners": list(state.winners),
        "past_turns": [
            past and {"table": list(map(spelt, past.table)), "laid": past.laid, "drawn": past.drawn}
            for past in state.past_turns
        ],
        "begun": _layout(state.begun),
        "undo": [_layout(layout) for layout in state.undo],
        "cursor": list(pointer.cursor),
        "selected": [list(place) for place in pointer.selected],
        "holder": state.holder,
    }


def _layout(layout: Layout) -> JsonObject:
    return {"table": list(map(spelt, layout.table)), "hand": spelt(layout.hand)}


def picture(state: VatikanState) -> str:
    lines = [f"Table ({cards_phrase(len(state.stock))} in the stock)"]
    for row, cards in enumerate(state.table):
        flaw = "" if meld_or_none(cards, state.variant) else "   (no meld)"
        lines.append(f"{row:>4}  {spelt(cards)}{flaw}")
    for seat, player in enumerate(state.players):
        to_move = ">" if seat == state.turn and not state.finished else " "
        facts = [player.level or "human", *([] if state.opened[seat] else ["not opened"])]
        facts += ["gave up"] if state.gave_up[seat] else []
        lines.append(f"{to_move} {player.name} ({', '.join(facts)}): {spelt(state.hands[seat])}")
    if state.finished:
        lines.append(outcome(state))
    return "\n".join(map(str.rstrip, lines))


def cards_phrase(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def draw_word(state: VatikanState) -> str:
    """What to call the `draw` event."""
    return "Draw" if state.stock else "Pass"


def outcome(state: VatikanState) -> str:
    names = " and ".join(state.players[seat].name for seat in state.winners)
    return f"{names} wins" if len(state.winners) == 1 else f"{names} share the win"


def last_deed(state: VatikanState, seat: int) -> str:
    """What a seat did last: "laid 3 cards", "drew", "passed", "gave up", or nothing yet."""
    past = state.past_turns[seat]
    if state.gave_up[seat]:
        return "gave up"
    if past is None:
        return ""
    if past.laid:
        return f"laid {cards_phrase(past.laid)}"
    return "drew" if past.drawn else "passed"


def moment(before: VatikanState, after: VatikanState) -> str | None:
    if after.finished and not before.finished:
        return outcome(after)
    if after.gave_up != before.gave_up:
        seat = min(set(before.remaining) ^ set(after.remaining))
        return f"{after.players[seat].name} gives up"
    past = after.past_turns[before.turn]
    if after.turn == before.turn or past is None or not past.laid:
        return None
    verb = "lays" if before.opened[before.turn] else "opens with"
    return f"{before.player.name} {verb} {cards_phrase(past.laid)}"
