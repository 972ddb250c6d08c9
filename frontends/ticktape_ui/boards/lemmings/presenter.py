"""The lemmings board: the valley in 3D, with its captions, sounds and touches."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib import resources
from math import dist

import numpy as np

from ticktape.games.lemmings import describe
from ticktape.games.lemmings.controls import nearest_closed
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import (
    Area,
    Box,
    Frame,
    Host,
    Node,
    Offer,
    Option,
    Point,
    Presenter,
    Role,
    Touch,
    Viewport,
    theme,
)
from ticktape_ui.boards.lemmings import creatures, rivals, teaching
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.gestures import FreeLook, Stick
from ticktape_ui.boards.lemmings.hud import Hud
from ticktape_ui.boards.lemmings.machinery import middle_of
from ticktape_ui.boards.lemmings.picking import pick
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.shapes import Floats
from ticktape_ui.boards.lemmings.sounds import EFFECTS, MUSIC, atmosphere, effects_between
from ticktape_ui.boards.lemmings.valley import Valley

_STICK_RADIUS = 60
_PROMPT_DISTANCE = 22 * METRE
_PROMPT_S = 0.6
_FLOCK_SIZES = (30, 60, 120, 200)


class LemmingsPresenter(Presenter[State]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    demo = resources.files(__package__) / "demo.jsonl.gz"
    unasked = ("tiles",)
    shown_while_waiting = True
    shown_while_paused = True
    keeps_inside = True
    result_delay_s = 1.5

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.camera, self._hud = Camera(), Hud()
        self._valley = Valley(colour_blind=host.preferences.colour_blind)
        self._stick, self._free_look = Stick(_STICK_RADIUS), FreeLook(self.camera)
        self._frame: Frame[State] | None = None
        self._area = Box(0, 0, 1, 1)
        self._overtime_s = self._listened_s = 0.0
        self._viewport = Viewport(self._area, ())
        self._drawn_for: object = None

    def draw(self, frame: Frame[State]) -> Iterator[Node]:
        self._frame = frame
        self._area = Box(0, 0, max(frame.area.width, 1), max(frame.area.height, 1))
        heart = self._update_viewport(frame)
        yield self._viewport
        if self.host.role is Role.PICTURE:
            return
        yield from rivals.name_tags(self.host.rivals, frame.state, self._area, self.point_of)
        if frame.before is None:
            self._hud = Hud()
        else:
            self._hud.announce(frame.before, frame.state)
            self._play_sounds(frame.before, frame)
        if self._is_steering():
            self._steer(frame.state)
            yield from self._areas(frame.state)
        else:
            self._stick.lift(self._stick.finger)
            yield Area(self._area, "The valley: drag to look around", on="never")
        above = self.point_of(heart + np.array((0, frame.state.flock_radius / METRE, 1.6)))
        yield from self._hud.draw(frame, above or self._area.centre, self._stick, self._pad())

    def touched(self, touch: Touch) -> None:
        finger, at = touch.finger, (touch.x, touch.y)
        if touch.phase == "move":
            self._stick.move(finger, at)
            self._free_look.move(finger, at, self._area.height)
        elif touch.phase != "down":
            self._stick.lift(finger)
            self._free_look.lift(finger)
        elif self._frame is None or not self._is_steering():
            self._free_look.press(finger, at)
        elif (pad := self._pad()) and dist(at, pad) < self._stick.radius:
            self._stick.press(finger, at, pad)
        else:
            self._stick.press(finger, at)
            x, y = 2 * touch.x / self._area.width - 1, 1 - 2 * touch.y / self._area.height
            if obstacle := pick(self._frame.state, self.camera.eye, self.camera.ray(x, y)):
                self.host.send(Tap(obstacle.id))

    def spare_key(self, name: str) -> bool:
        return (
            self._frame is not None and not self._is_steering() and self._free_look.take_key(name)
        )

    def status(self, state: State) -> Sequence[tuple[str, str]]:
        shown = [
            ("Flock", f"{state.alive + state.arrived:,}"),
            ("Score", f"{state.score:,}"),
            ("Section", str(state.section + 1)),
            ("Lava", f"{state.lava_gap // METRE} m"),
        ]
        if state.goal_gap is not None:
            shown.append(("Goal", f"{state.goal_gap // METRE} m"))
        return shown

    def caption(self, state: State) -> str:
        if self.host.role is not Role.PLAY or state.finished:
            return ""
        standing = state.aim[1] <= 0 and f"{self.host.key_label('up')} sets the flock running"
        return " ".join(f"{one}." for one in (standing, self._crossing_prompt(state)) if one)

    def outcome(self, state: State) -> str:
        return describe.outcome(state)

    def lead(self, state: State, rival: State) -> tuple[int, str]:
        metres = round((state.heart[1] - rival.heart[1]) / METRE)
        return metres, f"{abs(metres):,} m"

    @classmethod
    def offers(cls, settings: Settings) -> Sequence[Offer]:
        return [Offer("flock", "Flock", [Option(size, str(size)) for size in _FLOCK_SIZES])]

    def point_of(self, place: Floats) -> Point | None:
        """Where a place in the world, in metres, is on the board."""
        at = self.camera.project(place)
        return at and ((1 + at[0]) * self._area.width / 2, (1 - at[1]) * self._area.height / 2)

    def _update_viewport(self, frame: Frame[State]) -> Floats:
        """Returns the flock's heart at this moment."""
        state, calm = frame.state, self.host.preferences.reduced_motion
        self._overtime_s = self._overtime_s + frame.elapsed_s if state.finished else 0
        between = frame.blend < 1 and frame.previous.tick + 1 == state.tick and not state.finished
        moment = (frame.previous, frame.blend) if between else (state, 0.0)
        poses = Poses(*moment, overtime_s=self._overtime_s, calm=calm)
        heart = creatures.pose_flock(poses)

        self.camera.aspect = self._area.width / self._area.height
        if self._is_steering():
            self.camera.return_behind(frame.elapsed_s)
        self.camera.follow(poses.state, heart, frame.elapsed_s, lean=not calm)

        others = [(rival.state.tick, rival.blend) for rival in self.host.rivals]
        picture = (poses.state, poses.tick, frame.area, self.camera.eye.round(3).tolist(), others)
        if picture != self._drawn_for:
            self._drawn_for = picture
            rivals.pose(poses, self.host.rivals)
            self._viewport = self._valley.viewport(frame.area, poses, self.camera, heart)
            if self.host.role is not Role.PICTURE:
                self._viewport = self._viewport._replace(quality=self.host.preferences.quality_3d)
        return heart

    def _play_sounds(self, before: State, frame: Frame[State]) -> None:
        clips = list(effects_between(before, frame.state))
        if not frame.paused and not frame.state.finished:
            second, self._listened_s = int(self._listened_s), self._listened_s + frame.elapsed_s
            if int(self._listened_s) != second:
                clips += atmosphere(frame.state, second)
        for clip, volume in clips:
            self.host.sound(clip, volume)

    def _is_steering(self) -> bool:
        frame, playing = self._frame, self.host.role is Role.PLAY
        return playing and frame is not None and not frame.paused and not frame.state.finished

    def _pad(self) -> Point | None:
        """Where the stick rests, for those who want it always in sight."""
        inset = self._stick.radius + 2 * theme.MARGIN
        wanted = self.host.preferences.touch_pad and self._is_steering()
        return (inset, self._area.height - inset) if wanted else None

    def _steer(self, state: State) -> None:
        sensed = self.host.tilt()  # Under a finger too: its first reading is the neutral pose.
        tilt = self._stick.tilt or sensed or (0, 0)
        if tilt != state.tilt:
            self.host.send(Tilt(*tilt))
        if prompt := self._crossing_prompt(state):
            self._hud.prompt.say(prompt, _PROMPT_S)
        elif state.heart[1] < 0 and state.aim == (0, 0):
            up = self.host.key_label("up")
            self._hud.prompt.say(f"Drag upward or hold {up} to run", _PROMPT_S)

    def _crossing_prompt(self, state: State) -> str:
        obstacle = nearest_closed(state)
        if obstacle and obstacle.span.y - state.heart[1] < _PROMPT_DISTANCE:
            return f"Tap the {obstacle.kind}, or press {self.host.key_label('open')}"
        return ""

    def _areas(self, state: State) -> Iterator[Area]:
        """For screen readers. A finger passes through them, since it may go on to steer."""
        yield Area(self._area, "The valley: drag to steer", on="never")
        obstacle = nearest_closed(state)
        if obstacle and (at := self.point_of(middle_of(obstacle.span))):
            tap = partial(self.host.send, Tap(obstacle.id))
            yield Area(Box.around(at, theme.TOUCH), f"Open the {obstacle.kind}", tap, "never")
