"""The boards in Chromium, on a phone of density 2. The tests share one tab."""

import io
import re
from pathlib import Path

import pytest

from tests.support.browser import INSECURE_HOST, PHONE, Tab, new_profile
from tests.support.cli import ticktape_process
from tests.support.web_play import (
    RUN_OF_THREE,
    a_set_among,
    board,
    centre,
    colours_in,
    events_in,
    frames,
    game_address,
    pixels_of,
    replay_address,
    start,
    verified,
)

REPLAYS = Path(__file__).parents[2] / "replays"
SPIES = """
window.made = {};
for (const name of ["AudioContext", "AudioBufferSourceNode", "Worker"]) {
  made[name] = [];
  window[name] = new Proxy(window[name], {
    construct: (kind, given) => (made[name].push(new kind(...given)), made[name].at(-1)),
  });
}
window.answered = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (work) {
  this.addEventListener("message", ({ data }) => (answered += data.length > 0), { once: true });
  post.call(this, work);
};
if (window.DeviceOrientationEvent) DeviceOrientationEvent.requestPermission = async () => {
  if (window.event?.type !== "touchend") throw new DOMException("no touch", "NotAllowedError");
  window.permissions = (window.permissions ?? 0) + 1;
  return "granted";
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
MODULE = "name => import(new URL(name, document.querySelector('script[type=module]').src))"
PIXELS_LEFT_STALE = """async () => {
  const canvas = document.querySelector(".scene.touchable > canvas");
  const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const before = pixels();
  canvas.width = canvas.width;
  canvas.dispatchEvent(new Event("contextrestored"));
  await null;
  return pixels().filter((value, at) => Math.abs(value - before[at]) > 96).length;
}"""


@pytest.fixture(scope="module")
def tab(browser, site_url):
    profile = new_profile(browser, PHONE, density=2, is_mobile=True)
    profile.add_init_script(SPIES)
    opened = Tab(profile, f"{site_url}#{game_address('pacman')}")
    yield opened
    assert opened.errors == []


def wait_for(tab, script):
    """Playwright's own wait needs `eval`, which the page forbids."""
    for _ in range(3000):
        if tab.page.evaluate(script):
            return
        frames(tab, 2)
    raise AssertionError(f"it never came: {script}")


def assert_nothing_is_left_stale(tab):
    """Against the whole canvas painted anew. A clip may smooth a pixel or two differently."""
    assert tab.page.evaluate(PIXELS_LEFT_STALE) < 40


def tap(tab, locator):
    tab.page.touchscreen.tap(*centre(locator))


def read_out(tab, name):
    """As a screen reader does: by role and name, and with no finger."""
    board(tab).get_by_role("button", name=name, exact=True, disabled=False).dispatch_event("click")


def cards_of(tab):
    return board(tab).get_by_role("button", name=re.compile("^(one|two|three) "))


def test_a_key_brings_music_in_a_loop_and_a_hidden_tab_is_silent(tab):
    tab.page.keyboard.press("Shift")
    tab.page.keyboard.press("F2")
    wait_for(tab, "made.AudioContext[0]?.state === 'running'")
    wait_for(tab, "made.AudioBufferSourceNode.some((one) => one.loop)")
    music = "made.AudioBufferSourceNode.find((one) => one.loop).buffer"
    assert tab.page.evaluate(f"{music}.duration") > 5
    assert (
        0.02 < tab.page.evaluate(f"{music}.getChannelData(0).reduce((a, b) => Math.max(a, b))") < 1
    )
    tab.page.evaluate("hide(true)")
    wait_for(tab, "made.AudioContext[0].state === 'suspended'")
    tab.page.evaluate("hide(false)")
    wait_for(tab, "made.AudioContext[0].state === 'running'")


def test_pac_man_eats_by_swipes_and_a_pinch_moves_nothing(tab):
    start(tab, "pacman", mode="still")
    x, y = centre(board(tab))
    tab.swipe((x, y), (x - 90, y))
    tab.until(lambda shown: shown["score"] >= 20)
    wait_for(tab, "made.AudioBufferSourceNode.some((one) => !one.loop)")
    tab.fingers("Start", (x, y - 20), (x, y + 20))
    for spread in (60, 120, 200):
        tab.fingers("Move", (x, y - spread), (x, y + spread))
    tab.fingers("End")
    assert tab.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]
    log = tab.log()
    assert events_in(log, "key_down")[0]["key"] == "left"
    assert verified(log)["score"] >= 20
    canvas = board(tab).locator("canvas")
    assert canvas.evaluate("canvas => canvas.width") == 2 * canvas.bounding_box()["width"] == 780
    assert_nothing_is_left_stale(tab)


