"""The conformance suite's check of a game's presenter, which needs no window."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, pairwise
from typing import Any, get_args

from ticktape.engine import AnyGame, GameState
from ticktape.play.launch import Launch
from ticktape.play.preferences import Preferences
from ticktape.replay.format import Header
from ticktape_ui.board import Board
from ticktape_ui.demo import demo_of
from ticktape_ui.host import Host, Role
from ticktape_ui.presenters import PresenterClass, own_presenter
from ticktape_ui.scene.art import Art, rgba_of
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.icons import icon
from ticktape_ui.scene.nodes import Area, Group, Image, Node, Stamps, Text
from ticktape_ui.scene.touch import Touch

_SIZES = (1024, 712), (390, 788), (120, 90)
_OPTIONS = Preferences(), Preferences(colour_blind=True, reduced_motion=True, touch_pad=True)
_FRAME_S = 0.1
_ART_SIDE = 12


def check_presenter(
    game: AnyGame, runs: Sequence[tuple[Header, Sequence[GameState]]], kind: Any = None
) -> None:
    """Draws each run's states for every seat, and raises what the presenter raises."""
    kind = kind or own_presenter(game)
    painted: set[Art] = set()
    # Cycles of three, four and five go through every combination.
    ways = zip(cycle(Role), cycle((*_SIZES, _SIZES[0])), cycle((*_OPTIONS, *_OPTIONS, _OPTIONS[0])))
    for header, states in runs:
        kind.offers(header.settings)
        for seat in (None, *range(len(game.seats(states[0])))):
            for _ in Role:
                role, size, options = next(ways)
                host = Host(header, role, options)
                host.seat = seat
                _draw(Board(kind, host, states[0], _blame_the_view), states, size, painted)
    _check_teaching(game, kind, painted)


def _draw(
    board: Board, states: Sequence[GameState], size: tuple[int, int], painted: set[Art]
) -> None:
    for previous, state in pairwise([states[0], *states]):
        board.show(state, previous, 0.5, _FRAME_S, jumped=state.tick < previous.tick)
        _check_nodes(board.draw(*size).children, painted)
        board.status(), board.outcome() if state.finished else board.caption()
        x, y = size[0] / 2, size[1] / 2
        for touch in (Touch(0, "down", x, y), Touch(0, "move", x, 0), Touch(0, "up", x, 0)):
            board.touch(touch)


def _check_teaching(game: AnyGame, kind: PresenterClass, painted: set[Art]) -> None:
    for picture in filter(None, (page.picture for page in kind.help_pages)):
        _check_nodes(picture(Box(0, 0, *_SIZES[0])), painted)
    if kind.lesson is not None:
        first = Launch(game, kind.lesson.settings, kind.lesson.seed).header().start()
        for done in filter(None, (step.done for step in kind.lesson.steps)):
            done(game.seen_by(first, 0))
    if kind.demo is not None:
        played = demo_of(game, kind.demo).header.game.name
        assert played == game.name, f"the view's demo is a game of {played}"


def _check_nodes(nodes: Iterable[Node], painted: set[Art]) -> None:
    for node in nodes:
        assert isinstance(node, get_args(Node)), f"the view drew {node!r:.80}, which is no node"
        numbers = (*getattr(node, "box", ()), *getattr(node, "colour", ()))
        assert all(map(math.isfinite, numbers)), f"the view drew {node!r:.200}"
        assert len(getattr(node, "colour", "RGBA")) == len("RGBA"), f"the view drew {node!r:.200}"
        if isinstance(node, Group):
            _check_nodes(node.children, painted)
        elif isinstance(node, Area):
            assert node.label, f"the view has an area with no label at {node.box}"
        elif isinstance(node, Text) and node.icon:
            icon(node.icon)
        elif isinstance(node, Image | Stamps):
            for art in {*(node.arts if isinstance(node, Stamps) else [node.art])} - painted:
                rgba_of(art, _ART_SIDE, _ART_SIDE)
                painted.add(art)


def _blame_the_view(error: Exception) -> None:
    raise AssertionError(f"the view raised {type(error).__name__}: {error}") from error
