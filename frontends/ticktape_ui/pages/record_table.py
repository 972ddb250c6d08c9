"""One record, as figures and as a list."""

from collections.abc import Iterator
from pathlib import Path

from ticktape.engine import AnyGame
from ticktape.play.listing import Listing
from ticktape.play.players import names_of
from ticktape.replay.format import clock_text
from ticktape.scores.local import Record
from ticktape.scores.rivalries import Rivalry, tallies_of
from ticktape_ui.pages import record_words as words
from ticktape_ui.pages.parts import Row, Tone

_NO_FIGURE = "–"
_APART = "  ·  "


def figures_of(record: Record | None, against_others: bool) -> list[tuple[str, str]]:
    if record is None:
        return [(name, _NO_FIGURE) for name in ("Best", "Average", "Played", "Finished", "Time")]
    counts: dict[str, int | None]
    if against_others:
        wins = [one.facts.score for one in record.matches if one.won]
        counts = {"Won": record.won, "Lost": len(record.matches) - record.won}
        counts |= {"Best win": max(wins, default=None), "Played": record.played}
    else:
        counts = {"Best": record.best[0].facts.score if record.best else None}
        counts |= {"Average": record.average, "Played": record.played}
        counts |= {"Won": record.won} if record.won else {"Finished": len(record.best)}
    shown = [(name, _NO_FIGURE if one is None else f"{one:,}") for name, one in counts.items()]
    return [*shown, ("Time", clock_text(record.seconds, 1))]


def rows_of(record: Record, game: AnyGame) -> Iterator[tuple[Row, Path]]:
    """Each with the replay that it opens."""
    yield from _rivalries(record, game)
    for rank, one in enumerate(record.best, 1):
        title = _APART.join(filter(None, (names_of(one.facts.players), one.date)))
        detail = _APART.join([f"{one.result} after {words.time_text(one.facts)}", *one.tags])
        yield Row(title, detail, f"{one.facts.score:,}", end_icon="play", rank=rank), one.path
    for one in record.matches:
        detail = _APART.join([one.result, one.date, *one.tags])
        yield _game_row(one, names_of(one.facts.players), detail, "plain"), one.path
    for one, reason in record.uncounted.items():
        detail = f"Not counted: {words.WHY_UNCOUNTED[reason]}"
        yield _game_row(one, _APART.join([one.date, one.result]), detail, "muted"), one.path


def _game_row(listing: Listing, title: str, detail: str, tone: Tone) -> Row:
    score = f"{listing.facts.score:,}"
    return Row(title, detail, score, tone=tone, value_tone=tone, end_icon="play")


def _rivalries(record: Record, game: AnyGame) -> Iterator[tuple[Row, Path]]:
    """By person, from the strongest level down. Each opens its latest game."""
    latest: dict[Rivalry, Path] = {}
    for one in reversed(record.matches):
        latest |= dict.fromkeys(tallies_of([one.facts.players]), one.path)
    ladder: dict[str | None, int] = {bot.name: at for at, bot in enumerate(game.bots)}
    tallies = record.tallies
    for name, level in sorted(tallies, key=lambda one: (one[0], ladder.get(one[1], len(ladder)))):
        tally, title = tallies[name, level], f"{name} against {words.opponent_text(level)}"
        value = f"{tally.won}–{tally.lost}"
        row = Row(title, words.tally_text(tally), value, value_tone="accent", icon="trophy")
        yield row, latest[name, level]
