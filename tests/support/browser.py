"""Serves the site on loopback, and drives it in Chromium."""

import json
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from tests.support.programs import lacking, require
from ticktape.engine import DataError
from ticktape_web.site.build import site_files

INSECURE_HOST = "tablet.test"
"""Loopback counts as secure. This name for it stands for an address on a home network."""
PATIENCE_MS = 120_000
TABLET, PHONE = (1024, 768), (390, 844)

_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    # The address bar's pages cost a second for each profile. This replaces Playwright's own list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,MediaRouter,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,OptimizationHints,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,AimEnabled,LensOverlay",
    "--enable-unsafe-swiftshader",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
)
_NO_OPTIMISER = "--js-flags=--liftoff-only --wasm-lazy-validation"
FEW_FRAMES = """{
  const request = requestAnimationFrame;
  window.requestAnimationFrame = callback => setTimeout(request, 70, callback);
}"""
"""A dozen a second, at which a game still keeps time."""


@cache
def built_site():
    try:
        return site_files(lambda _: None)
    except DataError as error:
        lacking(f"this test needs a download: {error}")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, outputfile):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        outputfile.write(data)


@contextmanager
def serving(folder):
    """A plain static host. It has the `url`, and lists what it has `sent` as (path, bytes)."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder)))
    server.sent, server.url = [], f"http://127.0.0.1:{server.server_port}/"
    server.handle_error = lambda *_: None  # A tab may be closed in mid-download.
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def chromium(optimising=False):
    """Optimising Python's WebAssembly takes seconds in each tab, which only long work wins back."""
    program, flags = require("chromium"), _FLAGS if optimising else (*_FLAGS, _NO_OPTIMISER)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


def new_profile(browser, size=TABLET, density=1, every_frame=False, **options):
    """Tabs of one profile share their storage. It has no service worker unless asked to."""
    profile = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=density,
        **{"has_touch": True, "service_workers": "block", **options},
    )
    profile.set_default_timeout(PATIENCE_MS)
    if not every_frame:
        profile.add_init_script(FEW_FRAMES)
    return profile


class Tab:
    """The app in a tab. `page` is Playwright's, and `errors` is what the console complained of."""

    def __init__(self, profile, url):
        self.page, self.errors = profile.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.goto(url)
        self.wait_for_start()
        self._devtools = profile.new_cdp_session(self.page)

    def wait_for_start(self):
        ended = "body[data-ready], #loading [role=alert]:not([hidden])"
        self.page.wait_for_selector(ended, state="attached")
        assert self.page.get_attribute("body", "data-ready"), self.errors

    def reload(self):
        self.page.reload()
        self.wait_for_start()

    def go(self, fragment):
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def show(self):
        return self.page.evaluate("window.ticktape.show()")

    def log(self):
        return self.page.evaluate("window.ticktape.log()")

    def until(self, condition):
        """Wait until `condition(shown)` holds for the game on screen, and return that."""
        for _ in range(PATIENCE_MS // 100):
            if (shown := self.show()) is not None and condition(shown):
                return shown
            self.page.wait_for_timeout(100)
        raise AssertionError(f"it never came: {json.dumps(shown)[:500]} {self.errors}")

    def fingers(self, phase, *points):
        """A touch event: "Start", "Move", "End" or "Cancel", with the fingers then down."""
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": touches}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def swipe(self, start, end, steps=5):
        self.fingers("Start", start)
        for step in range(1, steps + 1):
            point = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            self.fingers("Move", point)
        self.fingers("End")
