import json

from tests.support.logs import verdict_of
from tests.ui.boards.lemmings.scenes import BROOK
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape.testing.properties import replay_verifies


def test_a_run_by_mouse_and_keys_under_a_tablets_limits_verifies(window, tmp_path):
    log = tmp_path / "run.jsonl"

    def logged(text):
        return lambda: log.exists() and text in log.read_text()

    settings = ("--set", f"tiles={json.dumps([BROOK])}", "--set", "lava_cm_s=10")
    window.start("play", "lemmings", "--seed", 1, *settings, "--record", log)
    window.key("Return")
    window.until(logged('"tick"'))
    window.click(512, 350)  # The stream's badge.
    window.until(logged('"tap"'))
    window.xdotool("mousemove", 700, 700, "mousedown", 1)
    window.until(lambda: log.read_text().count('"phase":"down"') > 1)
    window.xdotool("mousemove", 700, 600)
    window.until(logged('"tilt","x":0,"y":100'))
    window.xdotool("mouseup", 1)
    window.until(logged('"tilt","x":0,"y":0'))
    window.xdotool("keydown", "Up")
    window.until(lambda: verdict_of(log).state.heart[1] > 0)
    window.xdotool("keyup", "Up")
    window.until(logged('"key_up","key":"up"'))
    assert window.leave() == ""

    replay_verifies(GAME, log)
    recorded = Log.load(log)
    assert {Tap(1), Tilt(0, 100), Tilt(0, 0)} <= set(recorded.events())
    end = Timeline(recorded).state_at(recorded.length)
    assert end.obstacles[0].open
    assert end.heart[1] > 0
    assert '"crash"' not in log.read_text()
