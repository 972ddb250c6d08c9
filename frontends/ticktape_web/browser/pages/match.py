"""A match: the board under its status line, with a lesson's words, the pause menu or the result."""

from collections.abc import Sequence

from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.result import Result
from ticktape_web.browser.pages.markup import Node, ShownBoard, element
from ticktape_web.browser.pages.renderer import Renderer, commands
from ticktape_web.browser.pages.words import button, note


def play(page: GamePage, render: Renderer) -> Node:
    if page.phase is Phase.PAUSED:
        return _match(page, render, over=_pause_panel(page))
    if page.phase is Phase.RESULT and page.result:
        return _match(page, render, below=_result_panel(page, page.result))
    return _match(page, render)


def lesson(page: LessonPage, render: Renderer) -> Node:
    heading, words = element("h2.heading", text=page.heading), element("p", text=page.words)
    narration = element("div.narration", heading, words, aria_live="polite", aria_atomic="true")
    strip = element("div.lesson.panel", narration, commands(page.commands()))
    return _match(page, render, below=strip)


def status_line(page: BoardPage) -> Node:
    return _pairs("dl.status", page.status())


def _pairs(selector: str, pairs: Sequence[tuple[str, str]]) -> Node:
    figures = (
        element("div", element("dt", text=label), element("dd", text=value))
        for label, value in pairs
    )
    return element(selector, *figures)


def _match(
    page: MatchPage, render: Renderer, over: Node | None = None, below: Node | None = None
) -> Node:
    shown = ShownBoard(page.board_in_sight, page.touch)
    typing = page.typing_in_sight()
    title, company = element("h1", text=page.title), page.company()
    count, offers = page.count, page.offers()
    return element(
        "main.match",
        element("header.bar", button(page.corner()), title, status_line(page)),
        element("p.company", text=company.text, data_tone=company.tone) if company.text else None,
        element(
            "div.stage",
            element("div.drawing", drawing=shown),
            element("p.count", text=count) if count else None,
            element("div.offers", *map(button, offers)) if offers else None,
            over,
        ),
        element("p.unseen", text=page.message().text, aria_live="polite"),
        element("div.typing", *render(typing)) if typing else None,
        below,
    )


def _pause_panel(page: GamePage) -> Node:
    """In the middle, or else aside, to leave the board in sight."""
    return element(
        "section.pause.panel.scrolls",
        element("h2", text=page.heading),
        commands(page.commands()),
        aria_label=page.heading,
        tabindex=-1,
        data_scope=True,
        data_aside=not page.board_hidden,
    )


def _result_panel(page: GamePage, result: Result) -> Node:
    points, unit = result.points
    top = element(
        "div.outcome",
        element("h2", text=result.headline),
        note(result.comparison),
        element("p.points", element("strong", text=points), element("span", text=f" {unit}")),
    )
    return element(
        "section.result.panel",
        top,
        element("div.remarks", *map(note, page.remarks)) if page.remarks else None,
        _pairs("dl.tally", tally) if (tally := page.tally) else None,
        note(Note(page.footnote, "muted", "small")),
        commands(page.commands()),
        aria_label=result.headline,
        tabindex=-1,
        data_scope=True,
    )
