import io
import json

import pytest

from tests.support.toy_logs import read, text_of, verdict_on
from tests.support.toys import CRATES
from ticktape import ReplayError
from ticktape.replay.format import Expect
from ticktape.replay.reader import Reader
from ticktape.replay.writer import encode

DIG = '{"event":"key_down","key":"dig"}\n'


def expecting(values):
    return json.dumps({"expect": values}) + "\n"


def test_an_expectation_holds_where_it_stands_and_takes_no_position():
    text = text_of(3) + expecting({"score": 0, "at": 3, "state.notice": None}) + DIG
    verdict = verdict_on((text + expecting({"score": 1, "state.walker": 0})).encode())
    assert (verdict.failure, verdict.position) == (None, 4)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"score": 2, "tick": 3}, "score is 1, not 2"),
        ({"score": True}, "score is 1, not true"),
        ({"state.wlker": 0}, "state.wlker: unknown field 'wlker'; did you mean 'walker'?"),
        ({"state.finds.1": None}, "state.finds.1: there is no 1 in"),
    ],
)
def test_another_value_fails_at_its_line(values, message):
    failure = verdict_on((text_of(3, "dig") + expecting(values) + DIG).encode()).failure
    assert (failure.kind, failure.position, failure.line) == ("expectation", 4, 4)
    assert failure.message.startswith(message)
    assert failure.parts == (next(iter(values)),)


def test_it_may_follow_the_result_and_outlasts_the_checks_under_the_latest_rules():
    end = '{"end":{"at":300,"tick":300,"status":"lost","score":0}}\n'
    data = (text_of(300) + end + expecting({"status": "won"})).encode()
    assert verdict_on(data).failure.kind == "expectation"
    reader = Reader(io.BytesIO(data), "log", latest_rules=True, game=CRATES)
    assert [entry for _, entry in reader][1:] == [Expect({"status": "won"})]


def test_it_is_written_as_format_2():
    written = encode(read(text_of()).header, [Expect({"score": 0})])
    assert json.loads(written.splitlines()[0])["ticktape"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"expect":210}', "expect: expected an object"),
        ('{"expect":{},"score":210}', "'score' belongs inside"),
        ('{"expected":{"score":210}}', "did you mean 'expect'?"),
    ],
)
def test_a_mistyped_one_is_refused(line, cause):
    with pytest.raises(ReplayError, match=f"line 2: .*{cause}"):
        read(text_of() + line + "\n")
