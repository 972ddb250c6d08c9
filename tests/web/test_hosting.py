"""The app from a static host, offline, through an update, and from `serve --app`."""

import re

from tests.server.games import game
from tests.server.servers import as_a_command
from tests.support.browser import INSECURE_HOST, Tab, built_site, new_profile, serving
from ticktape_web.site.folder import write_site

SMALL = 640, 480
BUILD = "document.querySelector('script').getAttribute('src').split('/')[0]"
NEXT_BUILD = "app-0123456789ab"


def next_build(site):
    """The same app under another name, as if a file had changed."""
    old = re.search(r"app-[0-9a-f]{12}", site["index.html"].decode())[0]
    renamed = {path.replace(old, NEXT_BUILD): data for path, data in site.items()}
    tops = (path for path in site if "/" not in path)
    return renamed | {path: site[path].replace(old.encode(), NEXT_BUILD.encode()) for path in tops}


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
        write_site(next_build(site), folder)
        tab.page.evaluate("""async () => {
          const registration = await navigator.serviceWorker.ready;
          const pause = () => new Promise(resolve => setTimeout(resolve, 300));
          while (!registration.waiting) await registration.update().then(pause);
        }""")
        assert not [path for path, _ in host.sent if "runtime-" in path]
        tick = tab.show()["tick"]
        tab.until(lambda shown: shown["tick"] > tick)
        assert tab.page.evaluate(BUILD) != NEXT_BUILD

    tab.page.close()
    tab = Tab(profile, f"{url}#play=pacman&seed=2")
    if tab.page.evaluate(BUILD) != NEXT_BUILD:  # The browser may still have counted the old tab.
        tab.page.goto("about:blank")
        tab = Tab(profile, f"{url}#play=pacman&seed=2")
    assert tab.page.evaluate(BUILD) == NEXT_BUILD
    play(tab, "pacman")
    assert len(tab.page.evaluate("caches.keys()")) == 1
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


def test_a_file_that_does_not_come_is_named(browser, tmp_path):
    write_site({p: data for p, data in built_site().items() if "library" not in p}, tmp_path)
    with serving(tmp_path) as host:
        page = new_profile(browser).new_page()
        page.goto(host.url)
        page.get_by_role("button", name="Try again").wait_for()
        assert "library.bin: 404" in page.get_by_role("alert").inner_text()
