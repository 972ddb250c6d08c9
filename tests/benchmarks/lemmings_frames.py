"""The whole app playing 200 lemmings at 1024 x 768 in real time, steered by the bot."""

import tempfile
import time
from pathlib import Path
from statistics import mean, quantiles

from tests.benchmarks.measure import report
from tests.support.kivy_app import App, Window
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.events import Tilt

SETTLING_S, MEASURED_S = 4, 26


def bot_as_sensor(app):
    thought_at = None

    def tilt():
        nonlocal thought_at
        moves = GAME.bot().move(app.state, 0) if thought_at != app.state.tick else []
        thought_at = app.state.tick
        for event in moves:
            if isinstance(event, Tilt):
                return event.x, event.y
            app.presenter.host.send(event)
        return app.state.tilt

    app.presenter.host.tilt = tilt


def fbo_in(instruction):
    """The viewport's, whose size the automatic quality has settled."""
    from kivy.graphics import Fbo

    if isinstance(instruction, Fbo):
        return instruction
    return next(filter(None, map(fbo_in, getattr(instruction, "children", ()))), None)


def frames_for(app, seconds):
    """The wall time of each frame, and the processor time of all but its drawing."""
    from kivy.graphics.opengl import glFinish

    frames, last, elapsed_s = [], time.perf_counter(), 1 / 60
    end = last + seconds
    while last < end:
        began = time.thread_time()
        app.frames(1, elapsed_s)
        python_s = time.thread_time() - began
        app.draw()
        glFinish()
        Window.flip()
        now = time.perf_counter()
        elapsed_s, last = now - last, now
        frames.append((elapsed_s, python_s, app.state.alive))
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        app = App(Path(home))
        app.play("lemmings", seed=1, flock=200)
        bot_as_sensor(app)
        frames_for(app, SETTLING_S)
        began = time.process_time()
        wall, python, alive = zip(*frames_for(app, MEASURED_S), strict=True)
        processor_s = (time.process_time() - began) / len(wall)
        size = fbo_in(app.screen.board.canvas).size
        detail = f"drawn at {size}; {min(alive)} to {max(alive)} lemmings"
        report("frames a second, 200 lemmings", 1 / mean(wall), at_least=30, detail=detail)
        report("processor time of a frame, all threads, ms", 1000 * processor_s)
        report("Python in a frame, mean ms", 1000 * mean(python), at_most=8.3)
        report("Python in a frame, 99th percentile ms", 1000 * quantiles(python, n=100)[-1])
        report("Python in a frame, worst ms", 1000 * max(python))
        app.close()
