"""Scores: the records on this device, and the world's."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ticktape.engine import AnyGame, Mode
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Listing, Scan
from ticktape.play.selection import select
from ticktape.play.variants import Variant
from ticktape.scores.local import Record, own_games, record_of
from ticktape.scores.ranking import modes_of, ranked_modes
from ticktape_ui.pages.challenges import is_raceable, race_own_best
from ticktape_ui.pages.parts import (
    Choice,
    Command,
    Facts,
    Line,
    Note,
    Part,
    Placeholder,
    Row,
    Rows,
    Section,
    Stepper,
    options_of,
)
from ticktape_ui.pages.record_table import figures_of, rows_of
from ticktape_ui.pages.record_words import VariantTitles
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.world_scores import WorldScores

_TABS = options_of({False: "This device", True: "World"})


class _Kind(NamedTuple):
    """Games of one mode that can be compared."""

    variant: Variant
    against_others: bool

    @classmethod
    def of(cls, listing: Listing) -> "_Kind":
        return cls(listing.facts.variant, len(listing.facts.players) > 1)


class ScoresPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Scores")
        self._games = {game: game.title for game in GAMES.load_all()[0].values()}
        self.game = next(iter(self._games))
        self.mode = modes_of(self.game)[0]
        self.world: WorldScores | None = None
        self.record: Record | None = None
        self._scan: Scan | None = None
        self._titles = VariantTitles(session)
        self._kinds: dict[_Kind, str] = {}
        self._kind = _Kind((), False)
        self._asked_for: _Kind | None = None
        self._rows: tuple[tuple[Row, Path], ...] = ()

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
        self.mode, self._asked_for = mode, None
        self._show(self.world is not None)

    def _choose_kind(self, kind: _Kind) -> None:
        self._asked_for = kind
        self._show(False)

    def _show(self, world: bool) -> None:
        only_mine = self.world is not None and self.world.only_mine
        self.world = WorldScores(self.session, self.game, self.mode, only_mine) if world else None
        if self._scan is not None:
            self._take(self._scan)

    def _take(self, scan: Scan) -> None:
        """It opens at the kind of game that was finished last."""
        game, mode, self._scan = self.game, self.mode, scan
        own = select(own_games(scan.listings, game, mode))
        kinds = [_Kind.of(one) for one in own if one.facts.finished]
        kinds = kinds or [_Kind((), mode not in ranked_modes(game))]
        self._kind = kind = self._asked_for or kinds[0]
        mixed = len({one.against_others for one in kinds}) > 1
        self._kinds = {one: self._title(one, mixed) for one in sorted({kind, *kinds})}
        alike = [one for one in own if _Kind.of(one).against_others == kind.against_others]
        pools = self.session.scores.pools(game)
        self.record = record_of(alike, game, mode, *pools, variant=kind.variant)
        self._rows = tuple(rows_of(self.record, game))

    def _title(self, kind: _Kind, mixed: bool) -> str:
        company = ("Against others" if kind.against_others else "Alone") * mixed
        variant = self._titles.in_full(self.game, self.mode, kind.variant)
        return " · ".join(filter(None, (variant, company)))

    def _device(self) -> Iterator[Part]:
        yield from self._kind_chooser()
        yield Facts(figures_of(self.record, self._kind.against_others), large=True)
        yield Section("", [self._table()], boxed=True)
        counts = "Each score is your own." if self._kind.against_others else "Ties go by time."
        yield Line([Note(f"{counts} Choose a game to watch it.", "muted", "small"), *self._race()])

    def _kind_chooser(self) -> Iterator[Part]:
        kinds, title = list(self._kinds), self._kinds.get(self._kind, "")
        if len(kinds) > 1:
            turns = (kinds[(kinds.index(self._kind) + way) % len(kinds)] for way in (-1, 1))
            back, on = (partial(self._choose_kind, kind) for kind in turns)
            steps = Command("Previous record", back, "back"), Command("Next record", on, "next")
            count = Note(f"{kinds.index(self._kind) + 1} of {len(kinds)}", "muted", "small")
            yield Line([Stepper("Record", title or "Standard", *steps, bare=True), count])
        elif title:
            yield Note(title)

    def _race(self) -> Iterator[Command]:
        if self.record and self.record.best and is_raceable(best := self.record.best[0]):
            yield Command("Race your best", partial(race_own_best, self.session, best.path), "flag")

    def _table(self) -> Part:
        if rows := self._rows:
            return Rows(
                f"{self.game.title} {self.mode.title} {self._kinds[self._kind]}".strip(),
                len(rows),
                rows,
                lambda at: rows[at][0],
                lambda at: self.session.watch_file(rows[at][1]),
                size="medium",
            )
        if self._scan is None or self._scan.share < 1:
            return Placeholder("Reading your games…", "trophy")
        return Placeholder("No scores yet. Finish a game, and it will be here.", "trophy")
