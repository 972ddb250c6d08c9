"""The menu: large cards, each with a live picture of its game."""

from functools import partial

from ticktape.engine import AnyGame
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.parts import Logo
from ticktape_web.browser.pages.markup import Node, ShownBoard, element
from ticktape_web.browser.pages.renderer import Renderer
from ticktape_web.browser.pages.words import logo


def menu(page: MenuPage, render: Renderer) -> Node:
    head = element(
        "header",
        logo(Logo(page.title), "h1"),
        element("p.tagline", text=page.tagline),
        element("div.actions", *render(page.actions())),
    )
    cards = element("div.cards.scrolls", *(_card(page, game) for game in page.games))
    dailies = element("div.dailies", *render(page.body()), role="group", aria_label="Daily puzzles")
    places = element("nav.commands", *render(page.commands()))
    return element("main.menu", head, cards, dailies, places)


def _card(page: MenuPage, game: AnyGame) -> Node:
    board = partial(page.picture_of, game)
    return element(
        "button.card",
        element(
            "span.well", element("span.drawing", drawing=ShownBoard(board)), aria_hidden="true"
        ),
        element("span.title", text=game.title),
        element("span.about", text=game.about),
        key=game.name,
        on={"press": partial(page.choose, game)},
        type="button",
        aria_label=game.title,
        aria_description=game.about,
        data_default=game is page.suggested,
    )
