"""The way into a race against a replay."""

from pathlib import Path

import attrs

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.listing import Listing
from ticktape.replay.log import Log
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.session import Session


def is_raceable(listing: Listing) -> bool:
    facts = listing.facts
    alone = [player.bot for player in facts.players] == [None]
    return alone and facts.finished and GAMES.get(facts.game).clocked


def race(session: Session, rival: Log) -> None:
    try:
        launch = Launch.against(rival)
    except DataError as error:
        session.tell("This game cannot be raced", sentence(error))
    else:
        session.get_ready(launch)


def race_own_best(session: Session, path: Path) -> None:
    if log := session.load(path):
        header = attrs.evolve(log.header, meta={**log.header.meta, "players": ["your best"]})
        race(session, Log(header, log.entries, log.source))


def race_file(session: Session, path: Path) -> None:
    if log := session.load(path):
        race(session, log)
