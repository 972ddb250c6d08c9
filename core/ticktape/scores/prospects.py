"""What is at stake in a game that is about to start."""

from collections.abc import Sequence

import attrs

from ticktape.engine.registry import GAMES
from ticktape.play.facts import facts_in
from ticktape.play.listing import Listing
from ticktape.play.players import Player, starting_players
from ticktape.replay.format import Header
from ticktape.scores.dailies import first_tries, puzzle_of
from ticktape.scores.local import Record, Uncounted, record_of, why_uncounted
from ticktape.scores.ranking import Levels, mode_in


@attrs.frozen
class Prospect:
    record: Record
    players: Sequence[Player]
    uncounted: Uncounted | None
    first_try: Listing | None
    """Of the same daily puzzle."""

    @property
    def best(self) -> Listing | None:
        """The game to beat, for someone who plays alone."""
        return next(iter(self.record.best), None) if len(self.players) == 1 else None


def prospect_of(header: Header, listings: Sequence[Listing], pools: Sequence[Levels]) -> Prospect:
    name, mode = header.game.name, mode_in(header)
    game = GAMES.get(name) if name in GAMES.names() else header.game
    facts = attrs.evolve(facts_in(header), players=starting_players(header))
    return Prospect(
        record_of(listings, game, mode, *pools, variant=facts.variant),
        facts.players,
        why_uncounted(facts, game, mode, pools, is_retry=facts.retry),
        first_tries(listings).get(puzzle_of(facts)),
    )
