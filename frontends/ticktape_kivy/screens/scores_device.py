"""The scores screen's first tab: best games and statistics, from the library."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from kivy.metrics import dp

from ticktape.engine import AnyGame, Mode
from ticktape.replay.format import clock_text
from ticktape.scores.local import Record, record_of
from ticktape.scores.ranking import modes_of
from ticktape_ui import theme
from ticktape_kivy.screens.scores_parts import Line, ScoreTable, Tab
from ticktape_kivy.widgets import Panel, Row, Text

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

Records: TypeAlias = dict[tuple[AnyGame, Mode], Record]

_NO_FIGURE = "–"
_FIGURES_HEIGHT = 72
_ALL_FIGURES_FROM = 560


class DeviceTab(Tab):
    def __init__(self, shell: "Shell", games: Sequence[AnyGame]) -> None:
        self.table = ScoreTable()
        self._figures = Row(tall=_FIGURES_HEIGHT)
        self._footnote = Text("", theme.SMALL, theme.MUTED, halign="center")
        super().__init__(self._figures, self.table, self._footnote, fill=True)
        self._shell, self._games = shell, games
        self._records: Records = {}
        self._chosen: tuple[AnyGame, Mode] | None = None
        self._wanted = False
        self.bind(width=lambda *_: self._show_figures())

    def load(self) -> None:
        self._wanted = True
        self._shell.later(self._read_records, self._take)

    def stop_loading(self) -> None:
        self._wanted = False

    def show(self, game: AnyGame, mode: Mode) -> None:
        is_new, self._chosen = self._chosen != (game, mode), (game, mode)
        self._draw(rewind=is_new)

    @property
    def _record(self) -> Record | None:
        return self._records.get(self._chosen) if self._chosen else None

    def _read_records(self) -> Records | None:
        """Runs in a thread. None if it was stopped, and so has not seen every file."""
        shell, stopped = self._shell, False

        def goes_on(_: float) -> bool:
            nonlocal stopped
            stopped = not self._wanted or shell.closed
            return not stopped

        listings = shell.library.listings(goes_on)
        if stopped:
            return None
        return {
            (game, mode): record_of(listings, game, mode, *shell.world.pools(game))
            for game in self._games
            for mode in modes_of(game)
        }

    def _take(self, records: Records | None) -> None:
        if records is not None and records != self._records:
            self._records = records
            self._draw(rewind=False)

    def _draw(self, *, rewind: bool) -> None:
        record = self._record
        self._show_figures()
        if record is None:
            self.table.say("Reading your games…")
        elif record.best:
            self.table.show(len(record.best), partial(self._line, record), rewind=rewind)
        else:
            self.table.say("No scores yet. Finish a game, and it will be here.")
        if record is None or record.single_player:
            self._footnote.say("Games with the standard settings count. Tap to watch.")
        else:
            self._footnote.say("Each score is the winner's. Tap to watch.")

    def _line(self, record: Record, index: int) -> Line:
        listing = record.best[index]
        return Line(
            rank=index + 1,
            title=listing.date,
            details=f"{listing.result} after {listing.length}",
            score=listing.facts.score,
            watch=partial(self._shell.watch_file, listing.path),
        )

    def _show_figures(self) -> None:
        figures = _figures_of(self._record)
        if self.width < dp(_ALL_FIGURES_FROM):
            figures = {name: figures[name] for name in ("Best", "Played", "Time")}
        self._figures.hold(*(_figure(name, value) for name, value in figures.items()))


def _figures_of(record: Record | None) -> dict[str, str]:
    if record is None:
        return dict.fromkeys(("Best", "Average", "Played", "Finished", "Time"), _NO_FIGURE)
    outcome = {"Won": record.won} if record.won else {"Finished": record.finished}
    counts = {
        "Best": record.best[0].facts.score if record.best else None,
        "Average": record.average,
        "Played": record.played,
        **outcome,
    }
    shown = {name: _NO_FIGURE if count is None else f"{count:,}" for name, count in counts.items()}
    return shown | {"Time": clock_text(record.seconds, 1)}


def _figure(name: str, value: str) -> Panel:
    ink = theme.ACCENT if name == "Best" else theme.TEXT
    return Panel(
        Text(value, theme.HEADING + 2, ink, single_line=True, bold=True, halign="center"),
        Text(name, theme.SMALL, theme.MUTED, single_line=True, halign="center", size_hint_y=0.6),
        fill=True,
        gap=0,
        margin=10,
    )
