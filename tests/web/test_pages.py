"""The pages in Chromium, on a phone."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, PHONE, TABLET, Tab, new_profile
from tests.support.web_play import board, centre, frames, game_address, replay_address
from ticktape_ui import theme

MARKUP = "<img src=x><b>Ann</b>"
PACMAN = b"""{"ticktape":1,"game":"pacman","rules":1,"seed":7,"settings":{"mode":"still"}}
{"event":"key_down","key":"left"}
{"event":"tick","count":600}
"""
VATIKAN = b'{"ticktape":1,"game":"vatikan","rules":1,"seed":7}\n'
FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
# The app counts a tenth of a second for a frame at most.
PAST_A_DOUBLE_TAP = """async () => {
    for (let left = 450, last; left > 0; ) {
        const now = await new Promise(requestAnimationFrame)
        left -= Math.min(100, now - (last ?? now))
        last = now
    }
}"""
CUT_OFF_CONTROLS = """() => [...document.querySelectorAll('.layer:not([inert]) :is(button, input)')]
    .filter(control => {
        const {left, right, top, bottom} = control.getBoundingClientRect()
        const scrolls = control.closest('.scrolls')
        const edge = scrolls?.getBoundingClientRect().right ?? innerWidth
        return left < 0 || right > Math.min(edge, innerWidth)
            || (!scrolls && (top < 0 || bottom > innerHeight))
            || [...control.querySelectorAll('.label')].some(l => l.scrollWidth > l.clientWidth)
    }).map(control => control.ariaLabel ?? control.textContent)"""

expect.set_options(timeout=PATIENCE_MS)


class User:
    def __init__(self, tab):
        self.tab, self.page = tab, tab.page

    def role(self, role, name=None):
        return self.page.locator(".layer:not([inert])").get_by_role(role, name=name, exact=True)

    def sees(self, heading):
        expect(self.role("heading", heading)).to_be_attached()
        assert self.page.evaluate(CUT_OFF_CONTROLS) == []

    def has_focus_on(self, name):
        self.page.wait_for_selector(":focus")
        assert self.page.evaluate(FOCUSED) == name

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, name, key="Tab"):
        for _ in range(40):
            if self.page.evaluate(FOCUSED) == name:
                return
            self.keys(key)
        raise AssertionError(f"{key} does not reach {name}")

    def enter(self, name, key="Tab"):
        self.tab_to(name, key)
        self.keys("Enter")

    def tap(self, *names, role="button"):
        for name in names:
            self.touch(self.role(role, name))

    def touch(self, target):
        target.evaluate("target => target.scrollIntoView({block: 'nearest'})")
        self.page.touchscreen.tap(*centre(target))

    def waits(self):
        self.page.evaluate(PAST_A_DOUBLE_TAP)

    def goes_to(self, address, heading):
        self.tab.go(address)
        self.sees(heading)

    def opens_pacman_at(self, position):
        """The replay before it may have the same heading."""
        self.goes_to(replay_address(PACMAN, at=position), "Pac-Man · Still")
        self.tab.until(lambda shown: shown["at"] == position and shown["status"] == "playing")
        expect(self.role("button", "Play from here")).to_be_enabled()

    def goes_back(self):
        """A user is not as quick as the app's own steps through the history."""
        self.page.wait_for_function("() => history.state.depth >= 2")
        self.page.evaluate("history.back()")

    def drops(self, name, data):
        script = """([name, bytes]) => {
            const dataTransfer = new DataTransfer()
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name))
            dispatchEvent(new DragEvent('drop', {dataTransfer}))
        }"""
        self.page.evaluate(script, [name, list(data)])


@pytest.fixture(scope="module")
def phone(browser, site_url):
    profile = new_profile(browser, PHONE, is_mobile=True, reduced_motion="reduce")
    opened = Tab(profile, f"{site_url}#{game_address('set')}")
    yield opened
    profile.close()
    assert opened.errors == []


@pytest.fixture
def user(phone):
    yield User(phone)
    assert not phone.page.get_by_text("Something went wrong").count()


