"""The app from a static host, offline, through an update, and from `serve --app`."""

import os
import re
import time

import pytest

from tests.server.games import game
from tests.server.servers import as_a_command
from tests.support.browser import INSECURE_HOST, Tab, built_site, new_profile, serving
from ticktape_web.site.folder import write_site

SMALL = 640, 480
BUILD = "document.querySelector('script[src]').getAttribute('src').split('/')[0]"
NEXT_BUILD = "app-0123456789ab"
NO_PYTHON = """
import { installForOffline, takeUpdate } from "./updates.js";
await takeUpdate();
installForOffline(() => {});
document.body.dataset.ready = "true";
"""


def next_build(site):
    """The same app under another name, as if a file had changed."""
    old = re.search(r"app-[0-9a-f]{12}", site["index.html"].decode())[0]
    renamed = {path.replace(old, NEXT_BUILD): data for path, data in site.items()}
    tops = (path for path in site if "/" not in path)
    return renamed | {path: site[path].replace(old.encode(), NEXT_BUILD.encode()) for path in tops}


def with_boot(site, script):
    return site | {path: script.encode() for path in site if path.endswith("/boot.js")}


def publish(site, folder, page):
    """Put a build on the host, and wait until the page's browser has stored it."""
    page.evaluate("window.oldWorker = navigator.serviceWorker.controller")
    write_site(site, folder)
    later = time.time() + 2  # The host tells a change by whole seconds.
    os.utime(folder / "service-worker.js", (later, later))
    page.evaluate("navigator.serviceWorker.ready.then((r) => void r.update().catch(() => {}))")
    page.wait_for_function("""() => {
      const worker = navigator.serviceWorker.controller;
      return worker !== window.oldWorker && worker.state === "activated";
    }""")


def play(tab, game):
    tab.button("Start").click()
    return tab.until(lambda shown: shown["game"] == game and shown["tick"] > 0)


def test_it_works_offline_and_takes_an_update_only_when_it_starts(site, browser, tmp_path):
    folder, profile = (
        tmp_path / "deep" / "down",
        new_profile(browser, SMALL, service_workers="allow"),
    )
    write_site(site, folder)
    asked = []
    profile.on("request", lambda request: asked.append(request.url))
    with serving(tmp_path) as host:
        url = f"{host.url}deep/down/"
        tab = Tab(profile, f"{url}#play=set&seed=1")
        play(tab, "set")
        tab.page.wait_for_function("() => navigator.serviceWorker.controller")
        assert all(address.startswith((url, "blob:", "data:")) for address in asked)
        assert profile.new_cdp_session(tab.page).send("Page.getAppManifest")["errors"] == []

        host.sent.clear()
        publish(next_build(site), folder, tab.page)
        assert not [path for path, _ in host.sent if "runtime-" in path]
        tick = tab.show()["tick"]
        tab.until(lambda shown: shown["tick"] > tick)
        assert tab.page.evaluate(BUILD) != NEXT_BUILD

    tab.reload()
    assert tab.page.evaluate(BUILD) == NEXT_BUILD
    tab.go("play=pacman&seed=2")
    play(tab, "pacman")
    assert len(tab.page.evaluate("caches.keys()")) == 1
    profile.close()


def test_an_update_waits_until_no_other_tab_is_open(site, browser, tmp_path):
    profile, site = new_profile(browser, service_workers="allow"), with_boot(site, NO_PYTHON)
    write_site(site, tmp_path)
    with serving(tmp_path) as host:
        first = Tab(profile, host.url)
        first.page.wait_for_function("() => navigator.serviceWorker.controller")
        old = first.page.evaluate(BUILD)
        publish(next_build(site), tmp_path, first.page)

    second = Tab(profile, f"{host.url}index.html")
    assert second.page.evaluate(BUILD) == old
    second.reload()
    assert second.page.evaluate(BUILD) == old

    first.page.close()
    second.page.close()
    for _ in range(20):  # For a moment the browser still counts a closed tab.
        last = Tab(profile, host.url)
        if (build := last.page.evaluate(BUILD)) != old:
            break
        last.page.close()
        time.sleep(0.2)
    assert build == NEXT_BUILD
    profile.close()


def test_a_tablet_on_the_home_network_plays_with_no_storage_and_opens_a_score(browser):
    """A true first visit, which compiles all that it imports."""
    built_site()
    profile = new_profile(browser, SMALL)
    profile.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    with as_a_command("--app") as server:
        assert f"{server.url}/app/" in server.process.stderr.readline()
        score = server.post(game(seed=5)).json()
        url = f"{server.url.replace('127.0.0.1', INSECURE_HOST)}/app/"
        tab = Tab(profile, f"{url}#score={score['id']}")
        assert tab.page.evaluate("isSecureContext") is False
        tab.until(lambda shown: shown["game"] == "set")
        assert '"seed":5' in tab.log()

        tab.go("score=0000")
        tab.page.get_by_text("there is no score").first.wait_for()
        tab.go("play=pacman")
        play(tab, "pacman")
    profile.close()


def failure_of(site, browser, folder):
    write_site(site, folder)
    with serving(folder) as host, new_profile(browser) as profile:
        page = profile.new_page()
        page.goto(host.url)
        page.get_by_role("button", name="Try again").wait_for()
        page.wait_for_load_state("networkidle")  # The downloads go on, and must not hide it.
        assert page.get_by_role("button", name="Try again").is_visible()
        return page.get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("missing", "named"),
    [
        ("library.bin", "library.bin: 404"),
        ("build.json", "build.json: 404"),
        ("boot.js", "boot.js, or a file that it needs, did not come"),
        ("storage.js", "boot.js, or a file that it needs, did not come"),
        ("scenes.css", "scenes.css, or a file that it needs, did not come"),
    ],
)
def test_a_file_that_does_not_come_is_named(browser, tmp_path, missing, named):
    site = {path: data for path, data in built_site().items() if not path.endswith(missing)}
    assert named in failure_of(site, browser, tmp_path)


def test_a_script_that_the_browser_cannot_read_is_reported(browser, tmp_path):
    assert "SyntaxError" in failure_of(with_boot(built_site(), "let let;"), browser, tmp_path)


def test_an_error_in_a_script_that_the_browser_adds_stops_nothing(browser, site_url):
    with new_profile(browser, SMALL) as profile:
        profile.add_init_script("addEventListener('DOMContentLoaded', () => { throw Error('x') })")
        assert Tab(profile, site_url).errors == ["x"]