def test_three_fingers_at_once_take_a_set_and_a_cancelled_one_presses_nothing(tab):
    cards = start(tab, "set")["state"]["cards"]
    places = [centre(cards_of(tab).nth(slot)) for slot in a_set_among(cards)]
    tab.fingers("Start", centre(board(tab).get_by_role("button", name="Hint")))
    tab.fingers("Cancel")
    tab.fingers("Start", *places)
    tab.fingers("End")
    tab.until(lambda shown: shown["state"]["found"])
    frames(tab, 10)
    assert_nothing_is_left_stale(tab)
    log = tab.log()
    assert (len(events_in(log, "pick")), events_in(log, "hint")) == (3, [])
    assert len(verified(log)["state"]["found"]) == 1


def test_set_is_played_by_a_screen_reader_and_by_keys_at_once(tab):
    cards = start(tab, "set", seed=2)["state"]["cards"]
    first, second, third = a_set_among(cards)
    names = [cards_of(tab).nth(slot).get_attribute("aria-label") for slot in (first, second)]
    element = cards_of(tab).nth(first).element_handle()
    for name in names:
        read_out(tab, name)
        tab.button(f"{name}, picked").wait_for()
    assert element.evaluate("one => one.isConnected && one.ariaLabel") == f"{names[0]}, picked"
    tree = tab.page.context.new_cdp_session(tab.page).send("Accessibility.getFullAXTree")["nodes"]
    told = [(node["role"]["value"], node["name"]["value"]) for node in tree if not node["ignored"]]
    assert ("button", f"{names[1]}, picked") in told
    cards_of(tab).nth(third).click()
    tab.until(lambda shown: shown["state"]["found"])
    tab.page.keyboard.press("q")
    assert tab.until(lambda shown: shown["state"]["selected"])["state"]["selected"] == [0]


def test_a_vatikan_meld_is_laid_by_taps_and_a_drag(tab):
    start(tab, "vatikan", position=RUN_OF_THREE)
    for card in ("4♥", "5♥", "6♥"):
        tap(tab, tab.button(f"{card} in your hand"))
        tab.button(f"{card} in your hand, picked").wait_for()
    tab.swipe(centre(tab.button("6♥ in your hand, picked")), centre(board(tab)))
    tab.button("5♥ in meld 1").wait_for()
    tap(tab, tab.button("Done"))
    tab.until(lambda shown: shown["state"]["opened"][0])
    assert_nothing_is_left_stale(tab)
    assert verified(tab.log())["state"]["table"] == [["4H", "5H", "6H"]]


def test_vatikan_is_played_by_a_screen_reader(tab):
    start(tab, "vatikan", seed=2, position=RUN_OF_THREE)
    read_out(tab, "4♥ in your hand")
    board(tab).get_by_role("button", name="Put in a new meld").wait_for(state="attached")
    within_one_frame = """(board, names) => {
        for (const name of names) board.querySelector(`[aria-label="${name}"]`).click()
    }"""
    names = ["5♥ in your hand", "6♥ in your hand", "Put in a new meld"]
    board(tab).evaluate(within_one_frame, names)
    assert tab.until(lambda shown: shown["state"]["table"])["state"]["hands"][0] == ["KC"]
    read_out(tab, "Done")
    shown = tab.until(lambda shown: shown["state"]["opened"][0])
    assert shown["state"]["table"] == [["4H", "5H", "6H"]]


def test_the_expert_thinks_in_a_worker(tab):
    table = [[rank + suit for rank in "3456789T"] for suit in "CDHSCDH"]
    hands = [["KS"], [rank + suit for rank in "A2JQ" for suit in "CDHS"] + ["JK", "5S", "KC"]]
    players = [{"name": "A"}, {"name": "B", "kind": "computer", "level": "expert"}]
    position = {"table": table, "hands": hands, "opened": [True, True]}
    start(tab, "vatikan", players=players, position=position)
    read_out(tab, "Draw")
    tab.until(lambda shown: len(shown["state"]["hands"][1]) < 5)
    assert tab.page.evaluate("answered") > 0
    assert tab.page.evaluate("made.Worker.length") == 1
    assert len(events_in(tab.log(), "play")) == 1


def test_a_worker_that_cannot_start_hands_the_work_back(tab):
    tab.page.context.route("**/worker.js", lambda route: route.abort())
    tab.page.evaluate(f"""async () => {{
      window.question = (await ({MODULE})("offloading.js?again")).ask(new Uint8Array(1));
    }}""")
    wait_for(tab, "question.done")
    assert tab.page.evaluate("question.answer.length") == 0
    tab.errors[:] = [error for error in tab.errors if "ERR_FAILED" not in error]


