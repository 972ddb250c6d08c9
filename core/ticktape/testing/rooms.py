"""What a game with several seats needs to be played in a room."""

import json
from collections.abc import Sequence

import attrs

from ticktape.engine import AnyGame, GameState
from ticktape.rooms import views


def require_views_travel(game: AnyGame, states: Sequence[GameState]) -> None:
    """Each seat's view and the onlookers' must arrive as they left, whole and as a patch."""
    codec, last = views.codec_of(game), None
    for state in states:
        seats = range(len(game.seats(state)))
        for seat in (*seats, None) if len(seats) > 1 else ():
            if (view := views.view_for(game, state, seat)) is None:
                continue
            arrived = codec.read(json.loads(json.dumps(views.whole(view))))
            assert arrived == view, f"the view of seat {seat} changes on its way to a room's client"
            if last and (patch := views.patch_between(last, view)):
                patched = codec.read(json.loads(json.dumps(patch)), last)
                assert patched == view, f"a patch to the view of seat {seat} gives another view"
            elif last:
                assert attrs.evolve(last, tick=view.tick) == view, "a change gives no patch"
            last = arrived
