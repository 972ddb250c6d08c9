"""Which screen lays out which page."""

from typing import Any

from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.help import HelpScreen
from ticktape_kivy.screens.match import LessonScreen, PlayScreen
from ticktape_kivy.screens.menu import MenuScreen
from ticktape_kivy.screens.ready import ReadyScreen
from ticktape_kivy.screens.sheet import SheetScreen
from ticktape_kivy.screens.viewer import ViewerScreen
from ticktape_ui.app import App
from ticktape_ui.pages.game_page import GamePage
from ticktape_ui.pages.help import HelpPages
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.ready import ReadyPage
from ticktape_ui.pages.viewer import ViewerPage

_BY_HAND: dict[type[Page], type[Screen[Any]]] = {
    MenuPage: MenuScreen,
    ReadyPage: ReadyScreen,
    GamePage: PlayScreen,
    LessonPage: LessonScreen,
    ViewerPage: ViewerScreen,
    HelpPages: HelpScreen,
}


def screen_for(app: App, page: Page) -> Screen[Any]:
    layouts = (layout for kind, layout in _BY_HAND.items() if isinstance(page, kind))
    return next(layouts, SheetScreen)(app, page)
