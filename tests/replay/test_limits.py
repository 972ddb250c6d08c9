"""Each limit is met exactly, and one past it is refused without reading on."""

import gzip
import io
import tracemalloc
from itertools import chain, repeat

import pytest

from tests.support.toy_logs import header_line, read, text_of, verdict_on
from tests.support.toys import CRATES
from ticktape import ReplayError
from ticktape.replay.reader import Reader
from ticktape.replay.verify import verify

MIB = 1 << 20
HEAD = f"{header_line()}\n".encode()


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.pieces, self.given = chain([HEAD], repeat(piece)), 0

    def read(self, size):
        if size == 2 and not self.given:
            self.pieces = chain([HEAD[:2], next(self.pieces)[2:]], self.pieces)
        piece = next(self.pieces)
        self.given += len(piece)
        return piece


def with_peak_bytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def refusal_of(stream):
    with pytest.raises(ReplayError) as refusal:
        verify(Reader(stream, "log", game=CRATES))
    return refusal.value


def test_ten_million_events_and_no_more():
    assert read(text_of(9_999_999, "dig")).length == 10_000_000
    for steps in [(10_000_001,), (10**30,), (10_000_000, "dig"), (5_000_000, 5_000_001)]:
        refusal = refusal_of(io.BytesIO(text_of(*steps).encode()))
        assert refusal.line == 1 + len(steps)
        assert "10 million events" in refusal.cause


@pytest.mark.parametrize("letter", ["a", "é"])
def test_a_line_of_one_mib_and_no_more(letter):
    words = letter * ((MIB - len('{"note":"a"}')) // len(letter.encode()))
    assert read(HEAD + f'{{"note":"a{words}"}}\r\n'.encode()).notes
    assert "1 MiB" in refusal_of(io.BytesIO(HEAD + f'{{"note":"ab{words}"}}\n'.encode())).cause


def test_an_endless_line_is_refused_at_once():
    stream = Endless(b"[" * 4096)
    assert "1 MiB" in refusal_of(stream).cause
    assert stream.given < 2 * MIB


def test_thirty_two_levels_and_no_more():
    def nested(levels):
        return HEAD + b'{"note":"[[{{","x":%s%s}' % (b"[" * (levels - 1), b"]" * (levels - 1))

    assert read(nested(32)).notes
    for levels in (33, 400_000):
        assert "32 levels" in refusal_of(io.BytesIO(nested(levels))).cause


def test_a_gzip_bomb_is_refused_in_bounded_memory():
    bomb = gzip.compress(HEAD) + gzip.compress((b" " * 65535 + b"\n") * 16) * 300
    refusal, peak = with_peak_bytes(lambda: refusal_of(io.BytesIO(bomb)))
    assert "256 MiB" in refusal.cause
    assert peak < 4 * MIB


def test_verifying_a_longer_log_takes_no_more_memory():
    def peak_for(lines):
        shouts = (b'{"event":"shout","words":"%020d"}\n' % number for number in range(lines))
        data = HEAD + b"".join(shouts)
        verdict, peak = with_peak_bytes(lambda: verdict_on(data))
        assert verdict.position == lines
        return peak

    # By then, what is remembered of the last lines has reached its bound.
    assert peak_for(18_000) < peak_for(6000) * 1.2
