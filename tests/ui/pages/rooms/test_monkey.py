"""Keys and drags at random, over a slow line that breaks: no presenter minds what is foreseen."""

from random import Random

import attrs
import pytest

from tests.support.pages import BOARD
from ticktape_ui import Touch


def act(friend, dice):
    if dice.random() < 0.6:
        keys = [key for key in friend.page.game.keys if not key.action.startswith("give_up")]
        friend.key(dice.choice(keys).bindings[0])
        return
    start, end = ((dice.uniform(0, BOARD[0]), dice.uniform(0, BOARD[1])) for _ in range(2))
    end = dice.choice([start, end])
    for phase, place in (("down", start), ("move", end), ("up", end)):
        friend.page.touch(Touch(0, phase, *place), *BOARD)
    friend.frames(1, 0.1)


@pytest.mark.parametrize("game", ["vatikan", "set"])
def test_every_screen_ends_on_the_servers_view(network, start, game, depth):
    friends, dice = start(game, graphics=True), Random(1)
    network.delay_s = 0.15
    for step in range(200 * depth):
        act(friend := dice.choice(friends), dice)
        if step % 70 == 69:
            friend.wires[-1].cut()
    friend.wait(8)
    play = network.find(friend.visit.room.code).room.play
    assert sum('"by_person":true' in row for row in network.rows[friend.visit.room.code]) > 100
    for seat, friend in enumerate(friends):
        truth = play.header.game.seen_by(play.state, seat)
        assert attrs.evolve(friend.state, tick=0) == attrs.evolve(truth, tick=0)
