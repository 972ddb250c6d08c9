"""Which boards there are."""

from datetime import date

import attrs

from ticktape.engine import AnyGame, DataError, Mode
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import quoted, unknown
from ticktape.scores.protocol import BoardQuery, Code, RefusalError
from ticktape.scores.ranking import ranked_modes


@attrs.frozen
class Leaderboard:
    """Only a daily mode has a `day`."""

    game: str
    mode: str
    rules: int
    day: date | None = None

    @property
    def is_strict(self) -> bool:
        """Ties go by time, and a name has one try a day. Rules 1 keep their boards as released."""
        return self.rules > 1

    @property
    def key(self) -> str:
        return f"{self.game}/{self.mode}/{self.rules}/{self.day or ''}"


def is_withheld(day: date | None, today: date) -> bool:
    """A replay of today's game would give its solution away."""
    return day is not None and day >= today


def ranked_games() -> list[AnyGame]:
    return [game for game in GAMES.load_all()[0].values() if ranked_modes(game)]


def game_named(name: str, rules: int | None = None) -> AnyGame:
    try:
        game = GAMES.get(name)
        return game if rules is None else game.under_rules(rules)
    except DataError as error:
        raise RefusalError(Code.NOT_FOUND, str(error)) from None


def board_for(query: BoardQuery, today: date) -> Leaderboard:
    game = game_named(query.game, query.rules)
    mode = _mode_named(game, query.mode)
    if mode is None:
        return Leaderboard(game.name, "", game.rules)
    if query.day and not mode.daily:
        raise RefusalError(Code.BAD_REQUEST, f"the mode {mode.name!r} has no board for each day")
    day = _read_day(query.day) if query.day else today
    return Leaderboard(game.name, mode.name, game.rules, day if mode.daily else None)


def _mode_named(game: AnyGame, name: str | None) -> Mode | None:
    """A mode for several players has a board too, which stays empty."""
    if not name:
        return next(iter(game.modes), None)
    for mode in game.modes:
        if mode.name.lower() == name.lower():
            return mode
    raise RefusalError(Code.NOT_FOUND, unknown("mode", name, [mode.name for mode in game.modes]))


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        reason = f"a day is written as YYYY-MM-DD, unlike {quoted(text)}"
        raise RefusalError(Code.BAD_REQUEST, reason) from None
