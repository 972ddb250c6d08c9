import dataclasses
import json
import sys
from enum import Enum
from typing import Any, NamedTuple

import attrs
import pytest

from tests.support.duel import DUEL
from ticktape import DataError, GameState, Notice, sender_of, sent_by
from ticktape.engine.registry import GAMES
from ticktape.rooms import views
from ticktape.rooms.protocol import Welcome
from ticktape.testing.rooms import require_views_travel
from ticktape.testing.secrecy import require_secrecy
from ticktape.version import VERSION


class Suit(Enum):
    RED = 1


class Cell(NamedTuple):
    x: int
    y: int


@dataclasses.dataclass(frozen=True)
class Chip:
    worth: int


@attrs.frozen(kw_only=True, cache_hash=True)
class Box(GameState):
    held: Any = None
    hands: tuple[str, ...] = ("a", "b")


BOXES = attrs.evolve(
    DUEL,
    start=lambda settings, seed: Box(),
    seats=lambda state: DUEL.seats(DUEL.start(DUEL.settings(), 0)),
)
VALUES = [
    *(None, True, 1, 2**70, "1", b"\x00\xff", frozenset({(1, 2), (3,)}), Suit.RED, range(3), 0.5),
    *(Cell(1, 2), Cell(1, 3), (1, 3), (1, 3, 5), (), Chip(4), ((1,), Chip(5)), ((2,), Chip(5))),
]


def over_the_wire(data):
    return json.loads(json.dumps(data))


def with_view(view):
    return attrs.evolve(BOXES, view=view)


def test_every_frozen_value_arrives_whole_and_as_a_patch_to_any_other():
    codec = views.codec_of(BOXES)
    for old in (Box(held=value, score=1) for value in VALUES):
        assert hash(codec.read(over_the_wire(views.whole(old)))) == hash(old)
        for new in (Box(held=value) for value in VALUES):
            patched = codec.read(over_the_wire(views.patch_between(old, new)), old)
            assert repr(patched.held) == repr(new.held) or isinstance(new.held, frozenset)
            assert (patched, patched.hands is old.hands) == (new, True)


def test_a_tick_alone_is_no_patch_and_a_stack_sends_only_its_top():
    assert views.patch_between(Box(), Box(tick=5)) is None
    patch = views.patch_between(Box(held=("a", "b")), Box(held=("a", "b", "c")))
    assert patch == {"~": {"held": {"keep": 2, "add": ["c"]}, "tick": 0}}


def test_a_notice_keeps_its_sender():
    old, new = (Box(notice=sent_by(seat, Notice("no"))) for seat in (None, 1))
    assert sender_of(views.codec_of(BOXES).read(views.patch_between(old, new), old).notice) == 1


@pytest.mark.parametrize(
    "held",
    [
        {"@": "this:s"},
        {"@": "subprocess:Popen"},
        {"@": "ticktape.play.launch:Launch", "game": 0, "settings": 0, "seed": 0, "record": 0},
        {"@": "bytes", "value": 7},
        {"~": {"nothing": 1}},
        {"keep": 1},
        {},
    ],
)
def test_only_the_games_own_loaded_classes_are_read(held):
    with pytest.raises(DataError):
        views.codec_of(BOXES).read({"~": {"held": held}}, Box())
    assert "this" not in sys.modules


def test_onlookers_get_what_no_view_blanks():
    def view(state, seat):
        hands = tuple(hand if at == seat else "?" for at, hand in enumerate(state.hands))
        return attrs.evolve(state, hands=hands)

    assert views.onlookers_view(with_view(view), Box(held=3)) == Box(held=3, hands=("?", "?"))


@pytest.mark.parametrize(
    "view",
    [
        lambda state, seat: attrs.evolve(state, held=state.hands[seat], hands=()),
        lambda state, seat: attrs.evolve(
            state, held=state.held or state.hands[seat], hands=("?",) * 2
        ),
    ],
)
def test_onlookers_get_nothing_of_a_view_that_moves_the_hand_elsewhere(view):
    assert views.onlookers_view(with_view(view), Box()) is None


def test_the_suite_finds_a_secret_that_decides_whether_onlookers_see_anything():
    def view(state, seat):
        own = state.hands[seat]
        hands = tuple(hand if at == seat else "?" for at, hand in enumerate(state.hands))
        return attrs.evolve(state, hands=hands, held=state.held or own == "joker")

    states = [Box(), Box(hands=("a", "joker"))]
    with pytest.raises(AssertionError, match="onlookers"):
        require_secrecy(with_view(view), states, lambda state, seat: [f"hands.{1 - seat}"])


def test_the_suite_finds_a_view_that_cannot_be_sent():
    require_views_travel(BOXES, [Box(held=value) for value in VALUES])
    with pytest.raises(DataError, match="holds a list"):
        require_views_travel(BOXES, [Box(held=[])])


@pytest.mark.parametrize(
    ("differs", "advice"),
    [
        ({"layout": "other", "app": "999"}, "upgrade this app"),
        ({"layout": "other", "app": "0.1"}, "upgrade the server"),
        ({"layout": "other"}, "install the same version of Vatikan on both"),
        ({"rules": 3}, "upgrade this app"),
        ({"game": "chess"}, "not installed here"),
    ],
)
def test_another_version_of_a_game_says_what_to_upgrade(differs, advice):
    codec = views.codec_of(GAMES.get("vatikan"))
    facts = {"game": "vatikan", "rules": 2, "layout": codec.layout, "seat": 0, "turn_s": None}
    welcome = Welcome(app=VERSION, bots=(), **facts)
    assert views.codec_for(attrs.evolve(welcome, app="999")) is codec
    with pytest.raises(DataError, match=advice):
        views.codec_for(attrs.evolve(welcome, **differs))


def test_the_layout_changes_with_a_field():
    def layout(*fields):
        kind = attrs.make_class("State", fields, (GameState,), frozen=True, kw_only=True)
        state = kind(**dict.fromkeys(fields))
        return views.codec_of(attrs.evolve(DUEL, start=lambda settings, seed: state)).layout

    assert layout("a") == layout("a") != layout("a", "b")
