"""How a replay looks in a list."""

from functools import partial

from ticktape.engine.registry import GAMES
from ticktape.play.background import Steps
from ticktape.play.listing import Listing
from ticktape.play.players import names_of
from ticktape.scores.ranking import day_of
from ticktape_ui.board import Board
from ticktape_ui.demo import thumbnail_of
from ticktape_ui.pages.daily_result import day_text
from ticktape_ui.pages.parts import Row, Thumbnail, Tone
from ticktape_ui.pages.record_words import VariantTitles
from ticktape_ui.pages.session import Session

_RESULT_TONES: dict[str, Tone] = {"Won": "good", "Damaged": "bad", "Unfinished": "accent"}


class ReplayRows:
    def __init__(self, session: Session) -> None:
        self._session, self._variants = session, VariantTitles(session)

    def kind_of(self, listing: Listing) -> str:
        facts = listing.facts
        day = day_of(facts.seed) if facts.daily else None
        parts = facts.game_title, facts.mode_title, self._variants.of_listing(listing)
        return " · ".join(dict.fromkeys(filter(None, (*parts, day_text(day) if day else ""))))

    def title_of(self, listing: Listing) -> str:
        """The name that a game is saved under would only repeat what is said beside it."""
        return listing.title if listing.is_named or listing.facts.damage else self.kind_of(listing)

    def row(self, listing: Listing) -> Row:
        facts, kind = listing.facts, self.kind_of(listing) if listing.is_named else ""
        details = [kind, *listing.tags, names_of(facts.players)]
        details += listing.date, "" if facts.damage else listing.length
        known = not (facts.pending or facts.damage)
        return Row(
            self.title_of(listing),
            facts.damage or "  ·  ".join(filter(None, details)),
            f"{facts.score:,}" * known,
            listing.result,
            detail_tone="bad" if facts.damage else "muted",
            remark_tone=_RESULT_TONES.get(listing.result, "muted"),
            icon="warning" if facts.damage else None,
            end_icon="star" if listing.favourite else None,
            thumbnail=Thumbnail(repr(facts), partial(self._picture, listing)) if known else None,
        )

    def _picture(self, listing: Listing) -> Steps[Board]:
        kind = self._session.presenter_of(GAMES.get(listing.facts.game))
        return thumbnail_of(listing.path, kind, self._session.preferences, self._session.seek_cache)