def test_the_first_address_is_opened_and_back_leaves_only_from_the_menu(user):
    user.sees("SET: ready?")
    user.tap("Start")
    user.role("button", "Pause").wait_for()
    user.keys("q")
    user.page.wait_for_url("**/ticktape/")
    user.goes_back()
    user.tap("Options")
    user.sees("Options")
    user.goes_back()
    user.tap("Report a bug")
    user.sees("Report a bug")
    user.goes_back()
    user.sees("Paused")
    user.goes_back()
    user.role("button", "Continue SET").wait_for()
    user.page.wait_for_function("() => history.state.depth === 0")
    assert user.page.evaluate("navigation.currentEntry.index") == 0


def test_a_game_and_its_replay_by_keys_alone(user):
    user.goes_to(game_address("pacman", mode="still"), "Pac-Man: ready?")
    user.keys("Enter", "Escape")
    user.has_focus_on("Resume")
    user.keys("ArrowDown", "Enter")
    user.sees("Start a new game?")
    for name in ("New game", "Keep playing", "New game"):
        user.keys("Tab")
        user.has_focus_on(name)
    user.goes_to(game_address("pacman", mode="still", time_limit_s=1), "Pac-Man: ready?")
    user.waits()
    user.keys("ArrowLeft")
    user.sees("Out of time")
    assert '"key":"left"' in user.tab.log()
    user.waits()
    user.enter("Share")
    user.sees("Share")
    user.keys("Escape")
    user.enter("Watch replay")
    user.keys("g", "2", "0", "Enter")
    user.tab.until(lambda shown: shown["at"] == 20)
    user.keys("i")
    user.tab_to("State")
    user.keys("End")
    expect(user.role("option").last).to_be_in_viewport()
    user.opens_pacman_at(30)
    user.keys("p")
    user.sees("Pac-Man · Still · Branched")
    user.keys("Escape")
    user.enter("Leave for now")
    user.sees("Ticktape")


def test_the_other_pages_by_keys_alone(user):
    user.goes_to("nonsense", "This link cannot be opened")
    user.keys("Enter")
    user.enter("Options")
    user.tab_to("Effects")
    user.keys("ArrowLeft", "ArrowLeft")
    expect(user.role("slider", "Effects")).to_have_value("70")
    user.enter("Colour-blind palette", "ArrowDown")
    expect(user.role("switch", "Colour-blind palette")).to_be_checked()
    user.has_focus_on("Colour-blind palette")
    user.tab_to("Player name")
    user.page.keyboard.type("Rosa S")
    expect(user.role("textbox", "Player name")).to_have_value("Rosa S")
    user.enter("Key bindings", "Shift+Tab")
    user.keys("ArrowDown", "Enter", "j")
    expect(user.role("option").nth(1)).to_have_text("Go leftJ")
    user.keys("r", "Escape")
    expect(user.role("textbox", "Player name")).to_have_value("Rosa S")
    user.keys("Escape", "a")
    user.sees("About")
    assert "/data" not in user.page.inner_text("#app")
    user.keys("Escape", "s")
    user.enter("World", "Shift+Tab")
    expect(user.role("button", "World")).to_have_attribute("aria-pressed", "true")
    user.keys("Escape", "r")
    user.role("option").first.wait_for()
    user.keys("r", *"Mine", "Enter")
    expect(user.page.locator("[aria-selected=true]")).to_contain_text("Mine")
    user.keys("i")
    user.sees("Import a replay")
    user.keys("Escape", "Escape", "h", "Enter")
    expect(user.page.get_by_text("2 of ")).to_be_visible()
    user.keys("l")
    user.sees("How to play Pac-Man")
    user.keys("Escape", "Escape")
    user.sees("Ticktape")


