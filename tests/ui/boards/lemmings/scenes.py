"""Tracks that have something within reach of the start."""

from tests.games.lemmings.worlds import thing, tile

STREAM = (1, 8, -0.4)
BROOK = tile("aaa858" + "a" * 15, thing("stream", 4, (0, 4), (0, 12)), water=9)
