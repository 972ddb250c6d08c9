"""The boards as a web page. It has no script, and all text reaches it through `_tag`."""

import base64
import hashlib
from datetime import date, timedelta
from html import escape
from importlib import resources
from string import Template
from typing import Any
from urllib.parse import urlencode

from ticktape.replay.format import clock_text
from ticktape.replay.link_text import Linked
from ticktape.replay.links import MAX_LINK_LENGTH
from ticktape.scores.names import LONGEST_NAME
from ticktape.scores.protocol import BoardQuery, Page, Placing
from ticktape.scores.ranking import modes_of, ranked_modes
from ticktape_server.boards import game_named, ranked_games

_FILES = resources.files(__name__)
_FRAME = Template((_FILES / "frame.html").read_text(encoding="utf-8"))
_STYLE = (_FILES / "style.css").read_text(encoding="utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()

HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; "
    "img-src data:; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _Html(str):
    """Text that is markup already."""


def of_board(page: Page, query: BoardQuery, today: date, *, serves_app: bool = False) -> str:
    game = game_named(page.game, page.rules)
    mode = next(mode for mode in modes_of(game) if mode.name == page.mode)
    here: dict[str, Any] = {"game": page.game, "mode": page.mode, "rules": query.rules}
    here |= {"day": query.day and page.day, "name": query.name}
    modes = [
        _tab(other.title, other == mode, here | {"mode": other.name, "day": None})
        for other in ranked_modes(game)
    ]
    body = _tag(
        "section",
        _tag("div", _tag("nav", *modes, aria_label="Modes"), _name_form(here), class_="tools"),
        _tag("div", _tag("p", mode.about), *_days(page, here, today), class_="tools about"),
        *_rules(page, here),
        _table(page, here, "app/#score=" if serves_app else "?score=")
        if page.scores
        else _tag("p", _why_empty(page, query), class_="empty"),
        *_paging(page, here, query.limit),
    )
    return _framed(f"{game.title}: {mode.title}", body, page.game, query.name)


def of_replay(score_id: str, packed: bytes) -> str:
    """How to watch a score's replay where the server has no app to show it in."""
    link = Linked(packed).link() if len(packed) < MAX_LINK_LENGTH * 3 // 4 - 100 else None
    ways = (
        "it into Import, under Replays in the app, or give it to ",
        _tag("code", "ticktape watch"),
    )
    if link:
        about = _tag("p", "This link holds the whole game. Copy it, and paste ", *ways, ".")
        parts = [about, _tag("code", link, class_="link", tabindex=0)]
    else:
        parts = [
            _tag("p", "This game is too long for a link. Save its file, and take ", *ways, ".")
        ]
    file = _tag("p", _tag("a", "Save the file", href=f"v1/replays/{score_id}", class_="replay"))
    return _framed("Watch a game", _tag("section", *parts, file), "", None)


def of_trouble(reason: str) -> str:
    sentence = _tag("p", f"{reason[:1].upper()}{reason[1:]}", class_="empty")
    return _framed("Nothing to show", _tag("section", sentence), "", None)


def _framed(title: str, body: _Html, shown: str, name: str | None) -> str:
    games = [
        _tab(game.title, game.name == shown, {"game": game.name, "name": name})
        for game in ranked_games()
    ]
    tabs = _tag("nav", *games, aria_label="Games", class_="games")
    return _FRAME.substitute(title=escape(title), style=_STYLE, games=tabs, body=body)


def _tag(tag: str, /, *content: str, **attributes: object) -> _Html:
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    inside = "".join(part if isinstance(part, _Html) else escape(part) for part in content)
    return _Html(f"<{tag}{written}>" + ("" if tag == "input" else f"{inside}</{tag}>"))


def _link(text: str, place: dict[str, Any], **attributes: object) -> _Html:
    given = {name: value for name, value in place.items() if value}
    return _tag("a", text, href=f"?{urlencode(given)}", **attributes)


def _tab(text: str, is_current: bool, place: dict[str, Any]) -> _Html:
    return _link(text, place, aria_current="page" if is_current else None)


def _name_form(here: dict[str, Any]) -> _Html:
    kept = [
        _tag("input", type="hidden", name=name, value=value)
        for name, value in here.items()
        if value and name != "name"
    ]
    field = _tag(
        "input",
        type="search",
        name="name",
        value=here["name"],
        placeholder="Player's name",
        aria_label="Player's name",
        maxlength=2 * LONGEST_NAME,  # A browser counts an emoji as two.
        dir="auto",
    )
    everyone = [_link("Everyone", here | {"name": None})] if here["name"] else []
    return _tag("form", *everyone, *kept, field, _tag("button", "Find"))


def _days(page: Page, here: dict[str, Any], today: date) -> list[_Html]:
    if page.day is None:
        return []
    day, step = date.fromisoformat(page.day), timedelta(days=1)
    earlier = [_link("‹ Earlier", here | {"day": day - step})] if day > date.min else []
    later = [_link("Later ›", here | {"day": day + step})] if day < today else []
    shown = _tag("strong", f"Today, {day}" if day == today else page.day)
    return [_tag("nav", *earlier, shown, *later, aria_label="Days")]


def _rules(page: Page, here: dict[str, Any]) -> list[_Html]:
    game, tabs = game_named(page.game), []
    while True:
        if any(mode.name == page.mode for mode in modes_of(game)):
            there = here | {"rules": game.rules}
            tabs.append(_tab(f"Rules {game.rules}", game.rules == page.rules, there))
        if game.previous is None:
            return [_tag("nav", *tabs, aria_label="Rules", class_="tools")] if tabs[1:] else []
        game = game.previous


def _why_empty(page: Page, query: BoardQuery) -> str:
    if page.total:
        return "The board ends before this page."
    return "Nobody of that name is on this board." if query.name else "No scores yet. Be the first."


def _table(page: Page, here: dict[str, Any], viewer: str) -> _Html:
    titles = ("Rank", "Player", "Score", "Time", "Posted", "Replay")
    head = _tag("tr", *(_tag("th", title, scope="col") for title in titles))
    rows = (_row(placing, here, viewer) for placing in page.scores)
    return _tag("table", _tag("thead", head), _tag("tbody", *rows))


def _row(placing: Placing, here: dict[str, Any], viewer: str) -> _Html:
    if placing.withheld:
        replay = _tag("small", "Tomorrow", title="Withheld until midnight UTC")
    else:
        watch = _tag("a", "Watch", href=f"{viewer}{placing.id}", class_="replay")
        replay = _tag("span", watch, " ", _tag("a", "File", href=f"v1/replays/{placing.id}"))
    late = [_tag("small", " late", title="Sent after the day had ended")] if placing.late else []
    tick = [_tag("small", " ✓", title="Sent by the name's owner")] if placing.claimed else []
    cells = (
        [_tag("span", f"{placing.rank:,}", class_="medal" if placing.rank <= 3 else None)],
        [_link(_tag("bdi", placing.name), here | {"name": placing.name}), *tick, *late],
        [f"{placing.score:,}"],
        [clock_text(placing.seconds, 1)],
        [placing.posted.partition("T")[0]],
        [replay],
    )
    return _tag("tr", *(_tag("td", *cell) for cell in cells))


def _paging(page: Page, here: dict[str, Any], size: int) -> list[_Html]:
    if not page.scores:
        return []
    last = page.offset + len(page.scores)
    links = []
    if page.offset:
        links.append(_link("‹ Previous", here | {"offset": max(page.offset - size, 0)}))
    if last < page.total:
        links.append(_link("Next ›", here | {"offset": last}))
    span = _tag("p", f"{page.offset + 1:,}–{last:,} of {page.total:,}")
    return [_tag("div", span, _tag("nav", *links, aria_label="Pages"), class_="tools about")]
