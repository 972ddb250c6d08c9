"""Games are kept in the browser as they go."""

import gzip
import json
from itertools import count

import pytest

from tests.support.browser import Tab, new_profile
from ticktape.replay.log import Log

STORED = """async () => {
  const done = asked => new Promise(resolve => { asked.onsuccess = () => resolve(asked.result) });
  const database = await done(indexedDB.open("ticktape/data"));
  const files = await done(database.transaction("files").objectStore("files").getAll());
  database.close();
  const games = files.filter(file => file.name.includes("/replays/SET 2"));
  return games.map(file => [file.name, [...file.data]]);
}"""
SEEDS = count(100)


@pytest.fixture(scope="module")
def profile(browser):
    return new_profile(browser, (640, 480), reduced_motion="reduce")


@pytest.fixture(scope="module")
def tab(profile, site_url):
    return Tab(profile, site_url)


def start_set(tab):
    seed = next(SEEDS)
    tab.go(f"play=set&seed={seed}")
    tab.page.wait_for_function("() => document.querySelector('h1')?.textContent.includes('SET')")
    tab.button("Start").click()
    tab.until(lambda shown: shown["game"] == "set" and shown["tick"] > 0)
    tab.page.keyboard.press("ArrowUp")  # A game with no move is not kept.
    return seed


def press(tab, key):
    """A key that SET has no use for, which marks the log."""
    tab.page.keyboard.press(key)
    tab.until(lambda _: f"raw:{key}" in tab.log())


def stored_marks(tab, seed):
    """For each stored game with that seed, the keys that mark it."""
    marks = []
    for name, data in tab.page.evaluate(STORED):
        text = gzip.decompress(bytes(data)) if name.endswith(".gz") else bytes(data)
        if text and Log.parse(text).header.seed == seed:
            lines = [json.loads(line) for line in text.splitlines()]
            keys = [line["key"] for line in lines if line.get("event") == "key_down"]
            marks.append("".join(key[4:] for key in keys if len(key) == len("raw:k")))
    return sorted(marks)


def until_stored(tab, seed, marks):
    for _ in range(600):
        if stored_marks(tab, seed) == marks:
            return
        tab.page.wait_for_timeout(100)
    assert stored_marks(tab, seed) == marks


def resume(tab):
    tab.page.get_by_role("button", name="Continue SET").click()
    stopped = tab.until(lambda shown: shown["game"] == "set")
    tab.until(lambda shown: shown["tick"] > stopped["tick"])


def test_a_game_goes_on_after_a_reload(tab):
    seed = start_set(tab)
    press(tab, "k")
    until_stored(tab, seed, ["k"])
    cards = tab.show()["state"]["cards"]
    tab.reload()
    resume(tab)
    assert tab.show()["state"]["cards"] == cards
    press(tab, "l")
    until_stored(tab, seed, ["kl"])
    assert tab.errors == []


def test_two_tabs_that_play_on_in_one_game_both_keep_theirs(tab, profile, site_url):
    seed = start_set(tab)
    press(tab, "k")
    until_stored(tab, seed, ["k"])
    other = Tab(profile, site_url)
    resume(other)
    press(other, "l")
    press(tab, "o")
    until_stored(tab, seed, ["kl", "ko"])
    other.page.close()
    press(tab, "p")
    until_stored(tab, seed, ["kl", "kop"])


def test_full_storage_gives_a_warning_and_catches_up_later(tab):
    seed = start_set(tab)
    tab.page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
    }""")
    press(tab, "k")
    tab.page.get_by_text("storage is full").first.wait_for(state="attached")
    press(tab, "l")
    assert "kl" not in stored_marks(tab, seed)
    tab.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    until_stored(tab, seed, ["kl"])
