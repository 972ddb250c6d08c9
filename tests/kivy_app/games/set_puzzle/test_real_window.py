"""Real clicks and keys in a real window, and the log that they leave."""

import json

import numpy as np

from tests.games.set_puzzle.tables import MISS, SETS, THREE_SETS
from tests.support.cli import ticktape


def card_centres(picture):
    """Where the twelve cards are, by slot, once they lie still: found from the paper's colour."""
    paper = (np.array(picture.convert("RGB")) == (0xFB, 0xF8, 0xF0)).all(axis=2)
    columns, rows = (middles_of_runs(paper.sum(axis=axis) > 30) for axis in (0, 1))
    return [(x, y) for x in columns for y in rows] if (len(columns), len(rows)) == (4, 3) else None


def middles_of_runs(flags):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [(start + stop) // 2 for start, stop in edges.reshape(-1, 2) if stop - start > 130]


def test_a_puzzle_is_won_with_real_clicks_and_keys(window, tmp_path):
    log, cards = tmp_path / "game.jsonl", f"cards={json.dumps(THREE_SETS)}"
    window.start("play", "set", "--set", cards, "--record", log, drawn=True)
    window.key("Return")
    window.until(lambda: log.exists() and '"check"' in log.read_text())
    centres = window.until(lambda: window.look() and card_centres(window.picture()))
    for slot in (*MISS, *SETS[0], *SETS[1]):
        window.click(*centres[slot])
    window.key("a", "e", "r")
    window.until(lambda: '"end"' in log.read_text())
    assert window.leave() == ""

    lines = [json.loads(line) for line in log.read_text().splitlines()]
    picks = [line["slot"] for line in lines if line.get("event") == "pick"]
    assert picks == [*MISS, *SETS[0], *SETS[1]]
    verified = ticktape("verify", log)
    assert (verified.status, "won" in verified.out) == (0, True)
