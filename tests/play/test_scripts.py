"""The API as a script uses it: pickling, NumPy's integers, bots for seats, and typed replays."""

import copy
import pickle

import attrs
import numpy as np
import pytest

import ticktape
from tests.support import toys
from tests.support.duel import DUEL, Shoot
from tests.support.toys import CRATES, OVERLAPS, RAISES
from ticktape import DataError, KeyDown, Replay, Rng, Tick, sender_of, sent_by, simulate, verify

GAMES = ticktape.installed_games()
BUILT_IN = ["pacman", "set", "vatikan", "lemmings"]


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("name", BUILT_IN)
def test_games_bots_states_and_replays_pickle(name):
    game = GAMES[name]
    assert pickled(game) is copy.deepcopy(game) is game
    assert pickled(game.under_rules(1)) is game.under_rules(1)
    assert [pickled(bot).name for bot in game.bots] == [bot.name for bot in game.bots]
    replay = simulate(game, seed=np.int64(1), limit_s=np.int8(3))
    end = replay.state_at(np.int16(replay.length))
    twin = pickled(replay)
    assert (twin.header, twin.entries) == (replay.header, replay.entries)
    assert twin.state_at(twin.length) == pickled(end) == end
    assert game.apply(pickled(end), Tick()) == game.apply(end, Tick())
    settings = game.read_settings({})
    assert game.start(settings, np.int64(1)) == game.start(settings, 1)
    assert type(game.leap(game.start(settings, 1), np.uint8(3)).tick) is int


def test_a_game_that_is_not_installed_pickles_by_value_or_as_its_modules_variable():
    narrow = pickled(attrs.evolve(CRATES, ticks_per_s=7))
    assert (narrow.name, narrow.ticks_per_s, narrow.reduce) == ("crates", 7, toys.reduce)
    assert pickled(DUEL) is DUEL
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(attrs.evolve(GAMES["pacman"], picture=lambda state: ""))


def test_numpys_integers_serve_in_settings_events_seats_and_the_generator():
    def picker(view, seat):
        return [{"event": "pick", "slot": np.uint8(3)}] if view.tick == 0 else None

    replay = simulate("set", seed=1, settings={"claim_s": np.int32(9)}, bot=picker, limit_s=1)
    assert type(replay.settings["claim_s"]) is int
    assert replay.game.summary(replay.state_at(1))["selected"] == [3]
    shot = Replay.from_events(DUEL, [sent_by(np.int64(0), Shoot(np.int64(4)))], seed=np.uint64(1))
    assert [(type(one.cell), type(sender_of(one))) for one in shot.events()] == [(int, int)]
    assert Rng(np.int64(5)).below(np.int8(100)) == Rng(5).below(100)


@pytest.mark.parametrize("seed", [1.5, np.float64(1), "1", True, np.True_, -1])
def test_a_seed_must_still_be_a_whole_number(seed):
    for make in simulate, lambda game, seed: Replay.from_events(game, [], seed=seed):
        with pytest.raises(DataError, match=r"whole number|out of range"):
            make(CRATES, seed=seed)


def test_an_exception_from_the_rules_carries_the_replay_that_raises_it_again():
    with pytest.raises(IndexError) as raised:
        simulate(RAISES, seed=1)
    replay = pickled(raised.value).replay
    failure = verify(replay).failure
    assert (failure.name, failure.position) == ("IndexError", replay.length)
    assert failure.event == KeyDown("dig")


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "division"),
        (lambda: KeyDown("dig"), DataError, "'late' at tick 7: expected a list of events"),
        (lambda: ["dig"], DataError, "expected an event"),
        (lambda: [{"event": "shuot"}], DataError, "did you mean 'shout'"),
        (lambda: [KeyDown("jump")], DataError, "unknown key 'jump'"),
    ],
)
def test_a_bots_failure_carries_the_replay_so_far(move, error, cause):
    def late(view, seat):
        return move() if view.tick == 7 else []

    with pytest.raises(error, match=cause) as raised:
        simulate(CRATES, seed=1, bot=late)
    assert list(raised.value.replay.events()) == [Tick()] * 7


def test_each_seat_can_have_its_own_bot():
    def shots(*bots):
        replay = simulate(DUEL, seed=1, bot=bots)
        return replay.meta["bot"], replay.state_at(replay.length).shots[:2]

    one, two = (ticktape.Bot(str(n), lambda view, seat, n=n: [Shoot(n)]) for n in (1, 2))
    assert shots(one, two) == ("1, 2", (1, 2))
    assert shots(two, None) == ("2, gunner", (2, 7))
    with pytest.raises(DataError, match="have 2, not 3 bots"):
        shots(one, two, one)


def test_a_bot_in_a_computers_seat_may_press_keys():
    def drawer(view, seat):
        return [{"event": "key_down", "key": "draw"}]

    replay = simulate("vatikan", seed=1, bot=[drawer, drawer], limit_s=1)
    assert {sender_of(event) for event in replay.events()} == {None, 0, 1}
    assert replay.settings["players"][1]["kind"] == "human"


def test_a_replay_is_rebuilt_from_its_events_seed_and_settings(tmp_path):
    played = simulate(DUEL, seed=3, settings={"computers": [True, True]}, limit_s=5)
    Replay.from_events(DUEL, played.events(), seed=played.seed, settings=played.settings).save(
        tmp_path / "rebuilt.jsonl"
    )
    rebuilt = Replay.load(tmp_path / "rebuilt.jsonl", game=DUEL)
    assert rebuilt.settings == {"computers": [True, True]}
    assert list(rebuilt.states()) == list(played.states())
    assert list(map(sender_of, rebuilt.events())) == list(map(sender_of, played.events()))


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([Tick(), {"event": "shout"}], "events.1: the field 'words' is missing"),
        ([{"event": "tick", "count": 0}], "events.0: 0 is out of range"),
        ([{"event": "tick", "count": 10**7}, Tick()], "limit of 10,000,000 events"),
        ([Shoot(1)], "unknown event 'shoot'"),
        (["left"], "events.0: expected an event"),
    ],
)
def test_events_that_no_file_could_hold_are_refused(events, cause):
    with pytest.raises(DataError, match=cause):
        Replay.from_events(CRATES, events, seed=1)


def test_verify_finds_a_broken_invariant_and_a_changed_result():
    events = [KeyDown("right"), Tick(), KeyDown("right")]
    assert verify(Replay.from_events(CRATES, events, seed=1)).ok
    broken = verify(Replay.from_events(OVERLAPS, events, seed=1))
    assert (bool(broken), broken.ok) == (False, False)
    assert (broken.failure.name, broken.failure.position) == ("one_item_per_cell", 3)
    played = simulate(CRATES, seed=1)
    assert verify(played).failure is None
    reseeded = Replay(attrs.evolve(played.header, seed=2), played.entries)
    assert verify(reseeded).failure.kind == "check"
