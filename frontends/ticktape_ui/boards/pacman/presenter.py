"""The presenter: puts the scene together, words the state, and turns touches into keys."""

import math
from collections.abc import Sequence
from functools import partial
from importlib.resources import files

from ticktape.games.pacman import PacmanState, Settings, describe
from ticktape.games.pacman.grid import DIRECTION_NAMES
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import NEVER, Reason
from ticktape_ui import (
    Area,
    Box,
    Frame,
    Group,
    Host,
    Node,
    Offer,
    Option,
    Point,
    Presenter,
    Role,
    Text,
    Touch,
    clock_text,
    theme,
)
from ticktape_ui.boards.pacman import feedback, layout, motion, pad, palette, rivals, teaching
from ticktape_ui.boards.pacman.actors import FOLDED_S, Actors
from ticktape_ui.boards.pacman.chooser import maze_offer
from ticktape_ui.boards.pacman.editing import EDITOR
from ticktape_ui.boards.pacman.effects import Effects
from ticktape_ui.boards.pacman.scenery import Scenery
from ticktape_ui.boards.pacman.sounds import EFFECTS, MUSIC
from ticktape_ui.boards.pacman.swipes import Stick, Swipe

_OVERHANG_CELLS = 2
"""How far from its cell a thing may show."""
_FLASH_S = 1.5
_BANNER_FADE_S = 0.15


