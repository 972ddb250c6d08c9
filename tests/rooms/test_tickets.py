import os
import sys

from ticktape.rooms.invitations import Invitation
from ticktape.rooms.tickets import Ticket, Tickets, Usual

ROOM = Invitation("ABC234", "http://study.local:8000")
ANN, BOB = Ticket(ROOM, "ann's token"), Ticket(ROOM, "bob's token")


def kept(home, ticket):
    tickets = Tickets(home)
    tickets.hold(ticket)
    tickets.let_go()


def test_a_ticket_is_found_only_for_its_own_server(tmp_path):
    kept(tmp_path, ANN)
    tickets = Tickets(tmp_path)
    assert tickets.find(ROOM) == tickets.find(Invitation("ABC234")) == tickets.latest() == ANN
    assert tickets.find(Invitation("ABC234", "http://other.local")) is None
    assert sys.platform == "win32" or (tmp_path / "rooms").stat().st_mode & 0o077 == 0


def test_a_ticket_that_an_app_holds_is_no_other_apps(tmp_path):
    first, second = Tickets(tmp_path), Tickets(tmp_path)
    first.hold(ANN)
    assert second.find(ROOM) is None
    second.hold(BOB)
    first.let_go()
    second.let_go(for_good=True)
    assert second.find(ROOM) == ANN


def test_an_old_ticket_is_not_offered_but_still_works(tmp_path):
    kept(tmp_path, ANN)
    os.utime(next(tmp_path.rglob("*.ticket")), (10**9, 10**9))
    assert (Tickets(tmp_path).latest(), Tickets(tmp_path).find(ROOM)) == (None, ANN)


def test_damaged_files_are_passed_over(tmp_path):
    kept(tmp_path, ANN)
    for name, content in {"a.ticket": b"\xff", "b.ticket": b"[]", "usual.json": b"{"}.items():
        (tmp_path / "rooms" / name).write_bytes(content)
    assert (Tickets(tmp_path).latest(), Tickets(tmp_path).usual()) == (ANN, Usual())
