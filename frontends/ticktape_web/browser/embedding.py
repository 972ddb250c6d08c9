"""What `window.ticktape` tells a page that embeds the app."""

import json

from ticktape.replay.checks import describe
from ticktape.replay.writer import encode
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.viewer import ViewerPage


def shown_on(page: Page) -> str:
    """As `ticktape show --json` prints it, or null where there is no game."""
    if isinstance(page, MatchPage | ViewerPage):
        source = page.match if isinstance(page, MatchPage) else page.playback
        return json.dumps(describe(page.game, source.state, source.position))
    return "null"


def log_on(page: Page) -> str | None:
    if isinstance(page, MatchPage):
        return page.match.log_bytes().decode()
    if isinstance(page, ViewerPage):
        log = page.playback.timeline.log
        return encode(log.header, log.entries).decode()
    return None
