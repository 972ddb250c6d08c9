"""What anyone may be told of a room, beside a view."""

from collections.abc import Collection

from ticktape.engine import JsonObject, Status, to_json
from ticktape.replay.checks import describe
from ticktape.rooms.opening import bots_on_offer
from ticktape.rooms.protocol import Lobby, Phase, Place, Welcome
from ticktape.rooms.room import Room
from ticktape.rooms.views import codec_of, view_for
from ticktape.version import VERSION


def welcome_to(room: Room, seat: int | None) -> Welcome:
    return Welcome(
        app=VERSION,
        game=room.game.name,
        rules=room.game.rules,
        layout=codec_of(room.game).layout,
        seat=seat,
        turn_s=room.turn_s,
        bots=() if room.is_for_races else bots_on_offer(room.game),
        is_for_races=room.is_for_races,
    )


def lobby_of(room: Room, present: Collection[int], onlookers: int) -> Lobby:
    return Lobby(
        phase=room.phase,
        round=room.round,
        settings=to_json(room.play.header.settings if room.play else room.settings),
        seats=tuple(_place(room, seat, seat in present) for seat in range(len(room.seats))),
        onlookers=onlookers,
        trouble=room.trouble,
    )


def as_shown(room: Room, seat: int | None) -> JsonObject:
    """As `show --json`. Where there is no view, its `state` is empty. Raises what the game does."""
    play, shown = room.play, without_a_view(room)
    if play and (view := view_for(room.game, play.state, seat)):
        shown = describe(room.game, view, play.at)
    return shown | {"status": Status.OVER.value} if room.trouble else shown


def without_a_view(room: Room) -> JsonObject:
    status = Status.PLAYING if room.phase is Phase.PLAYING else room.phase
    at, tick = (room.play.at, room.play.state.tick) if room.play else (0, 0)
    facts = {"at": at, "tick": tick, "status": status.value, "score": 0, "state": {}}
    racers = {"racers": [to_json(racer) for racer in room.race.racers]} if room.race else {}
    return {"game": room.game.name, **facts, **racers}


def _place(room: Room, seat: int, is_present: bool) -> Place:
    if (one := room.seats[seat]) is None:
        return Place()
    if one.bot:
        return Place(kind="computer", name=one.name, bot=one.bot)
    return Place(
        kind="person",
        name=one.name,
        host=seat == room.host,
        away=not is_present,
        stand_in=one.stand_in,
        wants_rematch=one.wants_rematch,
    )
