"""The browser's main thread, by Chromium's own trace, at 1024 x 768 and density 2.

All its tasks count: Python, JavaScript, style and layout. The peer is CPython, which runs the same
pages and presenters and draws nothing.

With no graphics card, Chromium paints a canvas on the main thread, and WebGL is so slow that each
frame has several ticks to fold. So each game has a second figure, with neither of these.
"""

import json
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import attrs

from tests.benchmarks.long_logs import long_log
from tests.benchmarks.measure import cpu_seconds, report
from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn
from tests.support.browser import Tab, built_site, chromium, new_profile, serving
from tests.support.pages import Pages
from tests.support.web_play import RUN_OF_THREE, board, centre, game_address, replay_address, start
from ticktape.games.vatikan.solver import best_table
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_web.site.folder import write_site

SETTLING_S, MEASURED_S = 8, 6
LONG_REPLAY_S = 600
LONGEST_STALL_MS = 100
COMPUTERS = [{"name": name, "kind": "computer", "level": "easy"} for name in "BCD"]
GAMES = {
    "pacman": (8, {"mode": "arcade", "lives": 9}),
    "set": (8, {"mode": "full"}),
    "vatikan": (8, {"players": [{"name": "A"}, *COMPUTERS]}),
    "lemmings": (12, {"flock": 200, "lava_cm_s": 10}),
}
SKIP_TRIANGLES = """skip => {
  const gl = WebGL2RenderingContext.prototype;
  window.drawElements ??= gl.drawElements;
  gl.drawElements = skip ? () => {} : drawElements;
}"""
SWIPES = (-80, 0), (0, -80), (80, 0), (0, 80)


@attrs.define
class Trace:
    frames: int = 0
    tasks: list = attrs.Factory(list)
    painting_ms: float = 0

    @property
    def rate(self):
        return self.frames / MEASURED_S

    def each_frame_ms(self, clock):
        return sum(task.get(clock, 0) for task in self.tasks) / 1000 / self.frames

    def longest_ms(self, clock):
        return max(task.get(clock, 0) for task in self.tasks) / 1000


@contextmanager
def traced(tab):
    """A task's `dur` is in wall time, and its `tdur` in the thread's processor time."""
    browser, trace = tab.page.context.browser, Trace()
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=tab.page, categories=categories)
    yield trace
    events = json.loads(browser.stop_tracing())["traceEvents"]
    frames = [event for event in events if event["name"] == "FireAnimationFrame"]
    main = frames[0]["pid"], frames[0]["tid"]
    trace.frames = len(frames)
    trace.tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) == main]
    commits = (e for e in events if e["name"] == "Commit" and (e["pid"], e["tid"]) == main)
    trace.painting_ms = sum(commit.get("tdur", 0) for commit in commits) / 1000 / trace.frames


def place_to_touch(tab, game):
    """Finding it is work for the main thread, and so is done outside a trace."""
    return centre(tab.button("Draw") if game == "vatikan" else board(tab))


def keep_playing(tab, game, place, seconds):
    x, y = place
    end, ways = time.monotonic() + seconds, cycle(SWIPES)
    while time.monotonic() < end:
        across, down = next(ways)
        if game == "set":
            tab.page.touchscreen.tap(x - 100 + 3 * across, y + 3 * down)
        elif game == "vatikan":
            tab.page.touchscreen.tap(x, y)
        else:
            tab.swipe((x, y), (x + across, y + down), steps=2)
        tab.page.wait_for_timeout(500)


def native_frame_ms(game, settings):
    with tempfile.TemporaryDirectory() as home:
        pages = Pages(Path(home))
        pages.play(game, **settings)
        pages.run(SETTLING_S)
        seconds = cpu_seconds(lambda: pages.frames(120, 1 / 60), repeats=2)
        pages.app.close()
    return 1000 * seconds / 120


def frames_of(tab, game):
    target_ms, settings = GAMES[game]
    start(tab, game, **settings)
    place = place_to_touch(tab, game)
    keep_playing(tab, game, place, SETTLING_S)
    with traced(tab) as trace:
        keep_playing(tab, game, place, MEASURED_S)
    what, detail = f"{game}: a frame, with software drawing, ms", f"{trace.rate:.0f} frames/s"
    report(what, trace.each_frame_ms("tdur"), at_most=target_ms, detail=detail)
    if game == "lemmings":
        start(tab, game, **settings)
        tab.page.evaluate(SKIP_TRIANGLES, True)
        keep_playing(tab, game, place, SETTLING_S)
        with traced(tab) as trace:
            keep_playing(tab, game, place, MEASURED_S)
        tab.page.evaluate(SKIP_TRIANGLES, False)
    ours_ms = trace.each_frame_ms("tdur") - trace.painting_ms
    peer_ms = native_frame_ms(game, settings)
    detail = f"{ours_ms / peer_ms:.1f}x CPython's {peer_ms:.2f}; {trace.rate:.0f} frames/s"
    report(f"{game}: a frame without it, ms", ours_ms, at_most=target_ms, detail=detail)


