"""A state as JSON, as text, and as the words for what just happened."""

from ticktape.engine import JsonObject, to_json
from ticktape.games.vatikan.cards import spelt
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import Layout, VatikanState


def summary(state: VatikanState) -> JsonObject:
    return rules_1_summary(state) | {
        "gave_up": list(state.gave_up),
        "pointers": to_json(state.pointers),
        "spots": _spots(state.layout),
        "begun_spots": _spots(state.begun),
        "looked_at": state.looked_at,
        "grade": state.grade,
        "deal": state.deal,
        "deals": state.deals,
        "scores": [list(points) for points in state.scores],
        "totals": state.totals,
        "generator": str(state.rng),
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


def _spots(layout: Layout) -> JsonObject:
    return {felt.shape: [list(spot) for spot in felt.spots] for felt in layout.felts}


def picture(state: VatikanState) -> str:
    lines = [f"Table ({cards_phrase(len(state.stock))} in the stock)"]
    if state.deals > 1:
        lines.insert(0, deal_phrase(state))
    for row, cards in enumerate(state.table):
        flaw = "" if meld_or_none(cards, state.variant) else "   (no meld)"
        lines.append(f"{row:>4}  {spelt(cards)}{flaw}")
    for seat, player in enumerate(state.players):
        to_move = ">" if seat == state.turn and not state.finished else " "
        facts = [player.level or "human", *([] if state.opened[seat] else ["not opened"])]
        facts += ["gave up"] if state.gave_up[seat] else []
        facts += [f"total {state.totals[seat]}"] if state.deals > 1 else []
        lines.append(f"{to_move} {player.name} ({', '.join(facts)}): {spelt(state.hands[seat])}")
    if state.finished or state.between_deals:
        lines.append(outcome(state))
    return "\n".join(map(str.rstrip, lines))


def cards_phrase(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def deal_phrase(state: VatikanState) -> str:
    return f"Deal {state.deal} of {state.deals}"


def draw_word(state: VatikanState) -> str:
    """What to call the `draw` event."""
    return "Draw" if state.stock else "Pass"


def outcome(state: VatikanState) -> str:
    """Of the game, or else of the deal that is just over."""
    if state.grade:
        return "Solved" if state.winners else "Not solved"
    winners = state.winners or [seat for seat, points in enumerate(state.scores[-1]) if points > 0]
    names = " and ".join(state.players[seat].name for seat in winners)
    prize = f"deal {state.deal}" if state.between_deals else "the match" * (state.deals > 1)
    return (
        f"{names} wins {prize}".strip()
        if len(winners) == 1
        else f"{names} share {prize or 'the win'}"
    )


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
    if after.finished != before.finished or len(after.scores) > len(before.scores):
        return outcome(after)
    if after.deal != before.deal:
        return deal_phrase(after)
    if after.gave_up != before.gave_up:
        seat = min(set(before.remaining) ^ set(after.remaining))
        return f"{after.players[seat].name} gives up"
    past = after.past_turns[before.turn]
    if after.turn == before.turn or past is None or not past.laid:
        return None
    verb = "lays" if before.opened[before.turn] else "opens with"
    return f"{before.player.name} {verb} {cards_phrase(past.laid)}"
