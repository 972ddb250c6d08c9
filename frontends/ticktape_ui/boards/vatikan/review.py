"""After a game: the turns in which more could have been laid, and how."""

from collections.abc import Sequence

from ticktape import Event
from ticktape.games.vatikan.breakage import broken_melds
from ticktape.games.vatikan.describe import cards_phrase
from ticktape.games.vatikan.events import Arrange, Done, Play
from ticktape.games.vatikan.legality import added_cards
from ticktape.games.vatikan.solver import single_moves
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Missed
from ticktape_ui.boards.vatikan.wording import melds_phrase


def missed(before: VatikanState, after: VatikanState, best: Sequence[Event]) -> Missed | None:
    if not (best and isinstance(best[0], Play)):
        return None
    goal, seat = best[0].table, before.turn
    most = added_cards(before.this_turn, goal).total()
    laid = max(0, len(before.begun.hand) - len(after.hands[seat]))
    if before.grade and laid < most:
        title, detail = "The solution", f"It breaks up {melds_phrase(before.grade)}."
    elif before.grade and (broken := broken_in(after)) > before.grade:
        title, detail = (
            "A neater solution",
            f"You broke up {broken} melds, where {before.grade} would do.",
        )
    elif laid < most and not after.gave_up[seat]:
        went_out = most == len(before.begun.hand)
        title = (
            "You could have gone out" if went_out else f"{cards_phrase(most)} could have been laid"
        )
        did = f"laid {laid}" if laid else "drew" if before.stock else "passed"
        detail = f"You {did}, with {cards_phrase(len(before.begun.hand))} in hand."
    else:
        return None
    moves = single_moves(before.table, before.hands[seat], goal)
    return Missed(title, detail, [*(Arrange(move.table) for move in moves), Done()])


def broken_in(solved: VatikanState) -> int:
    return broken_melds(solved.first_table, solved.table, solved.variant)