def test_the_lemmings_are_steered_by_a_drag_and_by_tilt_either_way_up(tab):
    start(tab, "lemmings", flock=5, lava_cm_s=10, lava_gain_cm_s=0)
    x, y = centre(board(tab))
    tab.fingers("Start", (x, y))
    tab.fingers("Move", (x - 150, y))
    tab.until(lambda shown: shown["state"]["aim"] == [-100, 0])
    tab.fingers("End")
    wait_for(tab, "window.permissions === 1")
    devtools = tab.page.context.new_cdp_session(tab.page)

    def hold(beta, gamma, aim):
        angles = {"alpha": 0, "beta": beta, "gamma": gamma}
        devtools.send("DeviceOrientation.setDeviceOrientationOverride", angles)
        since = tab.until(lambda shown: shown["state"]["aim"] == aim)["tick"]
        tab.until(lambda shown: shown["tick"] > since + 20)

    hold(0, 0, [0, 0])
    hold(0, 40, [100, 0])
    tab.page.evaluate("Object.defineProperty(window, 'orientation', { value: 90 })")
    hold(0, 40, [0, 0])
    hold(0, 80, [0, 100])
    log = tab.log()
    assert {(-100, 0), (100, 0), (0, 100)} <= {
        (one["x"], one["y"]) for one in events_in(log, "tilt")
    }
    assert verified(log)["state"]["aim"] == [0, 100]


def test_an_insecure_page_has_no_sensor(tab, site_url):
    address = tab.page.evaluate("document.querySelector('script[type=module]').src")
    page = tab.page.context.new_page()
    for host, possible in (("127.0.0.1", True), (INSECURE_HOST, False)):
        page.goto(address.replace("127.0.0.1", host))
        assert page.evaluate("import('./tilt.js').then((tilt) => tilt.isPossible())") == possible
    page.close()


def test_a_lost_gl_context_comes_back_and_with_none_the_player_is_told(tab):
    lose = """() => document.querySelector(".scene-space canvas").getContext("webgl2")
      .getExtension("WEBGL_lose_context").loseContext()"""
    alive = """document.querySelector(".scene-space canvas")?.getContext("webgl2")
      .isContextLost() === false"""
    tab.go(replay_address((REPLAYS / "lemmings/stream-not-tapped.jsonl").read_bytes(), at=5))
    tab.until(lambda shown: shown["at"] == 5)
    wait_for(tab, alive)
    tab.page.evaluate(lose)
    wait_for(tab, alive)
    assert colours_in(board(tab).screenshot()) > 100
    tab.page.evaluate("""() => {
      window.real = HTMLCanvasElement.prototype.getContext;
      window.lost = document.querySelector(".scene-space canvas").getContext("webgl2");
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? real.call(this, kind, ...rest) : null;
      };
      lost.getExtension("WEBGL_lose_context").loseContext();
    }""")
    assert "no WebGL" in board(tab).get_by_role("alert").inner_text()
    tab.page.evaluate("() => { HTMLCanvasElement.prototype.getContext = real }")


def press(tab, name):
    tab.button(name).wait_for()
    while tab.button(name).count():
        tab.button(name).evaluate_all("buttons => buttons.forEach(button => button.click())")
        frames(tab, 2)


def saved(tab, command):
    press(tab, command)
    with tab.page.expect_download() as download:
        press(tab, "Save")
    return Path(download.value.path()).read_bytes()


def open_share(tab, replay, at):
    tab.go(replay_address(replay.read_bytes(), at))
    tab.until(lambda shown: shown["at"] == at)
    press(tab, "Share")


def test_a_picture_is_the_one_that_the_window_exports(tab, tmp_path):
    replay, out = REPLAYS / "set/puzzle-won.jsonl", tmp_path / "window.png"
    open_share(tab, replay, 150)
    ours = pixels_of(saved(tab, "Save a picture"))
    done = ticktape_process("export", replay, "--at", 150, "--size", "2048x1536", "--out", out)
    assert done.status == 0, done.err
    differs = abs(ours - pixels_of(out.read_bytes())).max(axis=2) > 40
    assert differs.mean() < 0.015  # The fonts are not the same.


def test_a_clip_can_be_cancelled_and_another_shows_the_game_moving(tab):
    av = pytest.importorskip("av")
    replay = REPLAYS / "pacman/ghosts-queue-in-a-dead-end.jsonl"
    open_share(tab, replay, 100)
    press(tab, "Save a clip")
    press(tab, "Cancel")
    with av.open(io.BytesIO(saved(tab, "Save a clip"))) as video:
        pictures = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in video.decode()]
    (began_s, first), (ended_s, last) = pictures[0], pictures[-1]
    assert first.shape == (768, 1024, 3)
    assert ended_s - began_s > 1
    assert (abs(first.astype(int) - last) > 100).sum() > 500
