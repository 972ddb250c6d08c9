"""The commands that racers and onlookers have in common."""

from ticktape.rooms.protocol import Phase
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.parts import Command
from ticktape_ui.pages.rooms.table import TablePage
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


def room_commands(session: Session, visit: Visit) -> list[Command]:
    return [
        Command("Players", lambda: session.open(TablePage(session, visit)), "link"),
        Command("Leave", lambda: ask_to_leave(session, visit), "home"),
    ]


def ask_to_leave(session: Session, visit: Visit) -> None:
    def for_good() -> None:
        visit.give_up_seat()
        session.go_home()

    if visit.place is None or visit.client.ended:
        session.go_home()
    elif visit.phase is Phase.PLAYING:
        text = "The others race on. If you leave for now, the menu leads back to the race."
        ways = Answer("Leave for good", for_good), Answer("Leave for now", session.go_home)
        session.ask(Dialog("Leave the race?", text, (*ways, Answer("Stay"))))
    else:
        answers = Answer("Stay"), Answer("Leave", for_good)
        session.ask(Dialog("Leave the room?", "Your seat will be free.", answers))
