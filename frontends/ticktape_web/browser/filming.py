"""A picture or a clip of a replay, drawn off screen. Each step is one frame's work."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from pyodide.ffi import JsException, to_js
from ticktape_js import camera, scenes

from ticktape.play.background import Steps
from ticktape_ui import Box, Group, Viewport, theme
from ticktape_ui.film_frame import BAR_HEIGHT, DESIGN_SIZE, bar, density_for
from ticktape_ui.reel import FilmError, Reel, Take
from ticktape_ui.scene.space import NO_3D
from ticktape_ui.sharing import Footage
from ticktape_web.browser.surface import GALLERY, Surface

_PICTURE_SIZE = 2048, 1536
_FRAMES_PER_S = 30
_MOST_FRAMES_A_STEP = 60
_LEAST_CLIP_S = 0.5


def picture(take: Take) -> Steps[Footage]:
    reel = Reel(take)
    with _studio(_PICTURE_SIZE) as (surface, lens):
        yield from _first_frame(reel, surface, _PICTURE_SIZE)
        lens.takePicture()
        return Footage(1, (yield from _developed(lens)), ".png")


def clip(take: Take) -> Steps[Footage]:
    """It takes as long as it lasts. A device that is too slow for every frame leaves some out."""
    if not (media_type := camera.videoType()):
        raise FilmError("this browser cannot record a video")
    reel = Reel(take, _FRAMES_PER_S)
    with _studio(DESIGN_SIZE) as (surface, lens):
        yield from _first_frame(reel, surface, DESIGN_SIZE)
        lens.startRecording()
        frames, count, share = reel.frames(), 0, 0.0
        while lens.data is None:
            recorded_s = lens.recordedSeconds()
            due = min(int(recorded_s * _FRAMES_PER_S) + 1 - count, _MOST_FRAMES_A_STEP)
            if shares := list(islice(frames, due)):
                count, share = count + len(shares), shares[-1]
                reel.catch_up(len(shares))
                _show(reel, surface, _scene(reel, DESIGN_SIZE), finished=True)
            elif due and recorded_s >= _LEAST_CLIP_S:
                break
            if due:
                lens.expose()
            yield Footage(share)
        lens.stopRecording()
        suffix = ".mp4" if media_type.startswith("video/mp4") else ".webm"
        return Footage(1, (yield from _developed(lens)), suffix)


@contextmanager
def _studio(size: tuple[int, int]) -> Iterator[tuple[Surface, Any]]:
    with closing(Surface.off_screen(*size, density_for(size))) as surface:
        lens = camera.Camera.new(surface.canvas, to_js(theme.GROUND))
        try:
            yield surface, lens
        except JsException as error:
            raise FilmError(f"the browser has failed: {error}") from None
        finally:
            lens.stopRecording()


def _first_frame(reel: Reel, surface: Surface, size: tuple[int, int]) -> Iterator[None]:
    yield from reel.wind()
    scene = _scene(reel, size)
    if _is_3d(scene) and not scenes.webgl.available():
        raise FilmError(NO_3D)
    while True:
        yield None
        _show(reel, surface, scene)
        if not GALLERY.is_behind:
            break
    yield None


def _scene(reel: Reel, size: tuple[int, int]) -> Group:
    density = density_for(size)
    top, rest = Box(0, 0, size[0] / density, size[1] / density).cut_top(BAR_HEIGHT)
    board = reel.board.draw(rest.width, rest.height, density)
    return Group((board._replace(y=rest.y), *bar(reel.board, top)))


def _show(reel: Reel, surface: Surface, scene: Group, *, finished: bool = False) -> None:
    """What cannot be drawn is the view's fault."""
    reel.board.ask(lambda _: surface.show(scene, finished=finished), None)


def _is_3d(group: Group) -> bool:
    return any(type(one) is Viewport or (type(one) is Group and _is_3d(one)) for one in group[0])


def _developed(lens: Any) -> Generator[None, None, bytes]:
    while lens.data is None:
        yield None
    if not (data := bytes(lens.data.to_bytes())):
        raise FilmError("the browser could not write it: it may be short of memory")
    return data
