import math

import pytest

from tests.ui.boards.vatikan.tables import at, held, laid, sit_down
from tests.ui.boards.vatikan.test_drawing import RUNS

CROWD = "|".join(map(" ".join, RUNS[:29]))


def boxes(game):
    return {(card.spot.look.card, card.spot.box) for card in laid(game)}


@pytest.mark.parametrize("size", [(1024, 712), (800, 1224), (390, 788)])
def test_a_card_stays_where_it_is_dropped_and_no_other_moves(size):
    game = sit_down(CROWD, "KS KD", "KC KH", size=size)
    before, place = boxes(game), game.presenter.plan.melds[-1][0].moved(9, 0).centre
    game.drag(held(game, "KS"), place)
    ((card, box),) = boxes(game) - before
    assert (card, before <= boxes(game)) == ("KS", True)
    assert math.dist(box.centre, place) < 4


def test_the_felt_does_not_make_way_for_a_growing_hand():
    few, many = (sit_down("KC KD KS", " ".join(map(" ".join, RUNS[:n])), "KH") for n in (1, 12))
    assert boxes(few) == boxes(many)


def test_a_whole_meld_is_nudged_along_and_tidy_brings_it_back():
    game = sit_down("3C 4C 5C", "KS")
    before, (x, y) = boxes(game), at(game, 0, 0)
    game.touch("down", x, y)
    game.run(0.6)
    game.touch("move", x + 100, y)
    game.touch("up", x + 100, y)
    assert at(game, 0, 1) == pytest.approx((x + 100, y), abs=4)
    assert game.area("Draw").action
    game.press("Tidy")
    assert boxes(game) == before


def test_a_fan_of_cards_joins_a_meld_that_it_touches():
    game = sit_down("3C 4C 5C", "6C 7C")
    for card in ("6C", "7C"):
        game.tap(*held(game, card))
    game.drag(held(game, "6C"), at(game, 0, 2, across=1.8))
    assert len(game.state.table) == 1


def test_the_arrows_go_by_where_the_cards_lie():
    game = sit_down("3C 4C 5C", "KS QD")
    felt, visited = game.presenter.plan.felt, []
    game.drag(held(game, "KS"), (felt.right - 40, felt.bottom - 40))
    game.drag(held(game, "QD"), (felt.right - 40, felt.y + 40))
    for key in ("left", "right", "up", "down", "down", "down"):
        game.key(key)
        visited.append(game.state.pointers[0].cursor)
    assert visited == [(0, 2), (2, 0), (1, 0), (2, 0), (3, 0), (1, 0)]
