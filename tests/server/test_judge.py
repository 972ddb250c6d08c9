import gzip
import io
from datetime import date

import attrs
import pytest

from tests.server.boards import PUZZLE
from tests.server.games import (
    bare,
    file_of,
    game,
    lines_of,
    run_on,
    score_of,
    solution,
    tile,
    with_header,
)
from ticktape.engine.registry import GAMES
from ticktape.replay.reader import Reader
from ticktape.replay.verify import verify
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.judge import judge
from ticktape_server.limits import Limits

TODAY = date(2026, 3, 14)


def judged(data, levels=None, **limits):
    return judge(data, levels or {}, TODAY, Limits(**limits))


def refusal_of(data, levels=None, **limits):
    with pytest.raises(RefusalError) as caught:
        judged(data, levels, **limits)
    return caught.value.code, caught.value.reason


def chase():
    return game("pacman", bot="idle")


def with_result(data, **changes):
    *rest, last = lines_of(data)
    return file_of([*rest, {"end": last["end"] | changes}])


def test_the_score_is_worked_out_even_if_the_file_names_none():
    proof = judged(file_of(bare(game())))
    assert (proof.score, proof.status) == (score_of(game()), "won")
    assert proof.board == PUZZLE


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (lambda: with_header(game(), seed=2), Code.MISMATCH, "edited"),
        (lambda: with_header(chase(), seed=2), Code.MISMATCH, "edited"),
        (lambda: with_result(game(), score=99_999), Code.MISMATCH, "in score"),
        (lambda: with_result(chase(), status="won"), Code.MISMATCH, "in status"),
        (lambda: game("pacman", maze=["#####", "#P..#", "#####"], ghosts=0), Code.UNRANKED, "maze"),
        (lambda: game("pacman", bot="idle", time_limit_s=200), Code.UNRANKED, "time_limit_s"),
        (lambda: game(mode="full", players=2), Code.UNRANKED, "players"),
        (lambda: file_of(bare(game())[:-1]), Code.UNRANKED, "not finished"),
        (lambda: with_header(game(), meta={"bot": "perfect"}), Code.UNRANKED, "bot"),
        (lambda: with_header(game(), meta={"parent": {"at": 3}}), Code.UNRANKED, "branched"),
        (lambda: b'{"ticktape":1,"game":"vatikan","rules":1,"seed":1}', Code.UNRANKED, "several"),
        (lambda: game(mode="daily", seed=20261399), Code.UNRANKED, "YYYYMMDD"),
        (lambda: game(mode="daily", seed=20260315), Code.TOO_EARLY, "2026-03-15"),
        (lambda: with_header(game(), rules=99), Code.UNREADABLE, "upgrade"),
        (lambda: game() + b'{"event":"tick"}\n', Code.UNREADABLE, "follow the `end`"),
        (lambda: b"", Code.UNREADABLE, "empty"),
        (lambda: b"\x1f\x8b\x08\x00 not gzip at all", Code.UNREADABLE, "gzip"),
    ],
)
def test_what_is_not_ranked_is_refused_with_the_cause(data, code, words):
    found, reason = refusal_of(data())
    assert found is code
    assert words in reason


def after_the_header(*events):
    return lambda lines: [lines[0], *events, *lines[1:]]


def split_ticks(lines):
    single = ({k: v for k, v in line.items() if k != "count"} for line in lines)
    return [
        one for one, line in zip(single, lines, strict=True) for _ in range(line.get("count", 1))
    ]


def key(name):
    return {"event": "key_down", "key": name}


def pick(slot):
    return {"event": "pick", "slot": slot}


ANY_GAME = {
    "stripped": lambda lines: lines,
    "raw keys": after_the_header(key("raw:f7"), {"event": "key_up", "key": "raw:f7"}),
    "a release": after_the_header({"event": "key_up", "key": "left"}),
    "notes": after_the_header({"note": "hello"}),
    "split ticks": split_ticks,
    "after the end": lambda lines: [*lines, key("left"), {"event": "tick", "count": 500}],
}


