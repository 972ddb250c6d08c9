import attrs
import pytest
from hypothesis import find

from tests.support.duel import DUEL, HUMMING, Shoot
from ticktape import Game, sender_of
from ticktape.testing import conformance, inputs

TestDuel = conformance(HUMMING)


class Unguarded(Game):
    def refusal(self, state, event):
        return None


BROKEN = {
    "a move is allowed out of turn": attrs.evolve(DUEL, out_of_turn=(Shoot,)),
    "so is its key, and there is no bot": attrs.evolve(DUEL, out_of_turn=("fire",), bots=()),
    "nothing is refused": Unguarded(**attrs.asdict(DUEL, recurse=False)),
}


@pytest.mark.parametrize("game", BROKEN.values(), ids=BROKEN)
def test_the_suite_fails_a_game_in_which_a_seat_can_move_out_of_turn(game):
    with pytest.raises(AssertionError, match="moved out of turn"):
        conformance(game)().test_no_seat_moves_out_of_turn()


def test_the_suite_fails_a_misspelt_action():
    with pytest.raises(AssertionError, match="'humm', which is no event or key"):
        conformance(attrs.evolve(DUEL, out_of_turn=("humm",)))().test_no_seat_moves_out_of_turn()


@pytest.mark.parametrize("sender", [None, 0, 1, 2])
def test_made_up_inputs_come_from_any_seat_or_none(sender):
    assert sender_of(find(inputs(DUEL), lambda event: sender_of(event) == sender)) == sender