def test_a_game_and_its_replay_by_touch_alone(user):
    user.goes_to(game_address("pacman", mode="still", time_limit_s=1), "Pac-Man: ready?")
    x, y = centre(user.page.locator(".well"))
    user.tab.swipe((x, y), (x - 80, y))
    user.sees("Out of time")
    assert '"key":"left"' in user.tab.log()
    user.waits()
    user.tap("Watch replay", "Inspector")
    user.sees("Invariants")
    board, overlay = (one.bounding_box() for one in user.page.locator(".viewer .drawing").all())
    assert board == {**overlay, "height": overlay["height"] - theme.INPUTS_STRIP}
    x, y = centre(user.role("slider", "Position"))
    user.tab.swipe((x, y), (PHONE[0] - 2, y))
    user.tab.until(lambda shown: shown["status"] == "lost")
    user.opens_pacman_at(30)
    for _ in range(5):  # Chromium takes a tap soon after a swipe for the end of a fling.
        user.waits()
        if not user.role("button", "Play from here").count():
            break
        user.tap("Play from here")
    user.tap("Pause", "Leave for now", "Continue Pac-Man")
    user.sees("Pac-Man · Still · Branched")


def test_the_pause_panel_is_as_wide_as_its_longest_button(user):
    user.goes_to(replay_address(VATIKAN, at=0), "Vatikan")
    user.keys("p")
    user.role("button", "Pause").wait_for()
    user.keys("Escape")
    user.role("button", "Try the moment again").wait_for()
    for width, height in (TABLET, PHONE[::-1], PHONE):
        user.page.set_viewport_size({"width": width, "height": height})
        user.sees("Paused")


def test_the_other_pages_by_touch_alone_on_its_side(user):
    user.goes_to("nonsense", "This link cannot be opened")
    user.page.set_viewport_size({"width": PHONE[1], "height": PHONE[0]})
    user.waits()
    user.tap("OK", "SET", "How to play", "Next")
    user.sees("How to play SET")
    user.tap("Back", "Join")
    expect(user.role("textbox", "Code or link")).to_be_focused()
    user.tap("Back")
    for place, within in (("Help", "Next"), ("Scores", "World"), ("About", None)):
        user.tap(place, *filter(None, [within]))
        user.sees(place)
        user.tap("Back")
    user.tap("Options")
    user.tap("On-screen pad", role="switch")
    expect(user.role("switch", "On-screen pad")).to_be_checked()
    user.tap("Key bindings")
    user.touch(user.role("option").first)
    user.sees("Go up")
    user.tap("Cancel", "Back", "Back", "Replays")
    user.touch(user.role("option").nth(1))
    user.tap("Delete")
    expect(user.page.get_by_role("status")).to_contain_text("Deleted")
    user.waits()
    user.touch(user.tab.button("Undo"))
    expect(user.tab.button("Undo")).to_have_count(0)
    user.tap("Import")
    with user.page.expect_file_chooser() as chooser:
        user.tap("Choose files")
    chooser.value.set_files({"name": "left.jsonl", "mimeType": "text/plain", "buffer": PACMAN})
    expect(user.page.locator("[aria-selected=true]")).to_contain_text("left")
    user.sees("Replays")
    user.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})


def test_a_dropped_zip_fills_a_list_that_scrolls_while_the_page_does_not(user):
    user.goes_to("nonsense", "This link cannot be opened")
    user.tap("OK", "Replays")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for seed in range(40):
            archive.writestr(f"{seed}.jsonl", PACMAN.replace(b":7,", b":%d," % (100 + seed)))
    user.drops("games.zip", packed.getvalue())
    user.page.wait_for_function("() => document.querySelector('.option')?.ariaSetSize > 40")
    user.page.locator(".thumbnail canvas, .thumbnail[style*=url]").first.wait_for()
    rows = user.role("listbox", "Replays")
    assert user.role("option").count() < 25
    rows.evaluate("rows => { rows.scrollTop = 0 }")
    user.tab.swipe((200, 600), (200, 300))
    user.page.wait_for_function("() => document.querySelector('.rows').scrollTop > 100")
    for y in (30, 500):
        user.tab.fingers("Start", (170, y), (220, y))
        for spread in (30, 60, 100):
            user.tab.fingers("Move", (170 - spread, y), (220 + spread, y))
        user.tab.fingers("End")
    user.tab.swipe((200, 30), (200, 500))
    frames(user.tab, 3)
    assert user.page.evaluate("[visualViewport.scale, visualViewport.pageTop]") == [1, 0]


