"""Every default key on German and French keyboards, in a real window."""

import pytest

from tests.conftest import DEPTH
from tests.support.real_window import ObservedWindow
from ticktape import KeyDown, installed_games
from ticktape.replay.log import Log
from ticktape_ui.boards.vatikan import VatikanPresenter

# X11's key codes, by what a US keyboard has there.
ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm,./"}
KEY_CODES = {key: code for first, row in ROWS.items() for code, key in enumerate(row, first)}
LESS_KEY = 94  # "<", and ">" with Shift. A US keyboard lacks it.
X11_NAMES = {"enter": "Return", "backspace": "BackSpace", "space": "space"}
CARD_LETTERS = {"fr": "AQWZSXEDCRFV", "de": "QAYWSXEDCRFV"}
OPTIONS = {
    "pacman": ["--set=mode=still", "--set=ghosts=0"],
    "set": [],
    "vatikan": [],
    "lemmings": ["--set=flock=10", "--set=lava_cm_s=10"],
}
NAMES = list(OPTIONS) if DEPTH > 1 else ["set", "pacman"]  # Their keys go by position.


@pytest.fixture(scope="module", params=CARD_LETTERS)
def layout(request):
    return request.param


@pytest.fixture(scope="module")
def window(layout, tmp_path_factory):
    with ObservedWindow(tmp_path_factory.mktemp(layout), SDL_AUDIODRIVER="dummy") as observed:
        observed.use_layout(layout)
        yield observed


def key_to_press(key, name):
    if key.by_position and name in KEY_CODES:
        return KEY_CODES[name]
    return name if len(name) == 1 else X11_NAMES.get(name, name.capitalize())


def pressed(log):
    return [event.key for event in Log.load(log).events() if isinstance(event, KeyDown)]


@pytest.mark.parametrize("name", NAMES)
def test_each_key_of_a_game_does_what_its_label_says(window, name, layout, tmp_path):
    log = tmp_path / "game.jsonl"
    command = "play", name, "--seed", 1, "--record", log, *OPTIONS[name]
    window.start(*command, touch_pad=True, quality_3d="low")
    window.key("Return")
    window.box_of("Pause")
    keys = [(key, bound) for key in installed_games()[name].keys for bound in key.bindings]
    presses = [key_to_press(*pair) for pair in keys]
    expected = [key.action for key, _ in keys]
    if name == "set":
        window.until(lambda: window.says("V"))
        letters = [text for text in window.look()["texts"] if len(text) == 1 and text.isalpha()]
        assert "".join(letters) == CARD_LETTERS[layout]
        presses, expected = [*presses, "slash"], [*expected, "hint"]
    window.key(*presses)
    window.look()
    assert window.leave() == ""
    assert [key for key in pressed(log) if "shift" not in key] == expected


@pytest.mark.parametrize("layout", ["fr", "de"][:DEPTH], indirect=True)
def test_each_key_of_the_viewer_can_be_typed(window):
    window.start("watch", VatikanPresenter.demo, "--at", 0)

    def after(*keys):
        window.key(*keys)
        return window.look()["playback"]

    end = after("End")["target"]
    for pairs in (
        (("m", "n"), ("bracketleft", "bracketright")),
        (("j", "l"), ("comma", "period")),
        (("Prior", "Next"), (LESS_KEY, f"shift+{LESS_KEY}")),
    ):
        plain, by_signs = (after("Home", on, on, on, back)["target"] for back, on in pairs)
        assert 0 < plain == by_signs < end, pairs
    now = after("Home", "Right", "Right", "Left", "Up", "Up", "Down", "k")
    assert (now["target"] > 0, now["speed"], now["skip_idle"]) == (True, 2, True)
    assert after("k", "End", "b")["playing"]
    assert not after("b", "space", "space")["playing"]
    for key, words in (("i", "INVARIANTS"), ("v", "All seats"), ("question", "Previous moment")):
        window.key(key)
        assert window.says(words) == (key != "v")
    window.key("Escape", "g")
    assert window.says("Go to")
    window.xdotool("type", "12")
    window.key("Return")
    assert window.look()["playback"]["target"] == 12
    window.key("p")
    assert window.says("Branched")
