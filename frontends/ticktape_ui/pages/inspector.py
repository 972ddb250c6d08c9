"""Beside the board: the events around this position, the invariants, and the state as a tree."""

from collections.abc import Sequence

from ticktape.play.inspection import Branch, Node, events_around, state_tree, verdicts
from ticktape.play.playback import Playback
from ticktape_ui.pages.parts import Note, Row, Rows, Section

_EVENTS = 5
_WHILE_PLAYING_EVERY_S = 0.3


class Inspector:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._since_s = 0.0
        self._opened: set[Branch] = set()
        self._read()

    def follow(self, elapsed_s: float) -> None:
        playback = self._playback
        self._since_s += elapsed_s
        hurried = (playback.playing or playback.waiting) and self._since_s < _WHILE_PLAYING_EVERY_S
        if playback.position != self._position and not hurried:
            self._read()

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
        nodes = state_tree(self._playback.timeline, self._position, self._opened)
        version = self._position, frozenset(self._opened)
        rows = Rows(
            "State",
            len(nodes),
            version,
            lambda index: self._row(nodes[index]),
            lambda index: self._toggle(nodes[index]),
        )
        self.nodes, self.tree = nodes, Section("State, changes first", [rows])

    def _toggle(self, node: Node) -> None:
        self._opened ^= {node.path}
        self._grow_tree()

    def _row(self, node: Node) -> Row:
        return Row(
            f"{node.path[-1]}{' •' * node.changed}",
            node.value + (f"  was {node.was}" if node.was else ""),
            tone="accent" if node.changed else "plain",
            end_icon=("down" if node.path in self._opened else "next") if node.opens else None,
            depth=len(node.path) - 1,
            code=True,
        )


def _verdict(name: str, complaint: str | None) -> Note:
    if complaint:
        return Note(f"{name}: {complaint}", "bad", "small", icon="close")
    return Note(name, "good", "small", icon="check")
