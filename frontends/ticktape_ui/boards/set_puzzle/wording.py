"""What the board says."""

from ticktape import Notice
from ticktape.games.set_puzzle.describe import card_name, counted
from ticktape.games.set_puzzle.grid import TABLE_SIZE
from ticktape.games.set_puzzle.settings import TICKS_PER_S
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Colour, clock_text, theme
from ticktape_ui.boards.set_puzzle import palette

HINT, GIVE_UP, PICK, POINT, CLAIM = "Hint", "Give up", "Pick", "Point, pick", "Claim"

_PRAISE_TICKS = 3 * TICKS_PER_S


def news(state: SetState, asked: int | None) -> tuple[str, Colour] | None:
    """What is going on. `asked` is a seat at this device that has yet to confirm giving up."""
    verdict, fresh = state.verdict, state.tick - state.search_began_tick < _PRAISE_TICKS
    if asked is not None:
        whose = "" if state.alone else f", {state.name_of(asked)}"
        return f"Give up{whose}? Wait a second, then press it again.", theme.ACCENT
    if state.turn:
        words = f"{state.name_of(state.turn.seat)} calls “Set!” and has {state.seconds_to_pick} s."
        return words, palette.SEATS[state.turn.seat]
    if verdict and verdict.outcome == "set" and fresh:
        whose = "Set!" if state.alone else f"A set for {state.name_of(verdict.seat)}!"
        return f"{whose}  +{verdict.points}", theme.GOOD
    if state.hinted:
        marked = "card is" if len(state.hinted) == 1 else "cards are"
        return f"The marked {marked} part of a set.", palette.HINT
    return None


def colour_of(notice: Notice) -> Colour:
    return theme.BAD if notice.code in ("not_a_set", "too_slow") else theme.ACCENT


def advice(state: SetState) -> str:
    if state.missed:
        return "Each set that was left lights up in turn."
    if state.finished and state.is_puzzle:
        return "There are no more sets to find."
    if state.finished:
        return "The deck is empty, and no set is left."
    if len(state.table) > TABLE_SIZE:
        return f"There was no set, so more cards were dealt. These {len(state.table)} hold one."
    if len(state.people) > 1:
        return "See a set? Claim it, then pick its three cards."
    return "Find three cards with each feature all the same or all different."


def subtitle(state: SetState, shown_left: int = 0) -> str:
    """Below the count of sets. `shown_left` of those on the table are listed too."""
    if state.missed:
        return f"found, and {len(state.missed)} missed"
    if shown_left:
        return f"found, and {shown_left} more on the table"
    return "sets found" if state.is_puzzle else f"{counted(len(state.deck), 'card')} in the deck"


def duration(ticks: int) -> str:
    seconds = round(ticks / TICKS_PER_S)
    return f"{seconds} s" if seconds < 100 else clock_text(seconds, 1)


def tally(state: SetState) -> list[tuple[str, str]]:
    if len(ticks := state.search_ticks) < 2:
        return []
    figures = {
        "Quickest set": min(ticks),
        "Slowest": max(ticks),
        "Average": sum(ticks) // len(ticks),
    }
    return [(label, duration(value)) for label, value in figures.items()]


def card_label(state: SetState, slot: int) -> str:
    card = state.table[slot]
    return (
        card_name(card)
        + ", hinted" * (card in state.hinted)
        + ", picked" * (slot in state.selected)
    )


def seat_note(state: SetState, seat: int, key: str, *, brief: bool) -> str:
    """`key` claims for the seat, if it is played from this device."""
    if seat in state.winners:
        return "Winner"
    if seat in state.given_up:
        return "Gave up"
    if any(request.seat == seat for request in state.giving_up):
        return "Giving up?"
    if key:
        return f"Press {key}" if brief else f"Tap, or press {key}"
    return state.seats[seat].capitalize()
