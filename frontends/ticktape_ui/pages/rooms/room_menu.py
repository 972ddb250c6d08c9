"""The commands that players, racers and onlookers in a room have in common."""

from collections.abc import Callable

from ticktape.rooms.protocol import Phase
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.parts import Action, Command
from ticktape_ui.pages.rooms.table import TablePage
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


def players_command(session: Session, visit: Visit) -> Command:
    return Command("Players", lambda: session.open(TablePage(session, visit)), "link")


def race_commands(session: Session, visit: Visit) -> list[Command]:
    leave = Command("Leave", lambda: ask_to_leave_race(session, visit), "home")
    return [players_command(session, visit), leave]


def ask_to_leave(session: Session, visit: Visit, midway: Callable[[Action], Dialog] | None) -> None:
    """While play goes on, `midway` makes the question, given the way to give up the seat."""

    def for_good() -> None:
        visit.give_up_seat()
        session.go_home()

    if visit.place is None or visit.client.ended:
        session.go_home()
    elif midway:
        session.ask(midway(for_good))
    else:
        answers = Answer("Stay"), Answer("Leave", for_good)
        session.ask(Dialog("Leave the room?", "Your seat will be free.", answers))


def ask_to_leave_race(session: Session, visit: Visit) -> None:
    def midway(for_good: Action) -> Dialog:
        text = "The others race on. If you leave for now, the menu leads back to the race."
        ways = Answer("Leave for good", for_good), Answer("Leave for now", session.go_home)
        return Dialog("Leave the race?", text, (*ways, Answer("Stay")))

    ask_to_leave(session, visit, midway if visit.phase is Phase.PLAYING else None)
