"""What is said of the people in a room."""

from collections.abc import Iterator, Sequence
from math import ceil

from ticktape.replay.format import clock_text
from ticktape.rooms.protocol import Phase, Place
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.parts import Note, Tone
from ticktape_ui.pages.rooms.visit import Visit

_HURRY_S = 10


def place_note(place: Place, *, is_own: bool) -> Note:
    if place.kind == "empty":
        return Note("Empty seat", "muted")
    facts = {
        "you": is_own,
        "host": place.host,
        " ".join(filter(None, [place.bot, "computer"])): place.kind == "computer",
        "away": place.away,
        "a computer stands in": place.stand_in,
        "wants a rematch": place.wants_rematch,
    }
    said = ", ".join(fact for fact, holds in facts.items() if holds)
    return Note(
        f"{place.name} ({said})" if said else place.name, "muted" if place.away else "plain"
    )


def progress(visit: Visit) -> Note:
    """What the room is waiting for."""
    client, empty = visit.client, sum(place.kind == "empty" for place in visit.places)
    if client.ended:
        return Note(sentence(client.ended.reason), "bad")
    if client.trouble:
        return Note(f"{sentence(client.trouble)} Trying again…", "bad")
    if visit.phase is Phase.PLAYING:
        unseen = " It cannot be watched until it is over." * (not (client.match or client.race))
        return Note(f"The game is under way.{unseen}", "muted")
    if empty and not (client.race and len(visit.places) - empty > 1):
        return Note(f"Waiting for {empty} more player{'s' * (empty > 1)}.", "accent")
    people = [place for place in visit.places if place.kind == "person"]
    keen = [place.name for place in people if place.wants_rematch]
    if visit.place and visit.place.wants_rematch:
        others = [place.name for place in people if not place.wants_rematch]
        return Note(f"Waiting for {listed(others)}." if others else "", "accent")
    return Note(f"{listed(keen)} would like a rematch." if keen else "", "accent")


def company(visit: Visit) -> Note:
    """One line, with what matters most at its start."""
    client = visit.client
    if client.trouble or client.ended:
        return Note(progress(visit).text if client.ended else "Reconnecting…", "bad", "small")
    news = [*_timers(visit), *_absences(visit)]
    watching = client.lobby.onlookers if client.lobby else 0
    words = [text for text, _ in news] + [f"Room {visit.room.code}"]
    words += (
        ["You are watching"] if client.seat is None else [f"{watching} watching"] * bool(watching)
    )
    tone: Tone = next((tone for _, tone in news if tone != "muted"), "muted")
    return Note(" · ".join(words), tone, "small")


def _timers(visit: Visit) -> Iterator[tuple[str, Tone]]:
    timed = zip(visit.places, visit.client.left_s, strict=False)
    for place, left_s in timed if visit.phase is Phase.PLAYING else ():
        if left_s is not None and place.kind == "person":
            time = clock_text(ceil(left_s), 1)
            if place is visit.place:
                yield f"You have {time}", "bad" if left_s <= _HURRY_S else "plain"
            else:
                yield f"{place.name} has {time}", "muted"


def _absences(visit: Visit) -> Iterator[tuple[str, Tone]]:
    for place in visit.places:
        if place.stand_in:
            yield f"A computer plays for {place.name}", "muted"
        elif place.away:
            yield f"{place.name} is away", "accent"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
