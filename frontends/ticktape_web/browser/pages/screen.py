"""All that is in sight: the top page, its dialogs and the toast."""

from collections.abc import Callable
from typing import Any

from ticktape_ui.app import App
from ticktape_ui.pages.game_page import GamePage
from ticktape_ui.pages.help import HelpPages
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.page import Layer, Page
from ticktape_ui.pages.ready import ReadyPage
from ticktape_ui.pages.viewer import ViewerPage
from ticktape_web.browser.pages import match, sheet
from ticktape_web.browser.pages.help import help_pages
from ticktape_web.browser.pages.markup import Node, element
from ticktape_web.browser.pages.menu import menu
from ticktape_web.browser.pages.ready import ready
from ticktape_web.browser.pages.renderer import Renderer
from ticktape_web.browser.pages.viewer import viewer

_Layout = Callable[[Any, Renderer], Node]

_BY_HAND: dict[type[Page], _Layout] = {
    MenuPage: menu,
    ReadyPage: ready,
    GamePage: match.play,
    LessonPage: match.lesson,
    ViewerPage: viewer,
    HelpPages: help_pages,
}


class Screen:
    def __init__(self, app: App) -> None:
        self._app = app
        self._renderers: dict[Layer, Renderer] = {}

    @property
    def out_of_date(self) -> bool:
        """Whether a page or a dialog has come or gone since the last markup."""
        return list(self._renderers) != [self._app.page, *self._app.dialogs]

    def markup(self) -> list[Node]:
        app, known = self._app, self._renderers
        page, dialogs = app.page, list(app.dialogs)
        renderers = {layer: known.get(layer) or Renderer() for layer in (page, *dialogs)}
        self._renderers = renderers
        try:
            layouts = (layout for kind, layout in _BY_HAND.items() if isinstance(page, kind))
            lay_out: _Layout = next(layouts, None) or sheet.sheet
            main = lay_out(page, renderers[page])
        except Exception as error:  # The dialog that tells of it must still be drawn.
            app.recover(error)
            main = element("main")
        main.attributes.update(tabindex=-1, data_scope=True, aria_label=page.title)
        nodes = [main, *(sheet.dialog(dialog, renderers[dialog]) for dialog in dialogs)]
        still = app.preferences.reduced_motion
        layers = [
            element("div.layer", node, key=layer, inert=node is not nodes[-1], data_still=still)
            for layer, node in zip(renderers, nodes, strict=True)
        ]
        return [*layers, sheet.toast(app.toast, on_top=page.toasts_on_top)]
