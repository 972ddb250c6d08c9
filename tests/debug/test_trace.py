import json

import pytest

from tests.support.cli import ticktape
from tests.support.toy_logs import text_of
from ticktape import KeyUp

pytestmark = pytest.mark.usefixtures("toy_games")

LOG = text_of(3, "right", KeyUp("right"), 5, "dig", "left", 10**6)


def trace(*options, log=LOG):
    return ticktape("trace", "-", *options, stdin=log.encode())


def changes(*options):
    lines = map(json.loads, trace("--json", *options).out.splitlines())
    return {line["at"]: line["changes"] for line in lines}


def test_only_events_that_change_more_than_the_time_are_told():
    found = changes()
    assert list(found) == [4, 11, 12, 304]
    assert found[304] == {"status": ["playing", "won"]}
    assert trace("--to", 4, "--json").json == {
        "at": 4,
        "event": {"event": "key_down", "key": "right"},
        "changes": {"state.walker": [0, 1]},
    }
    assert trace("--to", 10).out == "4 (0:00) key_down right: state.walker: 0 -> 1\n"


def test_both_ends_of_the_range_count():
    assert changes("--from", 11, "--to", 12) == {at: changes()[at] for at in (11, 12)}
    assert changes("--from", 5, "--to", 10) == {}


def test_only_watched_values_are_told():
    assert changes("--watch", "score") == {11: {"score": [0, 1]}}
    assert changes("--watch", "tick", "--from", 3, "--to", 5) == {3: {"tick": [2, 3]}}
    found = changes("--watch", "state.walker", "--watch", "state.finds.0")
    assert (list(found), found[11]["state.finds.0"][0]) == ([4, 11, 12], "(absent)")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--watch", "state.wlker"), "did you mean 'walker'?"),
        (("--from", 9, "--to", 8), "past --to"),
        (("--from", 2 * 10**6), "past the end"),
    ],
)
def test_it_says_why_there_is_nothing_to_tell(options, cause):
    done = trace(*options)
    assert (done.status, done.out, cause in done.err) == (2, "", True)


def test_it_tells_all_up_to_an_exception():
    done = trace(log=text_of("right", 20, "dig", "left", game="raises"))
    assert (done.status, done.out.count("\n")) == (1, 1)
    assert "IndexError" in done.err
