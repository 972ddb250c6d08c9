"""How a game ended, and how that compares."""

from collections.abc import Sequence
from functools import partial

import attrs

from ticktape.engine import AnyGame, GameState
from ticktape.play.listing import Scan
from ticktape.play.players import Player, outcome_for, own_score, players_of
from ticktape.replay.format import Header
from ticktape.scores.local import Standing
from ticktape.scores.prospects import prospect_of
from ticktape.scores.rivalries import tallies_of
from ticktape_ui.pages import record_words as words
from ticktape_ui.pages.daily_result import share_daily
from ticktape_ui.pages.parts import Command, Note
from ticktape_ui.pages.session import Session


@attrs.frozen
class Result:
    headline: str
    score: int
    standing: Standing | None = None
    """It comes a little later."""
    players: Sequence[Player] = ()

    @classmethod
    def of(
        cls, headline: str, game: AnyGame, state: GameState, seat: int | None = None
    ) -> "Result":
        """With the score of `seat`, or else of the people at this device."""
        players = players_of(game, state)
        score = own_score(players) if seat is None else players[seat].score
        return cls(headline, score, players=players)

    @property
    def points(self) -> tuple[str, str]:
        return f"{self.score:,}", "point" if abs(self.score) == 1 else "points"

    @property
    def seats(self) -> list[tuple[str, str]]:
        players = self.players if len(self.players) > 1 else ()
        return [(one.title, f"{outcome_for(one, players)} · {one.score:,}") for one in players]

    @property
    def comparison(self) -> Note:
        if (standing := self.standing) is None:
            return Note("")
        if reason := standing.record.uncounted.get(standing.game):
            return Note(f"Not counted: {words.WHY_UNCOUNTED[reason]}", "muted")
        if len(standing.game.facts.players) > 1:
            return Note(_rivalry(standing), "muted")
        more = f" · {words.streak_text(standing.streak)}" * bool(standing.streak)
        if standing.is_best:
            hints = ", with hints" * standing.game.facts.hinted
            return Note(f"New best{hints}!{more}", "good", icon="trophy")
        best = f"Best {words.score_text(standing.record.best[0].facts)}"
        return Note(("First score" if standing.is_first else best) + more, "muted")

    def commands(self, session: Session) -> list[Command]:
        standing = self.standing
        if not (standing and standing.game.facts.daily and standing.game in standing.record.best):
            return []
        share = partial(share_daily, session, standing.game, standing.streak)
        return [Command("Share result", share, "calendar")]


def best_to_beat(session: Session, header: Header, scan: Scan) -> tuple[str, str] | None:
    """For the status line, while a game that counts is played alone."""
    prospect = prospect_of(header, scan.listings, session.scores.pools(header.game))
    score = prospect.best.facts.score if prospect.best and not prospect.uncounted else 0
    return ("Best", f"{score:,}") if score else None


def _rivalry(standing: Standing) -> str:
    """One person's record against the levels that this game has added to."""
    added, tallies = tallies_of([standing.game.facts.players]), standing.record.tallies
    if len({name for name, _ in added}) > 1:
        return "Wins: " + ", ".join(
            f"{name} {tallies[name, level].won}" for name, level in added if level is None
        )
    return "; ".join(
        f"{words.tally_text(tallies[name, level])} against {words.opponent_text(level)}"
        for name, level in list(added)[:2]
    )
