"""The replay file of one of a room's games."""

from collections.abc import Sequence
from itertools import chain, repeat

import attrs

from ticktape.engine import TICK
from ticktape.replay.writer import Writer
from ticktape.rooms import rows
from ticktape.rooms.room import Play, Room
from ticktape.version import VERSION


def replay_of(texts: Sequence[str], round_number: int) -> bytes | None:
    """From all of the room's rows. None if that game never got as far as its first state."""
    room = Room.opened(rows.read_first_row(texts[0]))
    later = (rows.read_row(text, room.game) for text in texts[1:])
    for row in later:
        room = room.after(row)
        if room.round == round_number:
            break
    if room.play is None:
        return None
    play = room.play
    writer = Writer(attrs.evolve(play.header, meta={**play.header.meta, "app": VERSION}))
    for row in later:
        if isinstance(row, rows.Started):
            break
        if isinstance(row, rows.Ticked | rows.Moved):
            play = _written(writer, play, row)
    writer.write_ticks()
    return bytes(writer.data)


def _written(writer: Writer, play: Play, row: rows.Ticked | rows.Moved) -> Play:
    state = play.state
    inputs = row.events if isinstance(row, rows.Moved) else ()
    for event in chain(repeat(TICK, row.tick - state.tick), inputs):
        try:
            state = play.header.game.apply(state, event)
        except Exception:
            writer.event(event, None)  # So that `verify` meets the same exception.
            break
        writer.event(event, state)
    return attrs.evolve(play, state=state)
