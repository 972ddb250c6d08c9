"""Help: a picture beside its words."""

from ticktape_ui.pages.help import HelpPages
from ticktape_web.browser.pages.markup import Node, ShownBoard, ShownPicture, element
from ticktape_web.browser.pages.renderer import Renderer
from ticktape_web.browser.pages.sheet import bar
from ticktape_web.browser.pages.words import button, note


def help_pages(page: HelpPages, render: Renderer) -> Node:
    shown, (earlier, later) = (page.game.name, page.number), page.commands()
    demo = ShownBoard(page.demo_board)
    drawing = ShownPicture(page.shown.picture) if page.shown.picture else demo
    well = element(
        "div.well", element("div.drawing", key=shown, drawing=drawing), aria_hidden="true"
    )
    words = element("div.body.scrolls", *render(page.words()), key=shown)
    panel = element(
        "div.panel",
        element("div.words", words, aria_live="polite"),
        element("div.line", button(earlier), note(page.counter()), button(later, default=True)),
    )
    split = element("div.split", well, panel)
    return element("main.help", bar(page, render), *render([page.chooser()]), split)