def report_stall(what, trace, peer_s=None):
    detail = f"{trace.longest_ms('dur'):.0f} in wall time"
    detail += f"; CPython in one go: {1000 * peer_s:.0f}" if peer_s else ""
    longest_ms = trace.longest_ms("tdur")
    report(f"longest task while {what}, ms", longest_ms, at_most=LONGEST_STALL_MS, detail=detail)


def expert(tab):
    """It moves second, in the position that takes it longest."""
    turns = [best_play_turn(position, "vatikan") for position in BEST_PLAYS]
    seconds = [cpu_seconds(lambda turn=turn: best_table(turn), repeats=1) for turn in turns]
    hardest = BEST_PLAYS[seconds.index(max(seconds))]
    named = [card for cards in (*hardest["table"], hardest["hand"]) for card in cards]
    spare = next(rank + "S" for rank in "23456789TJQKA" if named.count(rank + "S") < 2)
    hands = [[spare], hardest["hand"]]
    position = {"table": hardest["table"], "hands": hands, "opened": [True, True]}
    players = [{"name": "A"}, {"name": "B", "kind": "computer", "level": "expert"}]
    start(tab, "vatikan", players=players, position=position)
    tab.page.wait_for_timeout(1000 * SETTLING_S)
    draw = place_to_touch(tab, "vatikan")
    with traced(tab) as trace:
        tab.page.touchscreen.tap(*draw)
        tab.until(lambda shown: shown["state"]["hands"][0] != [spare])
        tab.until(lambda shown: len(shown["state"]["hands"][1]) != len(hardest["hand"]))
    report_stall("the expert thinks", trace, max(seconds))


def indexing(tab):
    data = long_log("pacman", LONG_REPLAY_S)
    log = Log.parse(data, "long")
    tab.go(replay_address(data, log.length))
    tab.until(lambda shown: shown["game"] == "pacman" and shown["at"] > 0)
    with traced(tab) as trace:
        tab.until(lambda shown: shown["at"] == log.length)
    peer_s = cpu_seconds(lambda: Timeline(log).index(), repeats=1)
    report_stall("ten minutes are indexed", trace, peer_s)


def press(tab, name):
    tab.button(name).wait_for()
    tab.page.wait_for_timeout(1000)
    tab.button(name).evaluate("button => button.click()")


def review(tab):
    """Of a game in which a person draws the whole stock."""
    position = {**RUN_OF_THREE, "stock": [rank + suit for rank in "2357JQA" for suit in "CD"]}
    start(tab, "vatikan", players=[{"name": "A"}, COMPUTERS[0]], position=position)
    while not tab.button("Review").count():
        tab.page.keyboard.press("d")
        tab.page.wait_for_timeout(500)
    with traced(tab) as trace:
        press(tab, "Review")
        tab.page.get_by_text("could have gone better").wait_for()
    report_stall("a game is reviewed", trace)


def editor(tab):
    tab.go(game_address("pacman"))
    for name in ("My mazes", "New maze", "Lantern"):
        press(tab, name)
    tab.page.get_by_text("The bot is trying it").wait_for()
    with traced(tab) as trace:
        tab.page.get_by_text("The bot is trying it").wait_for(state="detached")
    report_stall("the editor's bot plays", trace)


STALLS = {"expert": expert, "indexing": indexing, "review": review, "editor": editor}

if __name__ == "__main__":
    wanted = sys.argv[1:] or [*GAMES, *STALLS]
    with tempfile.TemporaryDirectory() as folder:
        write_site(built_site(), Path(folder, "site"))
        with serving(Path(folder, "site")) as host, chromium(optimising=True) as browser:
            tab = Tab(new_profile(browser, density=2, every_frame=True), host.url)
            for name in wanted:
                if name in GAMES:
                    frames_of(tab, name)
                else:
                    STALLS[name](tab)
