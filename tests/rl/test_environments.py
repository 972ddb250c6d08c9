import copy

import attrs
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import ticktape
from tests.support.duel import DUEL
from tests.support.toys import CRATES, RAISES
from ticktape import DataError, KeyDown, KeyUp, Status, Tick, sender_of
from ticktape.rl import gym_env, pettingzoo_env

SMALL_MAZE = ["#####", "#P.o#", "#####"]
TASKS = {
    "pacman": ("pacman", {}),
    "arcade": ("pacman", {"mode": "arcade", "maze": SMALL_MAZE, "ghosts": 0, "fruit_after_s": 0}),
    "set": ("set", {}),
    "set for three": ("set", {"mode": "full", "players": 3}),
    "vatikan": ("vatikan", {}),
    "lemmings": ("lemmings", {"flock": 10}),
    "plug-in": (CRATES, {}),
    "plug-in for two": (DUEL, {"computers": [False, False]}),
}
each_task = pytest.mark.parametrize(("game", "settings"), TASKS.values(), ids=TASKS)


def play(env, *names):
    return [env.step(env.action_names.index(name)) for name in names][-1]


def inputs(env):
    return [event for event in env.replay().events() if event != Tick()]


@each_task
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_checks_pass(game, settings):
    check_env(gym_env(game, settings))


@each_task
def test_pettingzoos_checks_pass(game, settings):
    api_test(pettingzoo_env(game, settings), num_cycles=10)
    seed_test(lambda: pettingzoo_env(game, settings), num_cycles=5)


@each_task
def test_an_episode_is_a_replay_of_what_the_learner_saw_and_earned(game, settings):
    env = gym_env(game, settings, limit_s=3, render_mode="ansi")
    env.action_space.seed(1)
    seen, info = env.reset(seed=np.int64(5))
    earned, ended, cut = 0, False, False
    while not (ended or cut):
        assert list(env.action_masks()) == list(info["action_mask"])
        seen, reward, ended, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        assert seen in env.observation_space
        earned += reward
    replay = env.replay()
    end = replay.state_at(replay.length)
    assert ticktape.verify(replay).ok
    assert (replay.seed, end.tick, end.finished, cut) == (5, info["tick"], ended, not ended)
    assert env.render() == env.game.picture(env.game.seen_by(end, 0))
    points = env.game.records.points
    assert earned == (points(end)[0] if points else end.score)


def test_a_plug_ins_key_is_held_for_the_step_and_its_picture_is_the_observation():
    env = gym_env(CRATES, step_ticks=2)
    env.reset(seed=1)
    assert env.action_names == ("wait", "left", "right", "dig")
    seen, reward, *_ = play(env, "wait", "right", "dig")
    assert ("".join(map(chr, seen[0, :5])), reward) == (".@#.\0", 1)
    assert list(env.replay().events())[:6] == [
        *(Tick(), Tick(), KeyDown("right"), Tick(), Tick(), KeyUp("right"))
    ]


def test_a_copy_goes_on_alone():
    env = gym_env("pacman")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    assert np.array_equal(play(twin, "left")[0], play(env, "left")[0])
    assert env.replay().length == twin.replay().length == 10


def test_other_seats_go_to_the_opponent_or_to_random_play():
    def quick(view, seat):
        return [{"event": "shoot", "cell": 3}]

    def shots(game, **options):
        env = gym_env(game, {"computers": [False, False]}, **options)
        env.reset(seed=1)
        play(env, "fire", "fire")
        replay = env.replay()
        return replay.state_at(replay.length).shots

    assert shots(DUEL) == (0, 7, 0, 7)
    assert shots(DUEL, opponent=quick) == (0, 3, 0, 3)
    assert shots(attrs.evolve(DUEL, bots=())) == (0, 0, 0, 0)


def test_every_seat_is_an_agent_unless_the_settings_name_a_computer():
    assert pettingzoo_env("vatikan").possible_agents == ["player_0", "player_1"]
    players = [{"name": "A", "kind": "computer"}, {"name": "B"}]
    env = pettingzoo_env("vatikan", {"players": players})
    env.reset(seed=1)
    assert env.agents == [env.agent_selection] == ["player_1"]
    assert {sender_of(event) for event in inputs(env)} == {0}


def test_agents_who_may_all_move_share_one_step_of_time():
    env = pettingzoo_env("set", {"mode": "full", "players": 2})
    env.reset(seed=1)
    turns = []
    for action in 0, 0, 0, 1, 2:
        turns.append((env.agent_selection[-1], env.last()[4]["tick"]))
        env.step(action)
    assert turns == [("0", 0), ("1", 0), ("0", 5), ("1", 5), ("1", 10)]


def test_a_win_with_no_score_is_rewarded():
    game = attrs.evolve(DUEL, summary=lambda state: {"winners": [1] if state.finished else []})
    env = pettingzoo_env(game, {"computers": [False, False]})
    env.reset()
    last = {}
    for agent in env.agent_iter():
        _, reward, ended, _, info = env.last()
        last[agent] = reward, info["won"]
        env.step(None if ended else 1)
    assert last == {"player_0": (-1, False), "player_1": (1, True)}
    assert env.replay().state_at(env.replay().length).status is Status.OVER


def test_an_exception_carries_the_episode():
    env = gym_env(RAISES, step_ticks=20)
    env.reset()
    with pytest.raises(IndexError) as raised:
        play(env, "right", "dig")
    assert ticktape.verify(raised.value.replay).failure.event == KeyDown("dig")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_reset_themselves_and_give_their_replays(mode):
    settings = {"maze": SMALL_MAZE, "ghosts": 0, "fruit_after_s": 0}
    envs = gymnasium.make_vec("ticktape/pacman-v0", 2, mode, settings=settings)
    try:
        envs.reset(seed=3)
        envs.step(np.array([4, 0]))
        _, _, ended, _, info = envs.step(np.array([4, 0]))
        assert list(ended) == list(info["won"]) == [True, False]
        assert [replay.seed for replay in envs.call("replay")] == [3, 4]
        assert list(envs.step(np.array([0, 0]))[4]["tick"]) == [0, 24]
    finally:
        envs.close()


def test_misuse_is_refused_with_the_cause():
    env = gym_env("pacman")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in -1, 5, 1.0, "left", None:
        with pytest.raises(DataError, match="from 0 to 4"):
            env.step(action)
    with pytest.raises(DataError, match="none to a learner"):
        gym_env(DUEL, {"computers": [True, True]})
    with pytest.raises(DataError, match="above 0"):
        gym_env("pacman", step_ticks=0)
    with pytest.raises(DataError, match="unknown render mode"):
        pettingzoo_env("pacman", render_mode="human")