class PacmanPresenter(Presenter[PacmanState]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    editor = EDITOR
    demo = files(__package__) / "demo.jsonl.gz"
    shown_while_waiting = True
    result_delay_s = 1.7

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._laid_out_for: object = None
        self._pad: Point | None = None
        self._view: tuple[float, float, Box] | None = None
        self._controls: dict[str | None, Group] = {}
        self._effects = Effects(calm=host.preferences.reduced_motion)
        self._stick = Stick(host)
        self._swipes: dict[int, Swipe] = {}
        self._halted_s = 0.0
        self._saw_the_end = False

    def draw(self, frame: Frame[PacmanState]) -> Sequence[Node]:
        state, before, stage = frame.state, frame.before, frame.state.stage
        wanted = stage.maze, stage.level, frame.area, frame.density, self.host.preferences
        if wanted != self._laid_out_for:
            self._laid_out_for = wanted
            self._lay_out(frame)
        if before is not None and before is not state:
            for clip in feedback.answer(before, state, self._effects):
                self.host.sound(clip)
            if before.stage.halt and not stage.halt:
                self._stick.let_go()  # So that a finger still down can swipe the same way again.
        if stage.halt:
            self._time_the_halt(frame)
        else:
            self._halted_s, self._saw_the_end = 0.0, False
        if before is None:
            self._effects = Effects(calm=self.host.preferences.reduced_motion)
        maze, controls = self._maze(frame), self._controls[self._stick.direction]
        if stage.halt and not state.finished:
            return maze, self._banner(state), controls
        return maze, controls

    def touched(self, touch: Touch) -> None:
        if self.host.role is not Role.PLAY:
            return
        finger, point = touch.finger, (touch.x, touch.y)
        if touch.phase == "down" and not (self._pad and pad.covers(self._pad, point)):
            self._swipes[finger] = Swipe(point)
        elif touch.phase != "cancel":  # A quick flick may report no move but its last.
            swipe = self._swipes.get(finger)
            way = (
                swipe.move_to(point) if swipe else self._pad and pad.direction_at(self._pad, point)
            )
            if way:
                self._stick.hold(finger, way)
        if touch.phase in ("up", "cancel"):
            self._swipes.pop(finger, None)
            self._stick.lift(finger)

    def status(self, state: PacmanState) -> Sequence[tuple[str, str]]:
        stage = state.stage
        facts = [("Score", f"{state.score:,}"), ("Time left", clock_text(state.seconds_left, 1))]
        if stage.settings.arcade:
            facts += [("Level", str(stage.level)), ("Lives", str(stage.lives))]
        else:
            facts.append(("Dots", f"{state.dots_left:,}"))
        if stage.fruit_tick == NEVER:
            return [*facts, ("Fruit", f"{state.food.fruit_eaten} of {stage.fruit_laid}")]
        wait_s = -((min(state.tick, stage.halt_tick) - stage.fruit_tick) // TICKS_PER_S)
        return [*facts, ("Fruit", f"in {wait_s} s")]

    def caption(self, state: PacmanState) -> str:
        if state.stage.halt:
            return describe.why_halted(state)
        return "The fruit is out: eat it too." if state.food.fruit else ""

    def outcome(self, state: PacmanState) -> str:
        return describe.outcome(state)

    @classmethod
    def offers(cls, settings: Settings) -> Sequence[Offer]:
        levels = [Option(name, name.title()) for name in ("easy", "normal", "hard")]
        return [Offer("difficulty", "Difficulty", levels), maze_offer(settings.maze)]

    def _lay_out(self, frame: Frame[PacmanState]) -> None:
        role, options, maze = self.host.role, self.host.preferences, frame.state.maze
        self._area, self._pad = frame.area.inset(0 if role is Role.PICTURE else theme.GAP), None
        if role is Role.PLAY and options.touch_pad:
            self._area, self._pad = pad.split(self._area)
        fit = layout.picture_cell if role is Role.PICTURE else layout.playing_cell
        self._scale = scale = layout.Scale(fit(maze, self._area), frame.density).crisp()
        self._scrolls, self._view = scale.cell > layout.whole_cell(maze, self._area), None
        self._scenery = Scenery(maze, scale)
        self._wall_colour = palette.wall_colour(maze.rows, frame.state.stage.level)
        self._actors = Actors(scale, calm=options.reduced_motion, colour_blind=options.colour_blind)
        self._effects = Effects(calm=options.reduced_motion)
        areas = [
            Area(box, f"Go {way}", partial(self.host.tap, way), on="never")
            for way, box in pad.keys(self._pad or self._area.centre)
            if role is Role.PLAY
        ]
        self._controls = {
            lit: Group((*(pad.draw(self._pad, lit) if self._pad else ()), *areas), key="controls")
            for lit in (None, *DIRECTION_NAMES)
        }

    def _maze(self, frame: Frame[PacmanState]) -> Group:
        state, actors, scenery, cell = frame.state, self._actors, self._scenery, self._scale.cell
        actors.advance(frame, self._halted_s)
        if self._scrolls or self._view is None:
            x, y = layout.origin(state.maze, self._area, cell, actors.pacman_place)
            left, top, width, height = frame.area
            sight = Box((left - x) / cell, (top - y) / cell, width / cell, height / cell)
            self._view = x, y, sight.inset(-_OVERHANG_CELLS)
            scenery.look_at(self._view[2])
        x, y, sight = self._view
        colour, calm = self._wall_colour, self.host.preferences.reduced_motion
        if 0 < self._halted_s < _FLASH_S and state.stage.halt is Reason.CLEARED and not calm:
            colour = theme.mixed(colour, theme.TEXT, math.sin(math.tau * self._halted_s) ** 2)
        parts = (
            scenery.walls(colour),
            *scenery.food(state, actors.clock_s),
            *(rivals.draw(self.host.rivals, state, self._scale) if self.host.rivals else ()),
            *actors.ghosts(frame, sight if self._scrolls else None),
            actors.pacman(state),
            *self._effects.advance(frame.elapsed_s, cell),
        )
        return Group(parts, x, y)

    def _banner(self, state: PacmanState) -> Text:
        wait_s = 0.5 if state.stage.halt is Reason.CLEARED else FOLDED_S
        opacity = min(1, max(0, (self._halted_s - wait_s) / _BANNER_FADE_S))
        ink, plate = theme.faded(theme.ACCENT, opacity), theme.faded(theme.PANEL, opacity)
        size = min(self._area.width, self._area.height) / 18
        return Text(describe.what_follows(state), self._area, size, ink, bold=True, plate=plate)

    def _time_the_halt(self, frame: Frame[PacmanState]) -> None:
        """Ticks stop when the game ends, so the last scene runs on wall time, if it was reached
        by playing. A seek to the end shows the moment itself."""
        state, was_s = frame.state, self._halted_s
        self._saw_the_end = (
            state.finished
            and frame.before is not None
            and (self._saw_the_end or not frame.before.finished)
        )
        if self._saw_the_end:
            self._halted_s += frame.elapsed_s
        else:
            self._halted_s = max(0, state.tick - state.stage.halt_tick) / TICKS_PER_S
        if was_s < FOLDED_S <= self._halted_s and state.stage.halt is not Reason.CLEARED:
            self._effects.sparks(motion.pacman_place(state), palette.PACMAN, 12)
