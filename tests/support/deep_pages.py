"""Pages that are several steps from the menu, each made for a session."""

from functools import cache

from ticktape import installed_games
from ticktape.games.vatikan.events import Draw
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape.replay.log import Log
from ticktape_ui.pages.campaign import CampaignPage
from ticktape_ui.pages.dailies import DailiesPage
from ticktape_ui.pages.daily_puzzles import DailyPuzzles
from ticktape_ui.pages.editor.editor import EditorPage
from ticktape_ui.pages.review import ReviewPage
from ticktape_ui.pages.shelf import shelf_of


def _editor(session):
    shelf = shelf_of(session, installed_games()["pacman"])
    return EditorPage(session, shelf, shelf.add("Ring", ("#####", "#P..#", "#.#.#", "#####")))


@cache
def _missed_chance():
    position = {"hands": [["3C", "4C", "5C", "KS"], ["2C", "3C", "4C"]], "stock": ["9D", "JH"]}
    players = [{"name": "Ann"}, {"name": "Bo"}]
    settings = {"position": position, "players": players}
    match = Match(Launch(installed_games()["vatikan"], settings, 1).header())
    for _ in range(4):
        match.send(Draw())
    return Log.parse(match.log_bytes())


PAGES = {
    "editor": _editor,
    "map": lambda session: CampaignPage(session, installed_games()["lemmings"]),
    "calendar": lambda session: DailiesPage(session, DailyPuzzles(session, ())),
    "review": lambda session: ReviewPage(session, _missed_chance()),
}
