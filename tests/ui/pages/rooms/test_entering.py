import attrs
import pytest

from tests.support.pages import Pages
from tests.support.rooms_ui import SERVER
from ticktape.rooms import protocol, showing
from ticktape.rooms.invitations import Invitation
from ticktape_terminal.shell import Shell
from ticktape_ui.pages.parts import QrCode
from ticktape_ui.pages.rooms.round import RoundPage
from ticktape_ui.sharing import Sharing
from ticktape_web.browser.addresses import open_address

THREE = {"Seats": "3"}


def test_the_lobby_shows_the_code_the_link_and_who_is_there(network):
    copied = []
    sharing = Sharing(copy=lambda text, _: copied.append(text))
    ann, bob = network.friend("Ann", sharing=sharing), network.friend("Bob", server="")
    code = ann.make_room("vatikan", THREE)
    assert ann.says(f"{code[:3]} {code[3:]}")
    assert ann.says("Waiting for 2 more players.")
    ann.press("Copy the link")
    ann.press("Show the QR code")
    assert copied == [ann.parts(QrCode)[0].text] == [f"{SERVER}/app/#room={code}"]
    ann.press("OK")

    assert not bob.join(copied[0])
    assert {"Ann (host)", "Bob (you)", "Empty seat"} <= set(bob.texts())
    assert {"Bob", "Remove Bob", "Add a computer"} <= set(ann.texts())
    assert not bob.says("Remove")
    assert (bob.app.preferences.server, bob.app.preferences.player_name) == ("", "")


def test_enter_in_the_lobby_removes_no_one(start):
    ann, _ = start("vatikan", THREE)
    shell = Shell(ann.app, lambda: ann.app.now_s)
    shell.draw(80, 24)
    shell.key("enter")
    assert ann.parts(QrCode)
    assert not ann.says("Remove Bob?")


def test_the_host_gives_the_last_seat_to_a_computer_which_starts_the_game(start):
    ann, bob = start("vatikan", THREE)
    ann.press("Add a computer")
    ann.press("Easy")
    bob.until(lambda: isinstance(bob.page, RoundPage))
    players = [(one.name, one.level) for one in bob.state.players]
    assert players == [("Ann", None), ("Bob", None), ("Computer 3", "easy")]


def test_a_removed_player_is_told_and_has_no_way_back_to_the_seat(start):
    ann, bob = start("vatikan", THREE)
    ann.press("Remove Bob")
    ann.press("Remove")
    bob.until(lambda: bob.says("You no longer have a seat in this room."))
    bob.press("OK")
    assert not bob.says("Back to room")
    assert ann.says("Waiting for 2 more players.")


def test_leaving_the_lobby_frees_the_seat_and_makes_another_the_host(start):
    ann, bob = start("vatikan", THREE)
    ann.key("escape")
    ann.press("Leave")
    bob.until(lambda: bob.says("Bob (you, host)") and bob.says("2 more players"))
    assert not ann.says("Back to room")


def test_computers_from_ready_stay_if_a_friend_still_gets_a_seat(start):
    players = [{"name": "A"}, {"name": "Ada", "kind": "computer", "level": "easy"}, {"name": "B"}]
    ann, _ = start("vatikan", players=players, variant="rummikub")
    assert [one.name for one in ann.state.players] == ["Ann", "Ada", "Bob"]
    assert ann.state.variant.name == "rummikub"


def test_with_no_server_it_says_how_to_get_one_and_takes_an_address(network):
    ann = network.friend("Ann", server="")
    ann.get_ready("set")
    ann.press("Play with friends")
    assert ann.says("ticktape serve --host 0.0.0.0 --app")
    ann.press("Make the room")
    assert ann.says("Type the name that the others will see.")
    ann.type("Your name", "Ann")
    ann.press("Make the room")
    assert ann.says("Type the address of the room's server.")
    ann.type("Server", f"{SERVER}/app/")
    ann.press("Make the room")
    ann.until(lambda: ann.says("SET · Full game"))


def test_a_platform_with_no_sockets_offers_no_rooms(tmp_path):
    alone = Pages(tmp_path, graphics=False)
    assert not alone.says("Join")
    alone.get_ready("vatikan")
    assert not alone.says("Play with friends")


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("vatikan", {"position": {"hands": [["4H"], ["2C"]]}}, "'position' fixes the deal"),
        ("duel", {"computers": [False, True]}, "leave no seat for a friend"),
    ],
)
def test_settings_that_a_room_cannot_have_are_refused(network, install, game, settings, cause):
    install(duel="tests.support.duel:DUEL")
    ann = network.friend("Ann")
    ann.get_ready(game, **settings)
    ann.press("Play with friends")
    ann.type("Your name", "Ann")
    ann.press("Make the room")
    ann.until(lambda: ann.says(cause))


def test_each_way_to_be_kept_out_has_its_sentence(network, start):
    ann, _ = start("vatikan")
    cy, code = network.friend("Cy"), ann.visit.room.code
    assert cy.join("ABC").startswith("'ABC' is no room's code")
    assert cy.join("AAAAAA") == "There is no room with that code."
    assert cy.join(code) == "Every seat of this room is taken. You can still watch."
    assert "upgrade the server" in cy.join(f"#room={code}&server={SERVER}/elsewhere")
    network.kill_server()
    assert cy.join(code) == "The server cannot be reached."


@pytest.mark.parametrize(
    ("theirs", "advice"),
    [
        ({"layout": "other", "app": "99"}, "upgrade this app"),
        ({"layout": "other", "app": "0.0.1"}, "upgrade the server"),
        ({"game": "chess"}, "'chess', which is not installed here"),
        (None, "upgrade this app"),
    ],
)
def test_an_app_that_does_not_fit_is_told_before_it_takes_a_seat(
    network, monkeypatch, theirs, advice
):
    ann, welcome_to = network.friend("Ann"), showing.welcome_to
    code = ann.make_room("vatikan")
    if theirs:
        monkeypatch.setattr(
            showing, "welcome_to", lambda *a: attrs.evolve(welcome_to(*a), **theirs)
        )
    else:
        monkeypatch.setattr(protocol, "PROTOCOL", protocol.PROTOCOL + 1)
    assert advice in network.friend("Bob").join(code)
    assert ann.says("Waiting for 1 more player.")


def test_an_address_asks_for_a_name_and_later_leads_back_to_the_seat(network):
    code = network.friend("Ann").make_room("vatikan")
    bob = network.friend("Bob", server="", sharing=Sharing(site=f"{SERVER}/app/"))
    open_address(bob.app, f"#room={code.lower()}", print)
    bob.type("Your name", "Bob")
    bob.press("Join")
    bob.until(lambda: isinstance(bob.page, RoundPage))
    address = bob.app.pages[1].address
    bob.quit()

    bob = network.friend("Bob", server="", sharing=Sharing(site=f"{SERVER}/app/"))
    open_address(bob.app, f"#{address}", print)
    bob.until(lambda: isinstance(bob.page, RoundPage))
    assert (bob.page.match.seat, bob.visit.room) == (1, Invitation(code, SERVER))


def test_the_command_asks_only_for_what_it_does_not_know(network):
    code = network.friend("Ann").make_room("vatikan", THREE)
    bob, cy = network.friend("Bob", server=""), network.friend("Cy")
    bob.app.join(code, SERVER, "Bobby")
    cy.app.join(code)
    bob.until(lambda: bob.says("Bobby (you)"))
    assert cy.part("Your name").text == ""
