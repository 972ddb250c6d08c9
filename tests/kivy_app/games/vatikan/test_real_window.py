"""Real drags and keys in a real window, and the log that they leave."""

import json

import numpy as np

from tests.support.cli import ticktape
from tests.ui.boards.vatikan.tables import settings

PAPERS = ((0xFB, 0xF8, 0xF0), (0xFF, 0xE9, 0xB8))


def spans(flags, longer_than):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return [(start, stop) for start, stop in edges if stop - start > longer_than]


def cards_in(picture):
    """The middle of each card, line by line, found from the colour of the paper."""
    pixels = np.array(picture.convert("RGB"))
    paper = np.any([(pixels == colour).all(axis=2) for colour in PAPERS], axis=0)
    return [
        [(sum(span) // 2, (top + bottom) // 2) for span in spans(paper[top:bottom].any(axis=0), 40)]
        for top, bottom in spans(paper.sum(axis=1) > 8, 55)
    ]


def test_a_game_is_won_with_real_drags_taps_and_keys(window, tmp_path):
    log = tmp_path / "game.jsonl"
    position = json.dumps(settings("3C 4C 5C 6C 7C", "5C 9D 9H 9S 8C")["position"])
    window.start("play", "vatikan", "--set", f"position={position}", "--record", log, drawn=True)
    window.key("Return")

    def lines(*counts):
        """The cards, once they lie still in lines of these lengths."""

        def still():
            found = cards_in(window.picture())
            window.look()
            return (
                tuple(map(len, found)) == counts and found == cards_in(window.picture()) and found
            )

        return window.until(still)

    table, hand = lines(5, 5)
    window.drag(hand[0], table[2])
    table, hand = lines(6, 4)
    for card in hand[:3]:
        window.click(*card)
    window.drag(hand[1], (512, 400))
    table, _, hand = lines(6, 3, 1)
    window.click(*hand[0])
    window.click(*table[4])
    lines(7, 3)
    window.key("e")
    window.until(lambda: '"end"' in log.read_text())
    assert window.leave() == ""

    state = ticktape("show", log, "--json").json["state"]
    assert list(map(" ".join, state["table"])) == ["3C 4C 5C", "5C 6C 7C 8C", "9D 9H 9S"]
    assert state["winners"] == [0]
    assert [log.read_text().count(f'"event":"{kind}"') for kind in ("move", "lay")] == [2, 1]
