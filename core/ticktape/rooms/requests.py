"""Who may do what: each request becomes a row, or None if it changes nothing, or RefusalError."""

from collections.abc import Collection
from itertools import count
from typing import Any, TypeAlias

from ticktape.engine import DataError, Event, Tick, sent_by
from ticktape.engine.game import SENDER_KEY
from ticktape.engine.schema import unknown
from ticktape.rooms import rows
from ticktape.rooms.opening import bots_on_offer, seats_of
from ticktape.rooms.protocol import GiveSeat, Leave, Phase, Rematch, Remove, StandIn
from ticktape.rooms.room import Occupant, Room
from ticktape.scores.names import LONGEST_NAME, name_key, tidy_name
from ticktape.scores.protocol import Code, RefusalError

SeatRequest: TypeAlias = GiveSeat | Remove | StandIn | Rematch | Leave


def seat_for(room: Room, token_hash: str | None) -> int:
    if (seat := room.seat_of(token_hash)) is None:
        raise RefusalError(Code.BAD_TOKEN, "you have no seat in this room")
    return seat


def joining(room: Room, name: str, token_hash: str) -> rows.Seated:
    try:
        name = tidy_name(name)
    except DataError as error:
        raise RefusalError(Code.BAD_NAME, str(error)) from None
    if None not in room.seats:
        raise RefusalError(Code.FULL, "every seat of this room is taken")
    seat = room.seats.index(None)
    return rows.Seated(seat, _unlike_the_others(room, seat, name), token_hash)


def event_from(room: Room, seat: int, data: Any) -> Event:
    """Whatever sender it names, it is from `seat`."""
    if room.is_for_races:
        raise RefusalError(Code.BAD_REQUEST, "in a race, events go over the socket, in batches")
    try:
        if not isinstance(data, dict):
            raise DataError('an event is an object, such as {"event":"key_down","key":"left"}')
        event = room.game.read_event({key: data[key] for key in data if key != SENDER_KEY})
    except DataError as error:
        raise RefusalError(Code.BAD_REQUEST, str(error)) from None
    if isinstance(event, Tick):
        raise RefusalError(Code.BAD_REQUEST, "in a room, only the server sends ticks")
    return sent_by(seat, event)


def row_for(room: Room, seat: int, wish: SeatRequest, present: Collection[int]) -> rows.Row | None:
    match wish:
        case GiveSeat(other, bot):
            return _giving(room, seat, other, bot)
        case Remove(other):
            return _removing(room, seat, other, present)
        case StandIn(other):
            return _standing_in(room, other, present)
        case Rematch(after_round):
            is_due = room.phase is Phase.OVER and after_round == room.round
            is_new = not room.people[seat].wants_rematch
            return rows.AskedForRematch(seat) if is_due and is_new else None
        case Leave() if room.running:
            return rows.StoodIn(seat) if room.game.bots else None
    return rows.Vacated(seat)


def _giving(room: Room, asker: int, seat: int, bot: str | None) -> rows.Row:
    _require_host(room, asker)
    one, bots = _occupant(room, seat), _bots(room)
    if bot is not None and bot not in bots:
        raise RefusalError(Code.BAD_REQUEST, unknown("bot", bot, bots))
    if room.running or (one and not one.bot):
        raise RefusalError(Code.NOT_NOW, "that seat is taken")
    _require_changeable(room, seat)
    name = one.name if one else _unlike_the_others(room, seat, f"Computer {seat + 1}")
    return rows.Seated(seat, name, bot=bot or bots[0])


def _removing(room: Room, asker: int, seat: int, present: Collection[int]) -> rows.Row | None:
    if seat in present or not room.is_for_races:  # No computer can stand in for a racer.
        _require_host(room, asker)
    if _occupant(room, seat) is None or (room.running and seat not in room.people):
        return None
    if room.running:
        _bots(room)
    _require_changeable(room, seat)
    return rows.Vacated(seat)


def _standing_in(room: Room, seat: int, present: Collection[int]) -> rows.Row | None:
    one = _occupant(room, seat)
    _bots(room)
    if room.phase is Phase.WAITING:
        raise RefusalError(Code.NOT_NOW, "the game has not begun")
    if one is None or one.bot or one.stand_in:
        return None
    if seat in present:
        raise RefusalError(Code.NOT_NOW, f"{one.name} is here")
    return rows.StoodIn(seat)


def _require_host(room: Room, seat: int) -> None:
    if seat != room.host:
        raise RefusalError(Code.FORBIDDEN, "only the host can do that")


def _require_changeable(room: Room, seat: int) -> None:
    if room.is_for_races:
        return
    if room.game.seating.fill is None and seats_of(room.game, room.settings)[seat].bot:
        raise RefusalError(Code.FORBIDDEN, "the game's settings give that seat to a computer")


def _occupant(room: Room, seat: int) -> Occupant | None:
    if seat >= len(room.seats):
        raise RefusalError(Code.BAD_REQUEST, f"this room has no seat {seat}")
    return room.seats[seat]


def _bots(room: Room) -> tuple[str, ...]:
    if room.is_for_races:
        raise RefusalError(Code.FORBIDDEN, "a race is for people")
    if not (bots := bots_on_offer(room.game)):
        raise RefusalError(Code.FORBIDDEN, f"{room.game.title} has no computer player")
    return bots


def _unlike_the_others(room: Room, seat: int, name: str) -> str:
    taken = {name_key(one.name) for at, one in enumerate(room.seats) if one and at != seat}
    ways = (name if n == 1 else f"{name[: LONGEST_NAME - 4].rstrip()} {n}" for n in count(1))
    return next(way for way in ways if name_key(way) not in taken)
