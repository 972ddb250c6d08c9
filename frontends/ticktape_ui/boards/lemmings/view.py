"""The lemmings board: the 3D scene on a rectangle, with its captions, sounds and touches."""

from collections.abc import Sequence
from math import dist
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape.games.lemmings.controls import nearest_closed
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.report import outcome
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import theme
from ticktape_ui.boards.lemmings import creatures, guide
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.gestures import FreeLook, Pixel, Stick
from ticktape_ui.boards.lemmings.hud import Hud
from ticktape_ui.boards.lemmings.picking import pick
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.quality import RenderScale
from ticktape_ui.boards.lemmings.scene import Scene
from ticktape_ui.boards.lemmings.shapes import Floats
from ticktape_ui.boards.lemmings.sounds import EFFECTS, MUSIC, atmosphere, effects_between
from ticktape_kivy.view import Frame, GameView, Host, Role, Setup
from ticktape_kivy.widgets import Choice, Column, heading

_STICK_RADIUS = 60
_PROMPT_DISTANCE = 22 * METRE
_PROMPT_S = 0.6
_FLOCK_SIZES = (30, 60, 120, 200)


class LemmingsView(GameView[State]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = guide.HELP_PAGES
    lesson = guide.LESSON
    shown_while_waiting = True
    shown_while_paused = True
    keeps_inside = True
    result_delay_s = 1.5

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.camera, self.hud = Camera(), Hud()
        self.scene = Scene(colour_blind=host.preferences.colour_blind)
        # Pictures and exports are silent, and need not keep up with a screen.
        self.quality = RenderScale("medium" if host.muted else host.preferences.quality_3d)
        self._stick, self._free_look = Stick(dp(_STICK_RADIUS)), FreeLook(self.camera)
        self._frame: Frame[State] | None = None
        self._overtime_s = self._listened_s = 0.0
        self._drawn: object = None
        self.canvas.add(self.scene.fbo)
        with self.canvas:
            Color(1, 1, 1, 1)
            self._picture = Rectangle(size=(0, 0))
        self.canvas.add(self.hud.group)

    def show(self, frame: Frame[State]) -> None:
        self._frame = frame
        heart = self._draw(frame)
        if self.host.role is Role.PICTURE:
            return
        if self.host.role is Role.PLAY:
            self._steer(frame)
        if frame.before is not None:
            self.hud.announce(frame.before, frame.state)
            self._play_sounds(frame.before, frame)
        above = self.pixel_of(heart + np.array((0, frame.state.flock_radius / METRE, 1.6)))
        self.hud.show(frame.state, self.size, above or (0, 0), frame.elapsed_s)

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

    def outcome(self, state: State) -> str:
        return outcome(state)

    @classmethod
    def setup_panel(cls, setup: Setup) -> Widget:
        usual = Settings().flock
        chosen = setup.settings.get("flock", usual)
        sizes = {size: str(size) for size in sorted({*_FLOCK_SIZES, chosen})}
        return Column(
            heading("flock"),
            Choice(sizes, chosen, lambda size: setup.change(flock=None if size == usual else size)),
        )

    def pixel_of(self, place: Floats) -> Pixel | None:
        """Where a place in the world, in metres, is in the view."""
        at = self.camera.project(place)
        return at and ((at[0] + 1) * self.width / 2, (at[1] + 1) * self.height / 2)

    def _draw(self, frame: Frame[State]) -> Floats:
        state, calm = frame.state, self.host.preferences.reduced_motion
        self._overtime_s = self._overtime_s + frame.elapsed_s if state.finished else 0
        between = frame.blend < 1 and frame.previous.tick + 1 == state.tick and not state.finished
        moment = (frame.previous, frame.blend) if between else (state, 0.0)
        poses = Poses(*moment, overtime_s=self._overtime_s, calm=calm)
        heart = creatures.pose_flock(poses)

        self.camera.aspect = max(self.width, 1) / max(self.height, 1)
        if self._is_steering():
            self.camera.return_behind(frame.elapsed_s)
        self.camera.follow(poses.state, heart, frame.elapsed_s, lean=not calm)

        size = self.quality.size_for(*self.size)
        picture = (poses.state, poses.tick, size, self.camera.eye.round(3).tolist())
        if picture != self._drawn:
            self._drawn = picture
            self.scene.show(poses, self.camera, heart, size)
            self._picture.texture = self.scene.fbo.texture
            self.quality.note_frame(frame.elapsed_s, self.scene.drawing_s)
        self._picture.size = self.size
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

    def _pad(self) -> Pixel | None:
        """Where the stick rests, for those who want it always in sight."""
        corner = self._stick.radius + dp(2 * theme.MARGIN)
        return (corner, corner) if self.host.preferences.touch_pad and self._is_steering() else None

    def _steer(self, frame: Frame[State]) -> None:
        state = frame.state
        if self._is_steering():
            sensed = self.host.tilt()  # Under a finger too: its first reading is the neutral pose.
            tilt = self._stick.tilt or sensed or (0, 0)
            if tilt != state.tilt:
                self.host.send(Tilt(*tilt))
            self._prompt(state)
        else:
            self._stick.lift(self._stick.finger)
        self.hud.show_stick(self._stick, self._pad())

    def _prompt(self, state: State) -> None:
        obstacle = nearest_closed(state)
        if obstacle and obstacle.span.y - state.heart[1] < _PROMPT_DISTANCE:
            self.hud.prompt.say(
                f"Tap the {obstacle.kind}, or press {self.host.key_label('open')}", _PROMPT_S
            )
        elif state.heart[1] < 0 and state.aim == (0, 0):
            self.hud.prompt.say(
                f"Drag upward or hold {self.host.key_label('up')} to run", _PROMPT_S
            )

    def on_spare_key(self, name: str) -> bool:
        return not self._is_steering() and self._free_look.take_key(name)

    def on_touch_down(self, touch: Any) -> bool:
        if self.host.role is Role.PICTURE or not self.collide_point(*touch.pos):
            return False
        at = self.to_local(*touch.pos)
        if touch.is_mouse_scrolling:
            return self.on_spare_key(touch.button)
        touch.grab(self)
        if self._frame is None or not self._is_steering():
            self._free_look.press(touch.uid, at)
            return True
        pad = self._pad()
        on_pad = pad is not None and dist(at, pad) < self._stick.radius
        self._stick.press(touch.uid, at, pad if on_pad else None)
        ray = self.camera.ray(2 * at[0] / self.width - 1, 2 * at[1] / self.height - 1)
        if not on_pad and (obstacle := pick(self._frame.state, self.camera.eye, ray)):
            self.host.send(Tap(obstacle.id))
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        to = self.to_local(*touch.pos)
        self._stick.move(touch.uid, to)
        self._free_look.move(touch.uid, to, self.height)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._stick.lift(touch.uid)
        self._free_look.lift(touch.uid)
        return True
