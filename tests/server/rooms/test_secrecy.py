"""Record every byte that a client gets, deal the hidden cards afresh, and get the same bytes."""

import math
from contextlib import ExitStack
from random import Random

import attrs
import pytest

from tests.server.rooms.real import DRAW, TWO_AT_SET, open_table
from ticktape.engine.registry import GAMES
from ticktape.games.set_puzzle import rules as set_rules
from ticktape.games.set_puzzle.cards import DECK as SET_DECK
from ticktape.games.vatikan import deals
from ticktape.games.vatikan.cards import DECK, without
from ticktape.games.vatikan.settings import Position
from ticktape.rooms import protocol
from ticktape.rooms.clock import GameClock

RUNS = (("3H", "4H", "5H"), ("9C", "TC", "JC"))
ANNS_OTHER_CARDS = ("AS", "2S", "7S", "8S", "KS", "AD", "4D", "6D", "QD", "JK")
ANNS_DRAW = "KH"


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    monkeypatch.setattr(GameClock, "tick", lambda self, now: 0)
    monkeypatch.setattr(GameClock, "next_due", lambda self: math.inf)


class Recording:
    """What `watcher`, a seat or None, gets from sockets and routes while the others play."""

    def __init__(self, table, watcher, stack):
        self.table, self.watcher, self.stack, self.bytes = table, watcher, stack, []
        self.lines = {seat: self._line(seat) for seat in (0, 1, None)}

    def play(self, seat, event):
        key, line = str(len(self.bytes)), self.lines[seat]
        line.say(protocol.Send(key, 1, event))
        line.until(lambda _: key in (*line.acknowledged, *(one.key for one in line.refused)))
        self._keep(self.table.server.http.get(self.table.path, headers=self._headers()))

    def pry(self):
        """Connect afresh, and ask for what is not on offer."""
        self.bytes += self._line(self.watcher).texts
        self._keep(self.table.replay())
        self._keep(self.table.join("Cy"))
        self._keep(self.table.send(self.watcher, {"event": "peek"}))
        self._keep(self.table.send(self.watcher, {"event": "key_up", "key": "left", "from": 1}))

    def all_bytes(self):
        self._catch_up(self.lines[self.watcher])
        return self.bytes + self.lines[self.watcher].texts

    def _headers(self):
        return self.table.headers(self.watcher)

    def _line(self, seat):
        line = self.stack.enter_context(self.table.socket(seat))
        self._catch_up(line)
        return line

    def _catch_up(self, line):
        line.pong = None
        line.say(protocol.Ping())
        line.until(lambda _: line.pong)

    def _keep(self, answer):
        headers = [header for header in answer.headers.raw if header[0] != b"date"]
        self.bytes.append((answer.status_code, headers, answer.content))


def vatikan_deal(watcher):
    """The server's own seed deals all that `watcher` will not be shown."""

    def deal(settings, seed):
        known = [*RUNS[0], *RUNS[1], *((*ANNS_OTHER_CARDS, ANNS_DRAW) if watcher == 0 else ())]
        rest = list(without(DECK, known))
        Random(seed).shuffle(rest)
        if watcher == 0:
            rest = [*ANNS_OTHER_CARDS, *rest[:11], ANNS_DRAW, *rest[11:]]
        hands = (*RUNS[0], *rest[:10]), (*rest[10:15], *RUNS[1], *rest[15:20])
        return Position(hands=hands, stock=tuple(rest[20:]))

    return deal


def vatikan_bytes(server, watcher):
    with ExitStack() as stack:
        recording = Recording(open_table(server), watcher, stack)
        bo, play = recording.lines[1], recording.play
        play(0, {"event": "play", "table": [RUNS[0]]})
        play(1, {"event": "select", "place": [-1, 2]})
        play(1, {"event": "play", "table": [RUNS[0], bo.view.hands[1][:2]]})
        assert bo.view.notice.args
        recording.pry()
        play(1, {"event": "arrange", "table": [RUNS[0], bo.view.hands[1][5:6]]})
        play(1, {"event": "sort", "by": "rank"})
        play(1, {"event": "move", "cards": [[-1, bo.view.hands[1].index("TC")]], "to": [1, 1]})
        play(0, DRAW)
        recording.pry()
        play(1, {"event": "undo"})
        play(1, {"event": "draw", "card": bo.view.hands[1][0]})
        play(1, DRAW)
        play(0, DRAW)
        play(1, {"event": "play", "table": RUNS})
        assert (bo.view.table, list(map(len, bo.view.hands))) == (RUNS, [11, 11])
        recording.pry()
        return recording.all_bytes()


@pytest.mark.parametrize("watcher", [0, None])
def test_vatikan_sends_the_same_bytes(server, monkeypatch, watcher):
    monkeypatch.setattr(deals, "_deal", vatikan_deal(watcher))
    first = vatikan_bytes(server, watcher)
    assert first == vatikan_bytes(server, watcher)
    assert any('"9C","TC","JC"' in str(text) for text in first)


@pytest.mark.parametrize(
    ("watcher", "leak"), [(0, "undo"), (0, "begun"), (0, "past_turns"), (None, "stock")]
)
@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_a_leaky_view_is_caught(server, monkeypatch, watcher, leak):
    game = GAMES.get("vatikan")

    def view(state, seat):
        return attrs.evolve(game.view(state, seat), **{leak: getattr(state, leak)})

    monkeypatch.setitem(GAMES._loaded, "vatikan", attrs.evolve(game, view=view))
    monkeypatch.setattr(deals, "_deal", vatikan_deal(watcher))
    games = (vatikan_bytes(server, watcher) for _ in range(6))  # Two may draw the same card.
    first = next(games)
    assert any(other != first for other in games)


@pytest.mark.parametrize("watcher", [0, None])
def test_set_sends_the_same_bytes(server, monkeypatch, watcher):
    def deal(settings, seed):
        return SET_DECK[:12], (*SET_DECK[12:15], *Random(seed).sample(SET_DECK[15:], 66))

    def set_bytes(put_back):
        with ExitStack() as stack:
            recording = Recording(open_table(server, "set", TWO_AT_SET), watcher, stack)
            recording.play(1, {"event": "claim", "seat": 1})
            for slot in (put_back, 0):
                recording.play(1, {"event": "pick", "slot": slot})
            recording.pry()
            for slot in (put_back, 1, 2):
                recording.play(1, {"event": "pick", "slot": slot})
            assert len(recording.lines[1].view.found) == 1
            return recording.all_bytes()

    monkeypatch.setattr(set_rules, "first_deal", deal)
    assert set_bytes(put_back=7) == set_bytes(put_back=9)
