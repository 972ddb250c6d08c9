"""Joins the app to what the browser has. `boot.js` makes a `RunningApp`, and keeps it."""

import time
from pathlib import Path
from typing import Any

import js
import pyodide
from pyodide.ffi.wrappers import set_interval

from ticktape.scores.transport import tidy_address
from ticktape_ui.pages.fetching import FetchingPage
from ticktape_ui.platform import Platform
from ticktape_web.browser.background import BrowserBackground
from ticktape_web.browser.embedding import log_on, shown_on
from ticktape_web.browser.sharing import browser_sharing
from ticktape_web.browser.shell import Shell
from ticktape_web.browser.speaker import WebSpeaker
from ticktape_web.browser.tilt import open_tilt
from ticktape_web.browser.transport import FetchTransport
from ticktape_web.browser.web_socket import BrowserSocket

_WATCH_EVERY_MS = 500
_INSECURE = (
    "This page came by plain HTTP, so it cannot be installed for use offline, and tilt is off. "
    "All else works."
)
_FULL = "The browser's storage is full, so games are not being saved."
_REFUSED = "The browser refuses to store anything, so games are not being saved."
_ADVICE = "To keep them, save your replays as a zip before you close this tab."
_UPDATED = "A new version is ready. It starts when you next open Ticktape."


class RunningApp:
    def __init__(self, home: str, server: str, storage: Any) -> None:
        """`server` is the site's own score server, if it has one."""
        self._server, self._storage, self._trouble = server and tidy_address(server), storage, ""
        self._has_update, self._watched_s = False, time.monotonic()
        platform = Platform(
            toolkit=f"Pyodide {pyodide.__version__}",
            home=Path(home),
            background=BrowserBackground(),
            transport=FetchTransport(js.location.href),
            open_socket=BrowserSocket,
            quit=None,
            remark="" if js.isSecureContext else _INSECURE,
            cache_bytes=4 << 20,  # Each visit loads all that is stored.
            speaker=WebSpeaker(),
            sensor=open_tilt(),
            sharing=browser_sharing(),
        )
        self._shell = Shell(platform, self._open_score)
        self._greet(platform.home / "visited")
        set_interval(self._watch, _WATCH_EVERY_MS)

    def shown(self) -> str:
        return shown_on(self._shell.app.page)

    def log(self) -> str | None:
        return log_on(self._shell.app.page)

    def announce_update(self) -> None:
        self._has_update = True

    def _greet(self, marker: Path) -> None:
        if marker.exists():
            return
        marker.touch()
        app = self._shell.app
        if self._server and not app.preferences.server:
            app.store.change(server=self._server)
        if app.platform.remark:
            app.warn(app.platform.remark)

    def _open_score(self, score_id: str) -> None:
        app = self._shell.app
        if self._server or app.scores.address:
            app.open(FetchingPage(app, score_id, self._server))
        else:
            app.tell("This replay cannot be opened", "Set its score server in Options first.")

    def _watch(self) -> None:
        app, trouble = self._shell.app, self._storage.trouble
        watched_s, self._watched_s = self._watched_s, time.monotonic()
        if js.document.hidden:  # It gets no frames, and a room goes on.
            app.keep_up(self._watched_s - watched_s)
        if trouble and not self._trouble:
            app.warn(f"{_FULL if trouble == 'QuotaExceededError' else _REFUSED} {_ADVICE}")
        self._trouble = trouble
        if self._has_update and len(app.pages) == 1 and app.toast is None:
            self._has_update = False
            app.say(_UPDATED)
