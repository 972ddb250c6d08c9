"""Each game once in WebKit, Safari's engine. Its driver has a mouse, and no fingers."""

from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import FEW_FRAMES
from tests.support.programs import lacking, require
from tests.support.real_window import RealWindow
from tests.support.web_play import RUN_OF_THREE, a_set_among, colours_in, game_address, verified

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Within Selenium.

PATIENCE_S = 120
CENTRES = """return [...document.querySelectorAll(arguments[0])].map((one) => {
  const box = one.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})"""
PRESS_START = """const buttons = [...document.querySelectorAll("button")];
buttons.find((one) => one.textContent.trim() === "Start")?.click();
return !buttons.some((one) => one.textContent.trim() === "Start") && ticktape.show()"""


class WebKit:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE_S, 0.1).until(lambda _: condition())

    def until(self, condition):
        self.wait(lambda: condition(self.run("return ticktape.show()")))

    def start(self, game, **settings):
        self.run("location.hash = arguments[0]", game_address(game, **settings))
        self.wait(lambda: (self.run(PRESS_START) or {}).get("game") == game)
        self.centres(".scene.touchable")
        return self.run("return ticktape.show()")

    def centres(self, selector):
        return self.wait(lambda: self.run(CENTRES, selector))

    def area(self, label):
        return self.centres(f".scene-area[aria-label='{label}']")[0]

    def drag(self, start, *onward, lift=True):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for place in onward:
            actions.pointer_action.move_to_location(*place)
        if lift:
            actions.pointer_action.pointer_up()
        actions.perform()

    def finish(self, picture):
        """The verified state. Its picture is kept, for people to look at."""
        picture.write_bytes(self.driver.get_screenshot_as_png())
        assert colours_in(picture.read_bytes()) > 30
        return verified(self.run("return ticktape.log()"))


@pytest.fixture(scope="module")
def webkit(site_url, tmp_path_factory):
    program = require("WebKitWebDriver")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1] if browsers else lacking("no MiniBrowser is here"))
    options.add_argument("--automation")
    with RealWindow(tmp_path_factory.mktemp("home")) as screen:
        service = webdriver.WebKitGTKService(program, env=screen.env)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_script_timeout(PATIENCE_S)
            driver.get(f"{site_url}#{game_address('pacman', mode='still')}")
            opened = WebKit(driver)
            opened.run(FEW_FRAMES)
            opened.centres("body[data-ready]")
            yield opened


def test_pac_man(webkit, tmp_path):
    webkit.start("pacman", mode="still")
    ((x, y),) = webkit.centres(".scene.touchable")
    webkit.drag((x, y), (x - 40, y), (x - 90, y))
    webkit.until(lambda shown: shown["score"] >= 20)
    assert webkit.finish(tmp_path / "pacman.png")["score"] >= 20


def test_set(webkit, tmp_path):
    cards = webkit.start("set")["state"]["cards"]
    places = webkit.centres(".scene-area")
    for slot in a_set_among(cards):
        webkit.drag(places[slot])
    webkit.until(lambda shown: shown["state"]["found"])
    assert len(webkit.finish(tmp_path / "set.png")["state"]["found"]) == 1


def test_vatikan(webkit, tmp_path):
    webkit.start("vatikan", position=RUN_OF_THREE)
    for card in ("4♥", "5♥", "6♥"):
        webkit.drag(webkit.area(f"{card} in your hand"))
    ((x, y),) = webkit.centres(".scene.touchable")
    webkit.drag(webkit.area("6♥ in your hand, picked"), (x, y + 50), (x, y))
    webkit.area("5♥ in meld 1")
    webkit.drag(webkit.area("Done"))
    webkit.until(lambda shown: shown["state"]["opened"][0])
    assert webkit.finish(tmp_path / "vatikan.png")["state"]["table"] == [["4H", "5H", "6H"]]


def test_lemmings(webkit, tmp_path):
    webkit.start("lemmings", flock=20, lava_cm_s=10)
    ((x, y),) = webkit.centres(".scene.touchable")
    webkit.drag((x, y), (x, y - 150), lift=False)
    webkit.until(lambda shown: shown["state"]["aim"] == [0, 100])
    assert webkit.finish(tmp_path / "lemmings.png")["state"]["aim"] == [0, 100]
    assert colours_in((tmp_path / "lemmings.png").read_bytes()) > 150
