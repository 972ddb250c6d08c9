"""Prepared games, and where their cards are."""

from tests.games.vatikan.positions import cards, table
from tests.support.boards import Table
from ticktape.games.vatikan.events import HAND

ADA = {"name": "Ada", "kind": "computer", "level": "expert"}


def settings(melds, hand, other="2C 9D", opponent=ADA, **more):
    position = {"table": table(melds), "hands": [cards(hand), cards(other)], "opened": [True] * 2}
    return {"players": [{"name": "Player"}, opponent], "position": position | more}


def sit_down(*position, options=None, size=(1024, 712), **more):
    game = Table("vatikan", options=options, size=size, **settings(*position, **more))
    game.run(1)
    return game


def at(game, row, index=0, across=0.5):
    box = game.presenter.plan.row(row, game.host.seat)[index]
    return box.x + across * box.width, box.centre[1]


def held(game, card):
    return at(game, HAND, game.state.hands[game.host.seat].index(card))


def free_felt(game):
    return at(game, game.state.free_felt)


def laid(game):
    on_table = (card for card in game.presenter.cards.shown if card.spot.seat is None)
    return sorted(on_table, key=lambda card: card.spot.place)


def on_show(game):
    shown = game.presenter.cards.shown
    return sorted(card.spot.look.card for card in shown if card.spot.seat is not None)


def all_at_home(game):
    return all(card.sprite.box == card.spot.box for card in game.presenter.cards.shown)


def until_my_turn(game):
    for _ in range(100):
        game.frames()
        if game.state.turn == 0:
            return
    raise AssertionError("the computer did not move")