@pytest.mark.parametrize("disguise", ANY_GAME.values(), ids=ANY_GAME)
@pytest.mark.parametrize("original", [game, chase])
def test_a_disguised_game_is_the_same_game(original, disguise):
    assert judged(file_of(disguise(bare(original())))).id == judged(original()).id


@pytest.mark.parametrize(
    "padding",
    [[pick(0), pick(0)], [key("right"), key("down")], [pick(20)], [key("give_up"), key("left")]],
)
def test_so_is_one_padded_with_inputs_that_change_the_state_and_achieve_nothing(padding):
    assert judged(file_of(after_the_header(*padding)(bare(game())))).id == judged(game()).id


def test_so_is_a_run_with_a_tilt_that_is_taken_back_and_a_tap_on_nothing():
    tilts = [{"event": "tilt", "x": x, "y": 0} for x in (50, 0)]
    padded = after_the_header(*tilts, {"event": "tap", "target": 999})(bare(run := run_on()))
    assert judged(file_of(padded)).id == judged(run).id


def test_other_games_are_told_apart_even_with_the_same_deal_and_score():
    in_another_order = solution([20] * 4, order=(3, 2, 1, 0), seed=1, mode="puzzle")
    in_this_order = solution([20] * 4, seed=1, mode="puzzle")
    assert judged(in_another_order).score == judged(in_this_order).score
    games = [game(seed=2), game(bot="fast"), in_this_order, in_another_order]
    assert len({judged(data).id for data in games}) == len(games)


def test_the_stored_replay_verifies_and_holds_nothing_but_the_game():
    lines = [*bare(game()), {"note": "secret"}, key("raw:secret"), {"event": "tick"}]
    stored = gzip.decompress(judged(with_header(file_of(lines), meta={"a": "secret"})).replay)
    verdict = verify(Reader(io.BytesIO(stored), "stored"))
    assert (verdict.failure, verdict.checks) == (None, 2)
    assert score_of(stored) == verdict.state.score == score_of(game())
    assert b"secret" not in stored


def test_a_recorded_game_is_stored_line_for_line():
    assert lines_of(gzip.decompress(judged(game()).replay))[1:] == lines_of(game())[1:]


@pytest.mark.parametrize(
    "saved",
    [gzip.compress, lambda data: data.decode().replace("\n", "\r\n").encode("utf-16")],
)
def test_a_file_is_read_however_it_was_saved(saved):
    assert judged(saved(game())).id == judged(game()).id


def test_a_run_is_ranked_on_the_servers_pool_as_it_is_or_was_and_on_no_other():
    first, second = tile("first"), tile("second")
    levels, run = {"lemmings": [first, second]}, run_on(first)
    assert judged(run, levels).score == score_of(run)
    for others in ({}, {"lemmings": [second, first]}, {"lemmings": [first | {"difficulty": 5}]}):
        code, reason = refusal_of(run, others)
        assert (code, reason.split()[-1]) == (Code.UNRANKED, "tiles")


def test_limits_of_size_are_met_before_anything_is_run():
    header = bare(game())[0]
    long = file_of([header, {"event": "tick", "count": 9_000_000}])
    assert refusal_of(long) == (
        Code.TOO_LARGE,
        "the replay has more than the limit of 1,000,000 events",
    )
    assert "3 hours" in refusal_of(file_of([header, {"event": "tick", "count": 108_001}]))[1]
    assert "16 MiB" in refusal_of(gzip.compress(game() + b"\n" * (17 << 20), 1))[1]


def test_a_game_that_breaks_down_is_not_ranked(monkeypatch):
    def never_scores(state):
        return "it scored" if state.score else None

    broken = attrs.evolve(GAMES.get("set"), invariants=(never_scores,))
    monkeypatch.setattr(GAMES, "get", lambda name: broken)
    code, reason = refusal_of(game())
    assert code is Code.MISMATCH
    assert "never_scores" in reason