def test_a_maze_is_drawn_by_finger_and_keys_and_a_lay_file_joins_it(user):
    user.goes_to(game_address("pacman", mode="still"), "Pac-Man: ready?")
    user.tap("My mazes")
    user.drops("Hall.lay", b"%%%%%%%\n%P....%\n%%%%%%%\n%%%%%%%\n")
    user.sees("Editor")
    user.role("button", "Dot").wait_for()
    user.waits()
    user.tap("Dot")
    (x, y), cell = centre(board(user.tab)), board(user.tab).bounding_box()["width"] // 7
    user.tab.swipe((x + 2 * cell, y + cell / 2), (x, y + cell / 2))
    user.keys("1", "Shift+ArrowRight")
    assert user.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]
    expect(user.page.get_by_text(re.compile("bot (did it|could not win)"))).to_be_visible()
    user.keys("Enter")
    user.role("button", "Pause").wait_for()
    maze = json.loads(user.tab.log().partition("\n")[0])["settings"]["maze"]
    assert maze == ["#######", "#P....#", "#.###.#", "#######"]


def test_a_level_is_chosen_on_the_map(user):
    user.goes_to("nonsense", "This link cannot be opened")
    user.tap("OK", "Lemmings", "Just play")
    user.role("button", "1. First Steps").wait_for()
    user.sees("Lemmings")
    user.waits()
    user.tap("1. First Steps")
    user.sees("Lemmings: ready?")
    expect(user.page.get_by_text("Reach home")).to_be_visible()


@pytest.mark.parametrize(
    "leaving",
    [
        "dispatchEvent(new Event('blur'))",
        """Object.defineProperty(document, 'hidden', {value: true, configurable: true})
        document.dispatchEvent(new Event('visibilitychange'))
        delete document.hidden""",
    ],
    ids=["lost focus", "hidden"],
)
def test_lost_attention_pauses_and_lets_go(user, leaving):
    user.goes_to(game_address("pacman", mode="still"), "Pac-Man: ready?")
    user.keys("Enter")
    user.page.keyboard.down("ArrowRight")
    x, y = centre(board(user.tab))
    user.tab.fingers("Start", (x, y))
    user.page.evaluate(leaving)
    user.sees("Paused")
    paused = user.tab.show()
    frames(user.tab, 5)
    assert user.tab.show() == paused
    assert '"event":"key_up","key":"right"' in user.tab.log()
    user.keys("Escape")
    user.tab.fingers("Move", (x, y - 100))
    user.tab.fingers("End")
    user.page.keyboard.up("ArrowRight")
    user.tab.until(lambda shown: shown["tick"] > paused["tick"])
    assert '"key":"up"' not in user.tab.log()


def test_a_link_opens_at_its_moment_and_a_cut_off_one_says_so(user):
    address = replay_address(PACMAN, at=90)
    user.goes_to(address, "Pac-Man · Still")
    user.tab.until(lambda shown: shown["at"] == 90)
    user.page.wait_for_url(f"**#{address}")
    user.goes_to(address[:60], "This link cannot be opened")
    expect(user.role("dialog")).to_contain_text("cut off")
    user.page.wait_for_url("**/ticktape/")
    assert user.tab.show() is None
    user.goes_to("score=abc", "This replay cannot be opened")


def test_names_and_notes_from_a_log_are_only_text(user):
    players = [{"name": name, "kind": "human"} for name in ("<b>Ann</b>", "Bo")]
    header = {"ticktape": 1, "game": "vatikan", "rules": 1, "seed": 1}
    lines = {**header, "settings": {"players": players}}, {"note": "report", "text": MARKUP}
    user.goes_to(replay_address("\n".join(map(json.dumps, lines)).encode(), at=0), "Vatikan")
    user.tap("All seats")
    expect(user.role("button", "<b>Ann</b>")).to_be_visible()
    expect(user.page.locator("[aria-live]")).to_contain_text(MARKUP)
    assert user.page.locator("#app :is(b:not(:empty), img)").count() == 0
    user.drops(f"{MARKUP[:11]}.jsonl", json.dumps({**header, "game": MARKUP}).encode())
    expect(user.role("dialog")).to_contain_text("<b>Ann</b>", ignore_case=True)
    assert user.page.locator("#app :is(b:not(:empty), img)").count() == 0
