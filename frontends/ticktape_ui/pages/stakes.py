"""What Ready says is at stake: the record to beat, or why the game will not count."""

from collections.abc import Iterator, Sequence
from functools import partial

import attrs

from ticktape.play.facts import facts_in
from ticktape.play.listing import Listing
from ticktape.replay.format import Header
from ticktape.scores.dailies import Tried, puzzle_of, today
from ticktape.scores.local import Uncounted
from ticktape.scores.prospects import Prospect, prospect_of
from ticktape.scores.ranking import changed_settings, day_of, why_unranked
from ticktape_ui.pages import record_words as words
from ticktape_ui.pages.challenges import is_raceable, race_own_best
from ticktape_ui.pages.daily_result import day_text, outcome_text
from ticktape_ui.pages.parts import Command, Line, Note, Part
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.setup.fields import label_of


def stakes(
    session: Session, header: Header, listings: Sequence[Listing] | None, *, in_a_race: bool
) -> Iterator[Part]:
    """With no `listings` yet, only what the header and the marks of tried puzzles tell."""
    header = attrs.evolve(header, meta={"raced": ""} if in_a_race else {})
    facts, pools = facts_in(header), session.scores.pools(header.game)
    tried = facts.daily and puzzle_of(facts) in Tried(session.platform.home)
    prospect = prospect_of(header, listings or (), pools)
    if tried or prospect.first_try:
        yield from _retry(session, prospect.first_try)
        return
    if prospect.uncounted:
        yield _warning(_why_not(session, header, prospect.uncounted))
        return
    if facts.daily and (day := day_of(header.seed)):
        which = "Today's puzzle" if day == today() else f"The puzzle of {day_text(day)}"
        yield Note(f"{which}. Only this first try counts.", "accent", "small")
    if len(prospect.players) > 1:
        yield from _rivalries(prospect)
        return
    if (best := prospect.best) and (best.won or best.facts.score):
        note = Note(f"Best {words.score_text(best.facts)}", "accent", icon="trophy")
        race = Command("Race your best", partial(race_own_best, session, best.path), "flag")
        yield Line([note, race]) if is_raceable(best) and not (in_a_race or facts.daily) else note
    elif listings is not None and not facts.daily:
        yield Note("No best score yet.", "muted", "small")
    if session.scores.address and why_unranked(header, session.scores.levels(header.game)):
        yield Note("It counts on this device, and has no world board.", "muted", "small")


def _warning(reason: str) -> Note:
    return Note(f"This game will not count: {reason}.", "accent", "small", icon="warning")


def _why_not(session: Session, header: Header, reason: Uncounted) -> str:
    if reason is not Uncounted.CUSTOM:
        return words.WHY_UNCOUNTED[reason]
    names = changed_settings(header, session.scores.levels(header.game))
    return f"it changes {', '.join(label_of(name).lower() for name in names)}"


def _retry(session: Session, first: Listing | None) -> Iterator[Part]:
    yield _warning(words.WHY_UNCOUNTED[Uncounted.RETRY])
    if first and first.can_continue:
        yield Command("Continue the first try", partial(resume_game, session, first.path), "branch")
    elif first:
        yield Note(f"Your first try. {outcome_text(first)}", "muted", "small")


def _rivalries(prospect: Prospect) -> Iterator[Note]:
    """Each person against the levels at this table."""
    seats, tallies = prospect.players, prospect.record.tallies
    pairs = ((one.name, other.bot) for one in seats for other in seats if one is not other)
    for name, level in [pair for pair in dict.fromkeys(pairs) if pair in tallies][:3]:
        said = (
            f"{name} against {words.opponent_text(level)}: {words.tally_text(tallies[name, level])}"
        )
        yield Note(said, "accent", "small", icon="trophy")
