"""The viewer: the board over its scrub bar and buttons, with the inspector beside it."""

from functools import lru_cache

from ticktape_ui.pages.inspector import Inspector
from ticktape_ui.pages.viewer import ViewerPage
from ticktape_web.browser.pages.markup import Node, ShownBoard, ShownPicture, element
from ticktape_web.browser.pages.match import status_line
from ticktape_web.browser.pages.renderer import Renderer
from ticktape_web.browser.pages.sheet import bar
from ticktape_web.browser.pages.words import button

_SNAP = 3
_PLACES_FOR_MARKS = 300


def viewer(page: ViewerPage, render: Renderer) -> Node:
    stage = element(
        "div.stage",
        element("div.drawing", drawing=ShownBoard(lambda: page.board, page.touch)),
        element("div.drawing.overlay", drawing=ShownPicture(page.commentary.draw, moves=True)),
    )
    return element(
        "main.viewer",
        bar(page, render, element("p.players", text=page.players), status_line(page)),
        element(
            "div.split", stage, _inspector(page, page.inspector, render) if page.inspector else None
        ),
        element("p.unseen", text=page.message().text, aria_live="polite"),
        _scrub_bar(page),
        _transport(page, render),
    )


def _inspector(page: ViewerPage, inspector: Inspector, render: Renderer) -> Node:
    facts = element("div.body.scrolls", *render(inspector.facts))
    tree = element("div.tree", *render([inspector.tree, inspector.finder()]))
    steps = element("div.steps", *map(button, page.controls.step_buttons()))
    return element("aside.inspector.panel", element("div.halves", facts, tree), steps)


def _transport(page: ViewerPage, render: Renderer) -> Node:
    named = page.controls.commands()
    return element(
        "div.transport",
        element("div.steps", *map(button, page.controls.main_buttons())),
        element(
            "div.extras",
            button(named["slower"]),
            element("output", text=page.controls.speed, aria_label="Speed"),
            *render([named["faster"], named["skip"]]),
        ),
        element("div.ways", *render(page.commands())),
    )


def _scrub_bar(page: ViewerPage) -> Node:
    def dragged(across: float, width: float, held: bool) -> None:
        controls.scrubbing = held
        controls.scrub(min(1, max(0, across / width)), _SNAP / width)

    controls = page.controls
    (now, total), share = controls.times, round(controls.playhead, 4)
    slider = element(
        "input.slider",
        on={"input": lambda value: controls.scrub(float(value) / 100)},
        type="range",
        step="any",
        value=round(100 * share, 2),
        aria_label="Position",
        aria_valuetext=now,
        var_share=share,
        var_known=round(page.playback.indexed_share, 2),
    )
    track = element(
        "div.track", _marks(controls.marks, controls.reports), slider, on={"drag": dragged}
    )
    return element("div.scrub", element("span", text=now), track, element("span", text=total))


@lru_cache(maxsize=1)
def _marks(shares: tuple[float, ...], reports: tuple[float, ...]) -> Node:
    places = sorted({round(share * _PLACES_FOR_MARKS) for share in shares})
    marks = (element("i", key=at, var_share=at / _PLACES_FOR_MARKS) for at in places)
    flags = (element("b", var_share=round(share, 4)) for share in reports)
    return element("div.marks", *marks, *flags, aria_hidden="true")
