"""Beside the board: single steps, the events nearby, the invariants, and the state as a tree."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from time import perf_counter

from ticktape.play.inspection import Branch, Node, dotted, events_around, state_tree, verdicts
from ticktape.play.playback import Playback
from ticktape.play.searching import nearest_change
from ticktape_ui.pages.parts import Command, Line, Note, Part, Row, Rows, Section

_EVENTS = 5
_WHILE_PLAYING_EVERY_S = 0.3
_SEARCH_IN_A_FRAME_S = 0.02


class Inspector:
    """`watched` is the value that was tapped. `spell` gives words for a code, such as a card's."""

    def __init__(self, playback: Playback, spell: Callable[[str], str]) -> None:
        self._playback, self._spell = playback, spell
        self._since_s = 0.0
        self._opened: set[Branch] = set()
        self.watched: Branch | None = None
        self._search: tuple[int, Generator[float, None, int | None]] | None = None
        self._news = ""
        self._read()

    def commands(self) -> Sequence[Command]:
        """To the changes of the watched value."""
        ways = ("Previous change", -1, "back", "x"), ("Next change", 1, "next", "c")
        return [
            Command(label, partial(self._look, way), icon, (key,), icon_only=True)
            for label, way, icon, key in ways
            if self.watched
        ]

    def finder(self) -> Part:
        if self.watched is None:
            return Note("Choose a value to find where it changes.", "muted", "small")
        back, on = self.commands()
        words = self._news or ".".join(map(str, self.watched))
        return Line([back, Note(words, "accent", "small", centred=True), on])

    def follow(self, elapsed_s: float) -> None:
        playback = self._playback
        self._since_s += elapsed_s
        if playback.position != self._position:
            self._search, self._news = None, ""  # The user has gone elsewhere.
            hurried = playback.playing or playback.waiting
            if not hurried or self._since_s >= _WHILE_PLAYING_EVERY_S:
                self._read()
        if self._search:
            self._search_on(*self._search)

    def _look(self, way: int) -> None:
        playback = self._playback
        if self.watched:
            playback.stop_at(playback.position)
            self._read()
            path = dotted(self.watched)
            self._search = way, nearest_change(playback.timeline, path, playback.position, way)

    def _search_on(self, way: int, steps: Generator[float, None, int | None]) -> None:
        deadline = perf_counter() + _SEARCH_IN_A_FRAME_S
        try:
            share = next(steps)
            while perf_counter() < deadline:
                share = next(steps)
        except StopIteration as end:
            self._search, self._news = None, ""
            if end.value is None:
                self._news = f"No {'later' if way > 0 else 'earlier'} change"
            else:
                self._playback.stop_at(end.value)
        else:
            self._news = f"Searching… {share:.0%}"

    def _read(self) -> None:
        timeline, position = self._playback.timeline, self._playback.position
        self._position, self._since_s = position, 0.0
        events = [
            Note(
                f"{'>' if at == position else ' '}{at:>7} {text}",
                "accent" if at == position else "muted",
                "code",
            )
            for at, text in events_around(timeline, position, _EVENTS)
        ]
        found = [_verdict(*verdict) for verdict in verdicts(timeline.game, self._playback.state)]
        none = [Note("This game declares none.", "muted", "small")]
        self.facts: Sequence[Section] = (
            Section("Events", events),
            Section("Invariants", found or none),
        )
        self._grow_tree()

    def _grow_tree(self) -> None:
        nodes = state_tree(self._playback.timeline, self._position, self._opened, self._spell)
        version = self._position, frozenset(self._opened), self.watched
        rows = Rows(
            "State",
            len(nodes),
            version,
            lambda index: self._row(nodes[index]),
            lambda index: self._choose(nodes[index]),
        )
        self.nodes, self.tree = nodes, Section("State, changes first", [rows])

    def _choose(self, node: Node) -> None:
        self.watched, self._search, self._news = node.path, None, ""
        if node.opens:
            self._opened ^= {node.path}
        self._grow_tree()

    def _row(self, node: Node) -> Row:
        arrow = ("down" if node.path in self._opened else "next") if node.opens else None
        return Row(
            f"{node.path[-1]}{' •' * node.changed}",
            node.value + (f"  was {node.was}" if node.was else ""),
            tone="accent" if node.changed else "plain",
            icon="inspect" if node.path == self.watched else None,
            end_icon=arrow,
            depth=len(node.path) - 1,
            code=True,
        )


def _verdict(name: str, complaint: str | None) -> Note:
    if complaint:
        return Note(f"{name}: {complaint}", "bad", "small", icon="close")
    return Note(name, "good", "small", icon="check")
