"""Ready: a preview beside the form."""

from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.ready import ReadyPage
from ticktape_web.browser.pages.markup import Node, ShownBoard, element
from ticktape_web.browser.pages.renderer import Renderer, commands
from ticktape_web.browser.pages.sheet import bar


def ready(page: ReadyPage, render: Renderer) -> Node:
    preview = element(
        "div.well",
        element("div.drawing", drawing=ShownBoard(lambda: page.preview)),
        on={"swipe": page.swiped},
        aria_hidden="true",
    )
    panel = element(
        "div.panel",
        element("div.body.scrolls", *render(page.set_up())),
        element("div.stakes", *render(page.stakes)),
        *render([Note(page.complaint, "bad", "small")]),
        commands(page.commands()),
        element("p.how", text=page.how_to_start),
    )
    return element("main.ready", bar(page, render), element("div.split", preview, panel))
