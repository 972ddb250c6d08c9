"""A game as JSON, as a text picture and in words."""

from ticktape.engine import JsonObject, Notice
from ticktape.games.set_puzzle.cards import Card, face
from ticktape.games.set_puzzle.grid import ROWS
from ticktape.games.set_puzzle.state import SetState

_NOTICES = {
    "claim_first": "Claim first: press your own button or key.",
    "claimed": "{} claimed first.",
    "computer_seat": "{} makes its own claims.",
    "computer_stays": "A computer does not give up.",
    "computers_only": "Only computers play in this game.",
    "confirm_give_up": "Give up? Press it again to see what you missed.",
    "found_before": "You have found that set already.",
    "given_up": "{} has given up.",
    "no_card": "There is no card in that place.",
    "no_hints": "There are no hints in a game for several players.",
    "no_more_hints": "Two cards are shown. Only one card completes them.",
    "no_seat": "Nobody sits in that seat.",
    "other_seat": "That is the seat of {}.",
    "too_slow": "{} ran out of time, and loses a point.",
}

_FLAWS = {
    "number": "two cards show {}, the other shows {}",
    "colour": "two are {}, one is {}",
    "shading": "two are {}, one is {}",
    "shape": "two have {}s, one has {}s",
}


def summary(state: SetState) -> JsonObject:
    return summary_1(state) | {
        "names": list(state.names),
        "cursors": list(state.cursors),
        "giving_up": [{"seat": one.seat, "at": one.tick} for one in state.giving_up],
        "given_up": list(state.given_up),
    }


def summary_1(state: SetState) -> JsonObject:
    turn, verdict = state.turn, state.verdict
    return {
        "mode": state.mode,
        "seats": list(state.seats),
        "cards": list(state.table),
        "deck": list(state.deck),
        "selected": list(state.selected),
        "cursor": state.cursor,
        "hinted": list(state.hinted),
        "total": len(state.sets),
        "found": [list(found.cards) for found in state.found],
        "found_by": [found.seat for found in state.found],
        "found_at": [found.tick for found in state.found],
        "missed": [list(cards) for cards in state.missed],
        "attempts": verdict.number if verdict else 0,
        "claim": {"seat": turn.seat, "until": turn.until_tick} if turn else None,
        "points": list(state.points),
        "winners": list(state.winners),
    }


def explain(notice: Notice) -> str:
    if notice.code == "not_a_set":
        feature, pair, odd = map(str, notice.args)
        return f"Not a set. {feature.capitalize()}: {_FLAWS[feature].format(pair, odd)}."
    return _NOTICES[notice.code].format(*notice.args)


def card_name(card: Card) -> str:
    """Such as "two red striped ovals"."""
    return " ".join(face(card)) + ("" if face(card).number == "one" else "s")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def outcome(state: SetState) -> str:
    if not state.alone:
        *others, last = map(state.name_of, state.winners)
        return f"{', '.join(others)} and {last} tie" if others else f"{last} wins!"
    if state.missed:
        return f"You missed {counted(len(state.missed), 'set')}"
    return "Every set found!" if state.is_puzzle else "You played out the deck!"


def progress(state: SetState) -> str:
    count = len(state.found)
    if state.is_puzzle:
        return f"{count} of {len(state.sets)}"
    return counted(count, "set")


def achieved(state: SetState) -> str:
    return " ".join(sorted(state.found[-1].cards)) if state.found else ""


def moment(before: SetState, after: SetState) -> str | None:
    verdict = after.verdict
    if verdict and verdict != before.verdict:
        what = {"set": "Set", "again": "Found before", "miss": "Miss", "late": "Too slow"}
        whose = "" if after.alone else f": {after.name_of(verdict.seat)}"
        return what[verdict.outcome] + whose
    if len(after.hinted) > len(before.hinted):
        return "Hint"
    if not after.alone and after.given_up != before.given_up:
        return f"Gave up: {after.name_of(after.given_up[-1])}"
    return "Gave up" if after.finished and not before.finished else None


def picture(state: SetState) -> str:
    cells = [_cell(state, slot) for slot in range(len(state.table))]
    lines = []
    for row in range(min(ROWS, len(cells))):
        lines += ["  ".join(parts).rstrip() for parts in zip(*cells[row::ROWS], strict=True)]
        lines.append("")
    in_deck = "" if state.is_puzzle else f", {len(state.deck)} cards in the deck"
    lines.append(f"Found {progress(state)}{in_deck}")
    if state.is_puzzle:
        lines += [f"  {' '.join(found.cards)}" for found in state.found]
    lines += [f"Missed {' '.join(cards)}" for cards in state.missed]
    if not state.alone:
        lines += [_seat_line(state, seat) for seat in range(len(state.seats))]
    return "\n".join(lines)


def _cell(state: SetState, slot: int) -> list[str]:
    card = state.table[slot]
    number, colour, shading, shape = card_name(card).split()
    marks = {">": slot in state.cursors, "*": slot in state.selected, "?": card in state.hinted}
    title = f"[{slot}] {card} {''.join(mark for mark, shown in marks.items() if shown)}"
    return [f"{line:<17}" for line in (title, f"{number} {colour}", f"{shading} {shape}")]


def _seat_line(state: SetState, seat: int) -> str:
    picking = " (picking)" if state.turn and state.turn.seat == seat else ""
    out = " (gave up)" if seat in state.given_up else ""
    return f"{state.name_of(seat)}: {state.points[seat]}{picking}{out}"
