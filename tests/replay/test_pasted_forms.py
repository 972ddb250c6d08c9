"""Logs as a mail, a chat or an issue tracker leaves them."""

import gzip
import io
import json
import re
import textwrap

import pytest

from tests.replay.test_limits import HEAD, MIB, Endless, refusal_of
from tests.support.toy_logs import read, runs, text_of
from tests.support.toys import Shout
from tests.support.zips import zipped
from ticktape import ReplayError

STEPS = ("right", 12, Shout('> a\u00a0b } ``` " ['), "dig")
TEXT = text_of(*STEPS, meta={"note": "he stops short of the wall"})
OBJECTS = [json.loads(line) for line in TEXT.splitlines()]


def dumps(data, **options):
    return json.dumps(data, ensure_ascii=False, **options)


LAYOUTS = {
    "lines": "\n".join(map(dumps, OBJECTS)),
    "pretty": "\n".join(dumps(data, indent=2, sort_keys=True) for data in OBJECTS),
    "array": dumps(OBJECTS),
    "pretty array": dumps(OBJECTS, indent="\t"),
    "array of lines": "[" + ",\n".join(map(dumps, OBJECTS)) + "]",
}
SURROUNDINGS = {
    "bare": "{}",
    "fence": "```json\n{}\n```\n",
    "fence on the line": "```{}```",
    "letter": "[Bug] Hello {{all}},\n\n{}\n\n-- \nAnn [1]\n",
    "fenced letter": "Look: ```{}``` Thanks!\n",
}
TRANSPORTS = {
    "as it is": lambda text: text.encode(),
    "quoted twice": lambda text: re.sub(r"(?m)^", "> > ", text).encode(),
    "nbsp": lambda text: text.replace('": ', '":\u00a0').replace("  ", "\u00a0 ").encode(),
    "zipped by powershell": lambda text: zipped({"a.txt": text.encode("utf-16")}),
    "gzip in a zip": lambda text: zipped({"a": gzip.compress(text.replace("\n", "\r\n").encode())}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("surrounding", SURROUNDINGS)
def test_every_combination_is_read_alike(layout, surrounding):
    text = SURROUNDINGS[surrounding].format(LAYOUTS[layout])
    skipped = ["above the header", "below the log"] if "letter" in surrounding else []
    for name, transport in TRANSPORTS.items():
        log = read(transport(text))
        assert (log.header, log.runs) == (read(TEXT).header, runs(*STEPS)), name
        assert [re.search("text (.*) is", warning)[1] for warning in log.warnings] == skipped


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize("at_spaces", [True, False])
def test_wrapped_lines_are_read_rightly_or_refused_as_wrapped(at_spaces, margin):
    outcomes = set()
    for width in range(12, 120):
        wrap = textwrap.wrap if at_spaces else lambda line, n: re.findall(f".{{1,{n}}}", line)
        lines = [margin + part for line in TEXT.splitlines() for part in wrap(line, width)]
        try:
            log = read("\n".join(lines))
        except ReplayError as error:
            outcomes.add("wrapped" if "wrapped" in error.cause else error.cause)
        else:
            assert (log.header, log.runs, log.warnings) == (read(TEXT).header, runs(*STEPS), [])
            outcomes.add("read")
    assert outcomes == {"read", "wrapped"}


@pytest.mark.parametrize("ending", ["", "\n", "\n```\n", "\n\nThanks!\n"])
@pytest.mark.parametrize(
    "line",
    [
        '{"event":"key_up","key":"left”}',
        '{"event":"key_up","key":"left}',
        '{"note":"report","text":"odd”}',
        '{"event":"tick","count":4)',
        '{"event":"tick",}',
        '"event":"tick"}',
        'x{"event":"tick"}',
        '{"event":"tick"}}',
        '{"event":"tick"} and then',
        "[1]",
    ],
)
def test_a_typo_on_the_last_line_is_neither_a_cut_nor_prose(line, ending):
    with pytest.raises(ReplayError) as refusal:
        read(TEXT + line + ending)
    assert refusal.value.line == 6


@pytest.mark.parametrize("line", ['{"event":"tick"', '{"check":1,"parts":{"tick":1}'])
def test_a_missing_brace_is_a_typo_only_if_the_line_was_ended(line):
    assert "cut off" in read(TEXT + line).warnings[0]
    with pytest.raises(ReplayError, match="line 6: not JSON"):
        read(f"{TEXT}{line}\n")


@pytest.mark.parametrize(
    "text",
    [
        TEXT + '{"note":"crash","traceback":"in {x}',
        f'```\n{TEXT}{{"event":"ti\n```\n',
        LAYOUTS["pretty"] + '\n{\n  "event": "ti',
        LAYOUTS["pretty array"].removesuffix("]"),
    ],
    ids=range(4),
)
def test_any_form_that_is_cut_off_plays_with_a_warning(text):
    log = read(text)
    assert (log.runs, ["cut off" in warning for warning in log.warnings]) == (runs(*STEPS), [True])


@pytest.mark.parametrize("layout", ["lines", "array of lines"])
def test_text_between_events_is_refused(layout):
    lines = LAYOUTS[layout].splitlines()
    with pytest.raises(ReplayError, match=r"line 3: .*'and then'"):
        read("\n".join([*lines[:2], "and then", *lines[2:]]))


def test_a_fault_in_a_pretty_log_names_its_own_line():
    text = LAYOUTS["pretty"].replace('"count": 12', '"count" 12')
    number = text.splitlines().index('  "count" 12,') + 1
    with pytest.raises(ReplayError, match=f"at line {number}, column"):
        read(text)


@pytest.mark.parametrize(
    ("piece", "cause"),
    [(b'{"a":\n' * 500, "32 levels"), (b'{"event":"tick"\n' * 500, "not JSON")],
    ids=["nested", "no closing brace"],
)
def test_an_endless_object_is_refused_at_once(piece, cause):
    stream = Endless(piece)
    assert cause in refusal_of(stream).cause
    assert stream.given < 2 * MIB


def test_an_object_on_many_lines_has_the_limit_of_one_line():
    data = HEAD + b'{"note":"a","x":[\n' + b"1234567,\n" * (MIB // 8) + b"0]}"
    assert "1 MiB" in refusal_of(io.BytesIO(data)).cause
