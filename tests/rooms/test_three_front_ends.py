"""A real window, a browser and a real terminal finish one game of Vatikan on one real server."""

import re
import shlex
import time

from tests.server.servers import in_a_thread, until
from tests.support.browser import Tab, chromium, new_profile
from tests.support.cli import ticktape
from tests.support.compiled_site import compiled_site
from tests.support.real_window import ObservedWindow
from tests.support.tmux import TICKTAPE, running_tmux
from ticktape.play.preferences import PreferenceStore
from ticktape_server.rooms import pacer
from ticktape_terminal.keyboard import REPEAT_GAP_S

SEED = 2375
"""By the hints, the third player goes out in the first round."""


class InWindow:
    def __init__(self, window):
        self.key = window.key
        self.text = lambda: " ".join(window.look()["texts"])


class InTab:
    def __init__(self, tab):
        self.key = tab.page.keyboard.press
        self.text = lambda: tab.page.text_content("#app")


class InTerminal:
    def __init__(self, tmux):
        self.key = lambda name: tmux.run("send-keys", name)
        self.text = tmux.screen


def wait_for(player, pattern):
    until(lambda: re.search(pattern, player.text()), within_s=120, every_s=0.05)


def take_turn(player):
    """The coach makes the play, and its words change with each press."""
    wait_for(player, "Your turn")
    said = ""
    while not re.fullmatch(r"Move (\d+) of \1:|No card", said):
        time.sleep(REPEAT_GAP_S)  # Or a terminal takes it for auto-repeat.
        player.key("h")
        news = rf"(?!{said or '$'})(There is a play|Find a place|Move \d+ of \d+:|No card)"
        wait_for(player, news)
        said = re.search(news, player.text())[0]
    player.key("d" if said == "No card" else "e")


def test_a_window_a_browser_and_a_terminal_finish_one_game(
    tmp_path, tmp_path_factory, ticktape_home, monkeypatch
):
    site = compiled_site(tmp_path_factory)
    monkeypatch.setattr(pacer, "new_seed", lambda: SEED)
    with (
        in_a_thread(f"sqlite:///{tmp_path / 'rooms.sqlite3'}", site=site) as server,
        ObservedWindow(tmp_path / "window", (800, 600)) as window,
        chromium() as browser,
        running_tmux() as tmux,
    ):
        PreferenceStore(window.home).change(server=server.url, player_name="Ann")
        window.start("play", "vatikan")
        for name in ("Play with friends", "3", "Make the room"):
            window.click(*window.box_of(name).centre)
        ann, cy = InWindow(window), InTerminal(tmux)
        wait_for(ann, "Waiting for 2 more")
        link = re.search(r"http\S+#room=\w+", ann.text())[0]

        tab = Tab(new_profile(browser, (800, 600)), link)
        tab.page.get_by_label("Your name").fill("Bea")
        tab.page.keyboard.press("Enter")
        wait_for(bea := InTab(tab), r"Bea \(you\)")
        assert tab.page.locator("img.qr").evaluate("image => image.decode().then(() => true)")
        tmux.start(f"{TICKTAPE} join {shlex.quote(link)} --name Cy")

        take_turn(ann)
        hands = tab.until(lambda shown: shown["state"]["turn"] == 1)["state"]["hands"]
        assert ({*hands[0], *hands[2]}, "??" in hands[1]) == ({"??"}, False)
        assert "seed" not in tab.log()
        assert tab.page.url == link
        take_turn(bea)
        take_turn(cy)

        for player, headline in ((ann, "Cy wins"), (bea, "Cy wins"), (cy, "You won")):
            wait_for(player, "The replay is in your library")
            assert headline in player.text()
        ending = tab.show()
        assert (ending["status"], ending["state"]["winners"], tab.errors) == ("over", [2], [])
        assert ticktape("show", "-", "--json", stdin=tab.log().encode()).json == ending
    for home in (window.home, ticktape_home):
        (replay,) = home.glob("replays/imported/*")
        assert ticktape("verify", str(replay)).status == 0
        assert ticktape("show", str(replay), "--json").json == ending
