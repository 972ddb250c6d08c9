"""What is said of a race, and of how it ended."""

from math import ceil

from ticktape.engine import AnyGame
from ticktape.play.text import printable
from ticktape.rooms.protocol import Racer, Stop
from ticktape.rooms.remote_race import RemoteRace
from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.rooms import wording
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.standings import finish_text, ordinal

_COUNTED_S = 3
_STOPS = {
    Stop.LEFT: "left",
    Stop.IDLE: "no move for too long",
    Stop.OUT_OF_TIME: "the race ran out of time",
    Stop.LOG_FULL: "the room's log is full",
}


def countdown(race: RemoteRace) -> str:
    if race.starts_in_s > _COUNTED_S:
        return "Ready"
    return str(ceil(race.starts_in_s)) if race.starts_in_s else ""


def company(visit: Visit, race: RemoteRace, standings: Note) -> Note:
    room = wording.company(visit)
    if race.starts_in_s:
        standings = Note(f"Starts in {min(ceil(race.starts_in_s), _COUNTED_S)}", "accent")
    if race.is_over:
        return room
    if room.tone == "bad":
        return Note(f"{room.text} · {standings.text}", "bad")
    return Note(f"{standings.text} · {room.text}", standings.tone)


def headline(race: RemoteRace) -> str:
    """Of a race that is over."""
    winners = [racer for racer in race.racers.values() if racer.place == 1]
    winners.sort(key=lambda racer: racer.seat != race.seat)
    names = wording.listed([_name(race, racer) for racer in winners])
    if len(winners) > 1:
        return f"{names} tie"
    if winners[0].seat == race.seat:
        return "You win the race!"
    place = None if race.seat is None else race.racers[race.seat].place
    return f"{names} wins: you are {ordinal(place)}" if place else f"{names} wins"


def results(visit: Visit, race: RemoteRace) -> str:
    """Those that are in so far, and then what the room is waiting for."""
    racers = sorted(race.racers.values(), key=lambda racer: racer.place or 0)
    lines = [
        f"{f'{racer.place}. ' if racer.place else ''}{_name(race, racer)}: "
        + _result(racer, race.header.game)
        for racer in racers
        if racer.verdict
    ]
    if race.is_over:
        lines.append(wording.progress(visit).text or visit.replay_status)
    elif others := [
        _name(race, one) for one in racers if not one.stopped and one.seat != race.seat
    ]:
        lines.append(f"Waiting for {wording.listed(others)}.")
    else:
        lines.append("The server is checking the games.")
    return " · ".join(filter(None, lines))


def _name(race: RemoteRace, racer: Racer) -> str:
    return "You" if racer.seat == race.seat else printable(racer.name)


def _result(racer: Racer, game: AnyGame) -> str:
    if not (racer.verdict and racer.verdict.finish):
        return "the server could not re-run this game"
    why = _STOPS.get(racer.stopped or Stop.ENDED)
    return finish_text(racer.verdict.finish, game) + (f" ({why})" if why else "")
