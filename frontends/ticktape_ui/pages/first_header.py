"""What a new game's header says beside its deal: who plays, against whom, and on which try."""

import attrs

from ticktape.play.facts import facts_in
from ticktape.play.launch import new_meta
from ticktape.play.racing import name_of_player
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape.scores.dailies import Tried, puzzle_of
from ticktape_ui.pages.session import Session


def as_begun_now(session: Session, header: Header, rival: Log | None) -> Header:
    """From here on, a daily puzzle counts as tried."""
    meta, facts, tried = new_meta(header.game), facts_in(header), Tried(session.platform.home)
    if name := session.preferences.player_name:
        meta["players"] = [name]
    if rival:
        meta["raced"] = name_of_player(rival.header)
    if facts.daily and puzzle_of(facts) in tried:
        meta["retry"] = True
    elif facts.daily:
        tried.add(puzzle_of(facts))
    return attrs.evolve(header, meta=meta)
