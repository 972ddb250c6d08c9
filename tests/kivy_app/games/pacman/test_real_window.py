"""Real keys and a real mouse, sent by xdotool to `ticktape play` under Xvfb."""

import json

from ticktape.engine import KeyDown, Status
from ticktape.replay.log import Log
from ticktape.replay.reader import open_replay
from ticktape.replay.verify import verify

# Each side of the ring ends at a wall, so it does not matter how late an input arrives.
RING = ["######", "#P...#", "#.##.#", "#....#", "######"]


def test_a_game_won_by_keys_and_swipes_leaves_a_log_that_verifies(window, tmp_path):
    log = tmp_path / "game.jsonl"
    settings = ["mode=still", "ghosts=0", "fruit_after_s=0", f"maze={json.dumps(RING)}"]
    options = [word for setting in settings for word in ("--set", setting)]
    window.start("play", "pacman", "--seed", 1, "--record", log, *options)

    def verdict():
        with open_replay(log) as reader:
            return verify(reader)

    def reach(x, y):
        def is_there():
            state = verdict().state
            return state.maze.place(state.pacman.cell) == (x, y)

        window.until(lambda: log.exists() and log.stat().st_size and is_there())

    window.key("Right")  # A direction starts the game, too.
    reach(4, 1)
    window.key("x", "s")
    reach(4, 3)
    window.drag((700, 400), (600, 400))
    reach(1, 3)
    window.key("Up")
    window.until(lambda: verdict().state.finished)
    assert window.leave() == ""

    final = verdict()
    assert (final.failure, final.state.status, final.state.score) == (None, Status.WON, 290)
    assert final.checks >= 2
    presses = [event.key for event in Log.load(log).events() if isinstance(event, KeyDown)]
    assert presses == ["right", "raw:x", "down", "left", "up"]
