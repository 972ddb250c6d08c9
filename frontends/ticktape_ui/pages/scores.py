"""Scores: the best on this device, and the world's."""

from collections.abc import Sequence
from functools import partial

from ticktape.engine import AnyGame, Mode
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Scan
from ticktape.replay.format import clock_text
from ticktape.scores.local import Record, record_of
from ticktape.scores.ranking import modes_of
from ticktape_ui.pages.parts import (
    Choice,
    Facts,
    Line,
    Note,
    Part,
    Placeholder,
    Row,
    Rows,
    Section,
    options_of,
)
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.world_scores import WorldScores

_TABS = options_of({False: "This device", True: "World"})
_NO_FIGURE = "–"


class ScoresPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Scores")
        self._games = {game: game.title for game in GAMES.load_all()[0].values()}
        self.game = next(iter(self._games))
        self.mode = modes_of(self.game)[0]
        self.world: WorldScores | None = None
        self.record: Record | None = None
        self._scan: Scan | None = None

    def enter(self) -> None:
        self.work(self.session.library.scan(), self._take, as_it_grows=True)
        if self.world is not None:
            self.world.ask()

    def frame(self, elapsed_s: float) -> None:
        if self.world is not None:
            self.world.frame()

    def actions(self) -> Sequence[Part]:
        in_world = self.world is not None
        return [Choice("Whose", _TABS, in_world, self._show, bare=True, compact=True)]

    def body(self) -> Sequence[Part]:
        modes = options_of({mode: mode.title for mode in modes_of(self.game)})
        choosers = (
            Choice("Game", options_of(self._games), self.game, self._choose_game, bare=True),
            Choice("Mode", modes, self.mode, self._choose_mode, bare=True),
        )
        return Line(choosers, wraps=True), *(self.world.parts() if self.world else self._device())

    def _choose_game(self, game: AnyGame) -> None:
        self.game = game
        self._choose_mode(modes_of(game)[0])

    def _choose_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._show(self.world is not None)

    def _show(self, world: bool) -> None:
        only_mine = self.world is not None and self.world.only_mine
        self.world = WorldScores(self.session, self.game, self.mode, only_mine) if world else None
        if self._scan is not None:
            self._take(self._scan)

    def _take(self, scan: Scan) -> None:
        self._scan, pools = scan, self.session.scores.pools(self.game)
        self.record = record_of(scan.listings, self.game, self.mode, *pools)

    def _device(self) -> Sequence[Part]:
        record = self.record
        table: Part
        if record is not None and record.best:
            name, best = f"{self.game.title} {self.mode.title}", record.best
            watch = self.session.watch_file
            row = partial(_row, record)
            table = Rows(name, len(best), best, row, lambda at: watch(best[at].path), size="medium")
        elif self._scan is None or self._scan.share < 1:
            table = Placeholder("Reading your games…", "trophy")
        else:
            table = Placeholder("No scores yet. Finish a game, and it will be here.", "trophy")
        alone = record is None or record.single_player
        counts = (
            "Games with the standard settings count." if alone else "Each score is the winner's."
        )
        footnote = Note(f"{counts} Choose one to watch it.", "muted", "small", centred=True)
        return Facts(_figures(record), large=True), Section("", [table], boxed=True), footnote


def _row(record: Record, index: int) -> Row:
    listing = record.best[index]
    detail = f"{listing.result} after {listing.length}"
    return Row(listing.date, detail, f"{listing.facts.score:,}", end_icon="play", rank=index + 1)


def _figures(record: Record | None) -> list[tuple[str, str]]:
    if record is None:
        return [(name, _NO_FIGURE) for name in ("Best", "Average", "Played", "Finished", "Time")]
    counts = {
        "Best": record.best[0].facts.score if record.best else None,
        "Average": record.average,
        "Played": record.played,
        **({"Won": record.won} if record.won else {"Finished": record.finished}),
    }
    shown = [
        (name, _NO_FIGURE if count is None else f"{count:,}") for name, count in counts.items()
    ]
    return [*shown, ("Time", clock_text(record.seconds, 1))]
