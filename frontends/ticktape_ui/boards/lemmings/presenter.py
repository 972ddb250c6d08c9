"""The lemmings board: the valley in 3D, with its captions, sounds and touches."""

from collections.abc import Iterator, Sequence
from importlib import resources
from math import dist

from ticktape import Status
from ticktape.games.lemmings import describe
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.settings import AnySettings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import (
    Area,
    Box,
    Campaign,
    Clip,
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
from ticktape_ui.boards.lemmings import creatures, prompts, rivals, teaching, world_map
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.gestures import FreeLook, Stick
from ticktape_ui.boards.lemmings.hud import stick_nodes
from ticktape_ui.boards.lemmings.music import MUSIC
from ticktape_ui.boards.lemmings.overlay import Overlay
from ticktape_ui.boards.lemmings.picking import pick
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.shapes import Vector
from ticktape_ui.boards.lemmings.sounds import EFFECTS, atmosphere, effects_between
from ticktape_ui.boards.lemmings.valley import Valley

_STICK_RADIUS = 60
_WHEEL = {"scrollup": Formation.TIGHT, "scrolldown": Formation.SPREAD}
_FLOCK_SIZES = (30, 60, 120, 200)


class LemmingsPresenter(Presenter[State]):
    sounds = EFFECTS
    music = MUSIC[Land.VALE]
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    demo = resources.files(__package__) / "demo.jsonl.gz"
    unasked = ("level", "save_percent", "par_s", "opening", "tiles")
    shown_while_waiting = True
    shown_while_paused = True
    keeps_inside = True
    shows_notices = True
    result_delay_s = 1.5

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.camera, self._overlay = Camera(), Overlay(host, self.point_of)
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
        poses, flock = self._update_viewport(frame)
        yield self._viewport
        if self.host.role is Role.PICTURE:
            return
        if frame.before is not None:
            self._play_sounds(frame.before, frame)
        if is_steering := self._is_steering():
            self._steer(frame.state)
        else:
            self._stick.lift(self._stick.finger)
        use = "steer" if is_steering else "look around"
        yield Area(self._area, f"The valley: drag to {use}", on="never")
        yield from stick_nodes(self._stick, self._pad())
        yield from self._overlay.draw(frame, flock, poses.work_done, live=is_steering)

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
        if self._frame is None or not self._is_steering():
            return self._frame is not None and self._free_look.take_key(name)
        state, wanted = self._frame.state, _WHEEL.get(name)
        if wanted and state.rules > 1 and state.formation is not wanted:
            self.host.tap(wanted if state.formation is Formation.LOOSE else state.formation)
        return wanted is not None

    def status(self, state: State) -> Sequence[tuple[str, str]]:
        return prompts.status(state)

    def caption(self, state: State) -> str:
        if self.host.role is not Role.PLAY or state.finished:
            return ""
        label, target = self.host.key_label, prompts.target_of(state)
        standing = state.aim[1] <= 0 and f"{label('up')} sets the flock running"
        advice = prompts.prompt(state, target, label("open")) or prompts.warning(state)[1]
        return " ".join(f"{one}." for one in (standing, advice) if one)

    def music_for(self, state: State) -> Clip:
        return MUSIC[state.land]

    def tally(self, state: State) -> Sequence[tuple[str, str]]:
        return describe.tally(state)

    def is_disaster(self, earlier: State, state: State) -> bool:
        is_new = describe.disaster(state) is not None and describe.disaster(earlier) is None
        return is_new or state.status is Status.LOST

    def outcome(self, state: State) -> str:
        return describe.outcome(state)

    def lead(self, state: State, rival: State) -> tuple[int, str]:
        metres = round((state.heart[1] - rival.heart[1]) / METRE)
        return metres, f"{abs(metres):,} m"

    @classmethod
    def offers(cls, settings: AnySettings) -> Sequence[Offer]:
        if settings.mode in ("campaign", "daily"):
            return ()
        return [Offer("flock", "Flock", [Option(size, str(size)) for size in _FLOCK_SIZES])]

    @classmethod
    def campaign(cls) -> Campaign:
        return world_map.campaign()

    def point_of(self, place: Vector) -> Point | None:
        """Where a place in the world, in metres, is on the board."""
        at = self.camera.project(place)
        return at and ((1 + at[0]) * self._area.width / 2, (1 - at[1]) * self._area.height / 2)

    def _update_viewport(self, frame: Frame[State]) -> tuple[Poses, creatures.Whereabouts]:
        state, calm = frame.state, self.host.preferences.reduced_motion
        self._overtime_s = self._overtime_s + frame.elapsed_s if state.finished else 0
        between = frame.blend < 1 and frame.previous.tick + 1 == state.tick and not state.finished
        moment = (frame.previous, frame.blend) if between else (state, 0.0)
        poses = Poses(*moment, overtime_s=self._overtime_s, calm=calm)
        flock = creatures.pose_flock(poses)

        self.camera.aspect = self._area.width / self._area.height
        if self._is_steering():
            self.camera.return_behind(frame.elapsed_s)
        self.camera.follow(poses.state, flock.heart, frame.elapsed_s, lean=not calm)

        others = [(rival.state.tick, rival.blend) for rival in self.host.rivals]
        eye = [round(part, 3) for part in self.camera.eye]
        picture = (poses.tick, poses.state, frame.area, eye, others)
        if picture != self._drawn_for:
            self._drawn_for = picture
            rivals.pose(poses, self.host.rivals)
            self._viewport = self._valley.viewport(frame.area, poses, self.camera, flock.heart)
            if self.host.role is not Role.PICTURE:
                self._viewport = self._viewport._replace(quality=self.host.preferences.quality_3d)
        return poses, flock

    def _play_sounds(self, before: State, frame: Frame[State]) -> None:
        clips = [] if before is frame.state else list(effects_between(before, frame.state))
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
