"""The map of a campaign, and what Ready and the result say of one of its levels."""

from collections.abc import Iterable, Sequence
from functools import partial

import attrs

from ticktape.engine import AnyGame, GameState
from ticktape.play.launch import Launch
from ticktape.play.listing import Scan
from ticktape.replay.format import Header
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.campaign_map import draw_map
from ticktape_ui.pages.parts import Command, Drawing, Note, Part
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.progress import Progress, Win
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Node
from ticktape_ui.sound import cues

_STEPS = {"right": 1, "up": 1, "left": -1, "down": -1}


class CampaignPage(SessionPage):
    def __init__(self, session: Session, game: AnyGame) -> None:
        super().__init__(session, game.title)
        self.game = game
        self.progress = self._load()
        self.chosen = self.progress.furthest
        self._drawn: tuple[object, tuple[Node, ...]] = None, ()

    def enter(self) -> None:
        furthest, self.progress = self.progress.furthest, self._load()
        self._follow(furthest)
        if self.progress.trouble:
            self.session.warn(self.progress.trouble)
        self.work(self.session.library.scan(), self._read_replays)

    def actions(self) -> Sequence[Part]:
        campaign = self.progress.campaign
        others = [mode.name for mode in self.game.modes if mode.name != campaign.mode]
        launches = (Launch(self.game, {self.game.mode_setting: name}) for name in others[:1])
        return [Command("Other modes", partial(self.session.get_ready, one)) for one in launches]

    def body(self) -> Sequence[Part]:
        return [Drawing("The map", self._draw)]

    def commands(self) -> Sequence[Command]:
        label = f"Play {self.chosen}. {self.progress.campaign.levels[self.chosen - 1].title}"
        return [Command(label, partial(self._play, self.chosen), look="primary")]

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if press.name not in _STEPS or not self.session.platform.graphics:
            return super().key_down(press, focused)
        self.chosen = min(max(self.chosen + _STEPS[press.name], 1), self.progress.furthest)
        self.session.speaker.play(cues.FOCUS)
        return True

    def _load(self) -> Progress:
        progress = progress_in(self.session, self.game)
        assert progress is not None
        return progress

    def _draw(self, box: Box) -> Iterable[Node]:
        if self._drawn[0] != (wanted := (box, self.chosen)):
            self._drawn = wanted, tuple(draw_map(self.progress, self.chosen, self._play, box))
        return self._drawn[1]

    def _play(self, number: int) -> None:
        if number > (furthest := self.progress.furthest):
            self.session.say(f"Level {number} is locked. Level {furthest} comes next.")
            return
        self.chosen = number
        self.session.get_ready(_launch(self.progress, number))

    def _read_replays(self, scan: Scan) -> None:
        self.work(self.progress.wins_among(scan.listings), self._add, as_it_grows=True)

    def _add(self, wins: Iterable[Win]) -> None:
        furthest = self.progress.furthest
        _keep(self.session, self.progress, wins)
        self._follow(furthest)

    def _follow(self, was_furthest: int) -> None:
        self._drawn = None, ()
        if self.progress.furthest != was_furthest:
            self.chosen = self.progress.furthest


@attrs.frozen
class Ending:
    """What a level's result adds: its stars, and the level after it if it was won."""

    parts: Sequence[Part]
    next: Launch | None


def progress_in(session: Session, game: AnyGame) -> Progress | None:
    campaign = session.presenter_of(game).campaign()
    return Progress(session.platform.home, game, campaign) if campaign else None


def level_parts(session: Session, header: Header) -> Sequence[Part]:
    """For Ready, and empty if the game is no level. It reads a file, so keep them."""
    progress = progress_in(session, header.game)
    if progress is None or (number := progress.campaign.number_of(header)) is None:
        return ()
    level = progress.campaign.levels[number - 1]
    return (
        Note(f"{number}. {level.title}", "accent", "title"),
        Note(level.about),
        *_goals(session, level.goals, progress.stars(number)),
    )


def conclude(session: Session, header: Header, state: GameState) -> Ending | None:
    """Keep what a finished game has earned. None if it is no level."""
    progress = progress_in(session, header.game)
    if progress is None or (number := progress.campaign.number_of(header)) is None:
        return None
    levels = progress.campaign.levels
    if (win := progress.win_in(header, state)) is None:
        return Ending((), None)
    _keep(session, progress, [win])
    parts = _goals(session, levels[number - 1].goals, win.stars)
    if "parent" in header.meta:
        opens = "opens the next level, but " if number < len(levels) else ""
        parts = [Note(f"A rewound run {opens}earns no stars.", "muted", "small")]
    return Ending(parts, _launch(progress, number + 1) if number < len(levels) else None)


def _goals(session: Session, goals: Sequence[str], stars: Sequence[bool]) -> list[Note]:
    met, unmet = ("", "") if session.platform.graphics else ("★ ", "☆ ")
    return [
        Note(met + goal, "accent", icon="star")
        if is_met
        else Note(unmet + goal, "muted", icon="star_outline")
        for goal, is_met in zip(goals, stars, strict=False)
    ]


def _launch(progress: Progress, number: int) -> Launch:
    return Launch(progress.game, progress.campaign.settings_of(progress.game, number))


def _keep(session: Session, progress: Progress, wins: Iterable[Win]) -> None:
    try:
        progress.add(wins)
    except OSError as error:
        session.warn(f"Your progress could not be saved ({error.strerror}).")
