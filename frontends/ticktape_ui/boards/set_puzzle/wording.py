"""What the view says."""

from ticktape.games.set_puzzle.describe import explain
from ticktape.games.set_puzzle.grid import TABLE_SIZE
from ticktape.games.set_puzzle.settings import TICKS_PER_S
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import theme
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.theme import Colour

_PRAISE_TICKS = 3 * TICKS_PER_S


def message(state: SetState) -> tuple[str, Colour]:
    """The line under the table."""
    if state.finished:
        return _last_words(state), theme.MUTED
    if state.notice:
        wrong = state.notice.code in ("not_a_set", "too_slow")
        return explain(state.notice), theme.BAD if wrong else theme.ACCENT
    if state.turn:
        return f"{state.name_of(state.turn.seat)} calls “Set!”", palette.SEATS[state.turn.seat]
    verdict, fresh = state.verdict, state.tick - state.search_began_tick < _PRAISE_TICKS
    if verdict and verdict.outcome == "set" and fresh:
        whose = "Set!" if state.alone else f"A set for {state.name_of(verdict.seat)}!"
        return f"{whose}  +{verdict.points}", theme.GOOD
    if state.hinted:
        marked = "card is" if len(state.hinted) == 1 else "cards are"
        return f"The marked {marked} part of a set.", palette.HINT
    return _advice(state), theme.MUTED


def _advice(state: SetState) -> str:
    if len(state.table) > TABLE_SIZE:
        return f"There was no set, so more cards were dealt. These {len(state.table)} hold one."
    if len(state.humans) > 1:
        return "See a set? Claim it, then pick its three cards."
    return "Find three cards with each feature all the same or all different."


def _last_words(state: SetState) -> str:
    if state.missed:
        return "Each set that was left lights up in turn."
    if state.is_puzzle:
        return "There are no more sets to find."
    return "The deck is empty, and no set is left."
