"""Starts games and replays in a browser's tab, and looks at what is drawn."""

import base64
import gzip
import io
import json
from itertools import combinations
from urllib.parse import quote

import numpy as np
from PIL import Image

from tests.support.cli import ticktape

RUN_OF_THREE = {"hands": [["4H", "5H", "6H", "KC"], ["2C", "9D"]], "stock": ["QS", "7D"]}


def game_address(game, seed=1, **settings):
    return f"play={game}&seed={seed}&settings={quote(json.dumps(settings))}"


def replay_address(log_bytes, at=None):
    packed = base64.urlsafe_b64encode(gzip.compress(log_bytes)).decode().rstrip("=")
    return f"replay={packed}" + ("" if at is None else f"&at={at}")


def start(tab, game, **settings):
    """A page ignores a tap that comes hard on another, so Start is pressed until it works."""
    tab.go(game_address(game, **settings))
    begin = tab.button("Start")
    begin.wait_for()
    while begin.count():
        begin.evaluate_all("buttons => buttons.forEach(button => button.click())")
        frames(tab, 2)
    tab.page.wait_for_selector(".scene.touchable")
    return tab.until(lambda shown: shown["game"] == game)


def frames(tab, count):
    script = "async count => { while (count--) await new Promise(requestAnimationFrame) }"
    tab.page.evaluate(script, count)


def board(tab):
    return tab.page.locator(".scene.touchable")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def events_in(log, kind):
    return [line for line in map(json.loads, log.splitlines()) if line.get("event") == kind]


def verified(log):
    """What the command line makes of a log from the browser."""
    done = ticktape("verify", "-", stdin=log.encode())
    assert done.status == 0, done.out + done.err
    return ticktape("show", "-", "--json", stdin=log.encode()).json


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def colours_in(png):
    """Roughly how many there are: a blank picture has one."""
    return len(np.unique(pixels_of(png)[::4, ::4].reshape(-1, 3) // 16, axis=0))


def a_set_among(cards):
    """The places of three cards, each written as four digits."""
    return next(
        three
        for three in combinations(range(len(cards)), 3)
        if all(len({cards[at][feature] for at in three}) != 2 for feature in range(4))
    )
