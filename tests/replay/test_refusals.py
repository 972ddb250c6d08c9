import gzip
import json
from contextlib import suppress
from random import Random

import pytest

from tests.support.toy_logs import header_line, read, text_of, verdict_on
from ticktape import ReplayError, simulate
from ticktape.replay.log import Log
from ticktape.replay.writer import encode

END = '{"end":{"at":0,"tick":0,"status":"lost","score":0}}'


def refusal_of(data):
    with pytest.raises(ReplayError) as refusal:
        read(data)
    assert str(refusal.value).startswith(f"log: line {refusal.value.line}: ")
    return refusal.value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("Dear team,", "not a Ticktape replay"),
        ("[]", "not a Ticktape replay"),
        ('{"event":"tick"}', "no header"),
        ('{"ticktape":1,"game":"cra', "not JSON"),
        ('{"ticktape":1,"game":"crates","rules":1}', "'seed' is missing"),
        (header_line(ticktape=3, novelty=True), "upgrade"),
        (header_line(ticktape="1"), "ticktape: expected a whole number"),
        (header_line(rules=2, settings={"novelty": 1}), "upgrade"),
        (header_line(rules=0), "has no rules 0"),
        (header_line(game="pacmann"), "did you mean 'pacman'?"),
        (header_line(game="os:system"), "unknown game"),
        (header_line(seed=-1), "seed: -1 is out of range"),
        (header_line(seed=2**53), "out of range"),
        (header_line(seed=1.5), "seed: expected a whole number"),
        (header_line(setings={}), "did you mean 'settings'?"),
        (header_line(settings=[]), "settings: expected an object"),
        (header_line(settings={"widht": 5}), "unknown setting 'widht'; did you mean 'width'?"),
        (header_line(settings={"width": 99}), "width: 99 is out of range"),
        (header_line(meta="x"), "meta: expected an object"),
        (header_line(game="pacman", settings={"maze": f"@{__file__}"}), "unknown maze"),
        (header_line(game="pacman", settings={"maze": ["P" + "." * 200]}), "200"),
        (header_line(game="pacman", settings={"maze": ["P", *"." * 200]}), "200"),
        (header_line(game="lemmings", settings={"flock": 5001}), "from 1 to 5000"),
    ],
)
def test_a_bad_header_is_refused(text, cause):
    refusal = refusal_of(text)
    assert refusal.line == 1
    assert cause in refusal.cause


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"event":"tock"}', "unknown event 'tock'; did you mean 'tick'?"),
        ('{"event":7}', "expected text"),
        ('{"evnt":"tick"}', "did you mean 'event'?"),
        ('{"key":"dig","evnt":"key_down"}', "did you mean 'event'?"),
        ('{"event":"tick","cont":2}', "did you mean 'count'?"),
        ('{"event":"tick","count":0}', "count: 0 is out of range"),
        ('{"event":"tick","count":"2"}', "count: expected a whole number"),
        ('{"event":"tick","count":true}', "count: expected a whole number"),
        ('{"event":"tick","count":NaN}', "not a finite number"),
        ('{"event":"tick","count":1e999}', "not a finite number"),
        ('{"event":"tick","count":' + "9" * 5000 + "}", "too many digits"),
        ('{"event":"tick","count":1,"count":2}', "'count' is given twice"),
        ('{"event":"key_down"}', "'key' is missing"),
        ('{"event":"key_down","key":"lefft"}', "did you mean 'left'?"),
        ('{"event":"key_down","key":"dig","count":2}', "unknown field 'count'"),
        ('{"event":"shout","words":"\\ud800"}', "not valid Unicode"),
        ('{"event":"tick"', "not JSON"),
        ('{"event":"tick"},', "not JSON"),
        ("{“event”:“tick”}", "use straight quotes"),
        ("[1]", "expected an object"),
        ("{}", "needs one of the keys"),
        ('{"check":-1}', "out of range"),
        ('{"check":1,"parts":{"a":[]}}', "parts.a: expected text or a whole number"),
        ('{"end":{}}', "is missing"),
        (header_line(), "a second header"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_line_is_refused(line, cause):
    refusal = refusal_of(f'{header_line()}\r\n\r\n{line}\r\n{{"event":"tick"}}\r\n')
    assert refusal.line == 3
    assert cause in refusal.cause


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (f'{header_line()}\n{END}\n{{"event":"tick"}}', 3, "only notes may follow"),
        (f"```\n{header_line()}\n```\n{END}", 4, "after the closing code fence"),
        (f'{header_line()}\n{{"note":"é"}}'.encode("cp1252"), 2, "neither UTF-8 nor UTF-16"),
        (b"\x1f\x8b" + bytes(range(50)), 1, "gzip data is damaged"),
        (gzip.compress(text_of(1).encode())[:-8] + bytes(8), 3, "gzip data is damaged"),
    ],
    ids=["after the end", "after the fence", "cp1252", "not gzip", "wrong checksum"],
)
def test_a_bad_file_is_refused(data, line, cause):
    refusal = refusal_of(data)
    assert refusal.line == line
    assert cause in refusal.cause


@pytest.mark.parametrize("name", ["missing.jsonl", ".", "x" * 5000, "nul\0"], ids=range(4))
def test_a_path_that_cannot_be_read_is_refused(tmp_path, name):
    with pytest.raises(ReplayError, match="cannot be read"):
        Log.load(tmp_path / name)


ODD_VALUES = [None, True, -1, 0, 1, 2**70, 0.5, "", "JK", "\0", "\ud800", [], [[]], {}, {"a": {}}]


def with_an_odd_value(data, dice):
    if not (data and isinstance(data, dict | list)) or dice.random() < 0.1:
        return dice.choice(ODD_VALUES)
    key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    changed = data.copy()
    if dice.random() < 0.2:
        del changed[key]
    else:
        changed[key] = with_an_odd_value(data[key], dice)
    return changed


def damaged(data, dice):
    lines = data.splitlines()
    if dice.random() < 0.6:
        at = dice.choice([0, dice.randrange(len(lines))])
        lines[at] = json.dumps(with_an_odd_value(json.loads(lines[at]), dice)).encode()
        return b"\n".join(lines)
    data = dice.choice([data, gzip.compress(data, mtime=0), data.decode().encode("utf-16")])
    at, source = dice.randrange(len(data)), dice.randrange(len(data))
    patch = dice.choice([b"", dice.randbytes(2), data[source : source + 20]])
    return data[:at] + patch + data[at + dice.choice([0, 1, 2, len(data)]) :]


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pacman", {"maze": ["#####", "P.o.G", "#####"]}),
        ("set", {"mode": "full", "players": 2}),
        ("vatikan", {"position": {"hands": [["AH", "2H", "3H", "JK", "9C"], ["KS"]]}}),
        ("lemmings", {"flock": 3}),
    ],
)
def test_a_damaged_file_is_played_or_refused_and_nothing_else(game, settings, depth):
    replay = simulate(game, seed=1, settings=settings, limit_s=4)
    data, dice, played = encode(replay.header, replay.entries[:6]), Random(0), 0
    for _ in range((40 if game == "lemmings" else 300) * depth):
        with suppress(ReplayError):
            failure = verdict_on(damaged(data, dice)).failure
            assert failure is None or failure.kind == "check", failure.traceback
            played += 1
    assert played
