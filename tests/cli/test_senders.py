"""Every command keeps the senders of a log, which are read under a header of format 1 too."""

import json

import pytest

from tests.support.cli import ticktape

HEADER = {"ticktape": 1, "game": "duel", "rules": 1, "seed": 0}


@pytest.fixture
def shots(tmp_path, install):
    install(duel="tests.support.duel:DUEL")

    def shots(*senders):
        lines = [HEADER, *({"event": "shoot", "cell": 4, "from": seat} for seat in senders)]
        path = tmp_path / f"{senders}.jsonl"
        path.write_text("\n".join(map(json.dumps, lines)))
        return path

    return shots


def test_show_words_a_move_out_of_turn(shots):
    state = ticktape("show", shots(0, 0), "--json").json["state"]
    assert (state["shots"], state["notice"]["text"]) == ([4], "It is not your turn.")


def test_hint_names_the_seat(shots):
    assert ticktape("hint", shots(0)).json == {"events": [{"event": "shoot", "cell": 7, "from": 1}]}


def test_diff_tells_two_senders_apart(shots):
    fork = ticktape("diff", shots(0, 1), shots(0, 0), "--json").json["fork"]
    assert (fork["position"], fork["a"]["from"], fork["b"]["from"]) == (2, 1, 0)


def test_minimize_keeps_senders_and_says_format_2(shots):
    keep = ("--keep", "state.shots=[4,4]")
    small = ticktape("minimize", shots(1, 0, 0, 1), *keep, "--out", "-").out
    header, *events = map(json.loads, small.splitlines())
    assert (header["ticktape"], [event["from"] for event in events]) == (2, [0, 1])


def test_a_tick_has_no_sender(shots):
    data = f'{json.dumps(HEADER)}\n{{"event":"tick","from":0}}\n'.encode()
    assert "unknown field 'from'" in ticktape("verify", "-", stdin=data).err
