"""A daily puzzle's result as a few lines to send, which give nothing of the puzzle away."""

import json
from datetime import date
from functools import partial
from urllib.parse import quote

from ticktape.engine.registry import GAMES
from ticktape.play.listing import Listing
from ticktape.scores.ranking import day_of
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.handing_over import copy, site_of
from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.record_words import score_text, streak_text
from ticktape_ui.pages.session import Session


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def outcome_text(first_try: Listing) -> str:
    facts = first_try.facts
    if not facts.finished:
        return first_try.result
    return f"{first_try.result}: {score_text(facts)}{', rewound' * facts.branched}"


def share_daily(session: Session, first_try: Listing, streak: int) -> None:
    facts, day = first_try.facts, day_of(first_try.facts.seed)
    title = f"Ticktape daily {facts.game_title}, {day_text(day) if day else facts.seed}"
    lines = list(filter(None, [title, outcome_text(first_try), streak_text(streak)]))
    text = "\n".join([*lines, *_invitation(session, first_try)])
    answers = [Answer("Close")]
    if session.platform.sharing.copy:
        answers.append(Answer("Copy", partial(copy, session, text, "The result")))
    session.ask(Dialog("Share your result", answers=answers, parts=[Note("\n".join(lines))]))


def _invitation(session: Session, first_try: Listing) -> list[str]:
    """A link to the same puzzle, and not to the replay."""
    if not (site := site_of(session)):
        return []
    facts = first_try.facts
    settings = quote(json.dumps({GAMES.get(facts.game).mode_setting: facts.mode}), safe="")
    return [f"{site}#play={quote(facts.game)}&seed={facts.seed}&settings={settings}"]
