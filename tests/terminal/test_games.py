"""Each game, played by its keys to its result."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.terminal_app import inputs_of, launch
from ticktape.engine import Status
from ticktape.games.set_puzzle.cards import DECK
from ticktape.games.set_puzzle.grid import SLOT_KEYS
from ticktape.games.vatikan.cards import HIDDEN, PACK
from ticktape.play.preferences import Preferences
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape.testing import states
from ticktape_terminal.canvas import Canvas, cells_of
from ticktape_terminal.games.pacman import GHOST_COLOURS, YELLOW, wall_lines
from ticktape_terminal.games.set_cards import INKS, SIZES, draw_card
from ticktape_terminal.games.vatikan import VatikanView
from ticktape_terminal.views import find_presenter
from ticktape_ui import Host, Role

REPLAYS = Path(__file__).parents[2] / "replays"
BOARD_AT_80_BY_24 = (80, 21)
TWO_PEOPLE = [{"name": "Ann"}, {"name": "Bob"}]


def drawn(view, state, size):
    canvas = Canvas(*size)
    view.draw(canvas, state)
    return "\n".join("".join(cell[0] for cell in row) for row in cells_of(canvas))


def view_for(header):
    return find_presenter(header.game)(Host(header, Role.WATCH, Preferences())).view


def view_and_start(game, **settings):
    header = launch(game, **settings).header()
    return view_for(header), header.start()


@pytest.mark.parametrize("path", sorted(REPLAYS.glob("*/*.jsonl*")), ids=lambda path: path.name)
def test_recorded_games_fit_80_by_24_and_draw_at_any_size(path):
    timeline = Timeline(Log.load(path))
    view = view_for(timeline.log.header)
    reach = min(timeline.length, 900)
    for position in (0, reach // 2, reach):
        state = timeline.state_at(position)
        columns, rows = view.size(state)
        assert columns <= BOARD_AT_80_BY_24[0]
        assert rows <= BOARD_AT_80_BY_24[1]
        for size in (columns, rows), BOARD_AT_80_BY_24, (140, 45):
            assert drawn(view, state, size).strip()
        for seat in range(len(timeline.game.seats(state))):
            view.host.of_presenter.seat = seat
            assert drawn(view, timeline.game.seen_by(state, seat), (columns, rows)).strip()
        view.host.of_presenter.seat = None


def test_pacman_is_in_colour_and_waits_for_the_first_key(terminal):
    term = terminal(launch("pacman"))
    term.key("enter")
    term.run(1)
    assert term.says("Press a key to start.")
    assert term.state.tick == 0
    assert term.colours_of("▐") == {YELLOW}
    assert term.colours_of("▟") == set(GHOST_COLOURS[:3])


def test_walls_are_outlines():
    assert wall_lines(("### #", "###  ", "### -")) == ("╭───╮   □ ", "│   │     ", "╰───╯   ┄┄")


def test_a_huge_maze_scrolls_with_pacman():
    maze = ["#" * 200, *["#" + "." * 198 + "#"] * 197, "#" + "." * 197 + "P#", "#" * 200]
    view, state = view_and_start("pacman", maze=maze, ghosts=0)
    lines = drawn(view, state, BOARD_AT_80_BY_24).split("\n")
    assert "▐>▌│" in lines[-2]
    assert lines[-1].rstrip().endswith("─╯")


def test_set_is_solved_by_its_letters(terminal):
    term = terminal(launch("set"))
    term.key("enter")
    for cards in term.state.sets:
        term.key(*(SLOT_KEYS[term.state.table.index(card)] for card in cards))
    term.until_it_says("Play again")
    assert term.says("Every set found!")
    assert term.state.status is Status.WON


def test_set_takes_clicks_explains_a_miss_and_shows_what_was_missed(terminal):
    term = terminal(launch("set", cards=["0000", "0001", "0002", "1000"]))
    term.key("enter")
    term.click(5, 3)
    term.key("a", "w")
    assert term.says("Not a set. Number:")
    term.key("backspace", "backspace")
    assert term.says("Give up? Wait a second")
    term.run(1)
    term.key("backspace")
    assert term.says("You missed 1 set")
    assert term.says("✗ Q A Z")


@pytest.mark.parametrize("size", SIZES)
def test_no_two_set_cards_look_alike(size):
    looks = set()
    for card in DECK:
        canvas = Canvas(size.width, size.height)
        draw_card(canvas, 0, 0, card, size, list(INKS.values())[int(card[1])], "#ffffff")
        looks.add(repr(cells_of(canvas)))
    assert len(looks) == len(DECK)


def test_a_table_of_21_set_cards_fits():
    assert 7 * SIZES[-1].width <= BOARD_AT_80_BY_24[0]


def test_set_asks_for_seats_only_in_a_full_game(terminal):
    term = terminal(launch("set", mode="full"))
    term.key("down", "3", "down", "down", "down", "down", "f")
    assert term.page.form.settings["seats"] == ["human", "fast", "medium"]
    term.click_on("Full game ▸")
    assert not term.says("Seat")
    term.key("enter")
    assert (term.state.mode, term.state.seats) == ("puzzle", ("human",))


def test_vatikan_prompts_for_the_number_names_and_kinds(terminal):
    term = terminal(launch("vatikan"))
    term.key("down", "3", "down", "backspace", "enter")
    assert term.says("ready?")
    assert term.says("A name cannot be blank")
    term.type("[b]Zoë 陳")
    term.key("down", "down", "down", "h", "down", "down", "down", "right", "enter")
    players = [(p.name, p.kind, p.level) for p in term.state.players]
    assert players == [
        ("[b]Zoë 陳", "human", None),
        ("Ada", "human", None),
        ("Bruno", "computer", "keen"),
    ]
    assert term.says("Pass the keyboard to [b]Zoë 陳")


@pytest.mark.parametrize(("typed", "other"), [("ada", "Ada 2"), ("Adam", "Ada")])
def test_vatikan_numbers_a_name_that_is_taken(terminal, typed, other):
    term = terminal(launch("vatikan"))
    term.key("down", "down", "backspace")
    term.type(typed)
    term.key("enter")
    assert [player.name for player in term.state.players] == [typed, other]


def test_vatikan_by_cursor_with_hands_hidden_between_people(terminal):
    position = {"hands": [["3H", "4H", "5H", "6H"], ["KS", "9C"]], "stock": ["QD"]}
    term = terminal(launch("vatikan", players=TWO_PEOPLE, position=position))
    term.key("enter")
    assert not term.says("♥")
    term.key("space", "space", "right", "space", "n", "e")
    assert term.says("too short")
    term.key("r", "tab", "space", "right", "space", "right", "space", "n", "e")
    assert term.says("Pass the keyboard to Bob")
    assert not term.says("♠")
    term.key("space")
    assert term.says("♠")
    term.key("d")
    assert term.says("You drew the Q♦")
    term.key("d", "space", "space", "tab", "enter", "e")
    assert term.state.table == (("3H", "4H", "5H", "6H"),)
    assert term.says("Ann wins")


def test_a_match_of_vatikan_by_hints(terminal):
    position = {"hands": [["3H", "4H", "5H"], ["KS"]], "stock": ["6H", "2C"]}
    term = terminal(launch("vatikan", position=position, deals=2))
    term.key("enter", "h")
    term.until_it_says("There is a play")
    for words in ("Find a place for your 3♥", "Move 1 of 1: 3♥ 4♥ 5♥ to a new meld"):
        term.key("h")
        assert term.says(words)
    term.key("e")
    assert all(map(term.says, ("Player wins deal 1", "total -1", "Enter Next deal")))
    term.key("enter")
    assert term.says("2 of 2")


def test_vatikan_says_pass_with_an_empty_stock_and_names_cards_by_their_pips(terminal):
    position = {"hands": [["AC", "2H"], ["KS"]], "opened": [True, True], "stock": []}
    term = terminal(launch("vatikan", position=position))
    term.key("enter")
    assert term.says("D Pass")
    assert "draw" not in term.text.lower()
    term.key("space", "n", "e")
    assert term.says("A♣")
    assert not term.says("AC")


def test_vatikan_gives_up_by_two_keys(terminal):
    term = terminal(launch("vatikan"))
    term.key("enter", "g")
    assert term.says("Y Yes, give up  C Keep playing")
    term.key("y")
    assert term.says("Ada wins")


def test_a_built_in_board_is_given_only_its_seats_view(terminal, monkeypatch):
    seen = []
    monkeypatch.setattr(VatikanView, "draw", lambda view, canvas, state: seen.append(state))
    terminal(launch("vatikan")).key("enter")
    assert {card for state in seen for card in (*state.hands[1], *state.stock)} == {HIDDEN}


@pytest.mark.parametrize(
    ("game", "key", "logged"),
    [
        ("pacman", "left", "key_down left"),
        ("set", "q", "key_down slot_0"),
        ("vatikan", "space", "key_down pick"),
        ("lemmings", "up", "key_down up"),
    ],
)
def test_a_game_of_rules_1_is_continued_and_watched(terminal, ticktape_home, game, key, logged):
    file = ticktape_home / "replays" / "old.jsonl"
    file.parent.mkdir()
    file.write_text(f'{{"ticktape":1,"game":"{game}","rules":1,"seed":1}}\n')
    term = terminal()
    term.until_it_says("C Continue")
    term.key("c")
    term.until_it_says("Esc Pause")
    term.until(lambda: term.page.takes_game_keys)
    term.key(key)
    term.run(0.5)
    term.key("escape")
    left_at = term.state
    term.close()
    assert inputs_of(file)[0][1].startswith(logged)
    term = terminal((Log.load(file), None))
    term.until(lambda: term.state == left_at)
    assert term.page.game.rules == 1


def test_a_lesson_is_played_on_the_board(terminal):
    term = terminal()
    term.key("down", "enter")
    term.choose("How to play")
    assert term.says("Step 1 of")
    term.key("enter")
    assert term.says("The left column is a set")
    term.key("q", "a", "z")
    assert term.says("Step 3 of")


def test_vatikan_by_mouse(terminal):
    position = {"table": [["4H", "5H", "6H"]], "hands": [["7H", "2C"], ["KS"]]}
    term = terminal(launch("vatikan", position=position | {"opened": [True, True]}))
    term.key("enter")
    term.click_on("▏7")
    term.click_on(" + ")
    assert term.state.table == (("4H", "5H", "6H"), ("7H",))
    term.click_on("▏7")
    term.click(4, 7)
    assert term.state.table == (("4H", "5H", "6H", "7H"),)


def test_vatikan_shows_a_whole_pack_on_the_table_at_80_by_24():
    table = [[rank + suit for suit in "CDHS"] for rank in "A23456789TJQK" * 2]
    view, state = view_and_start("vatikan", position={"table": table, "hands": [["JK"], ["JK"]]})
    picture = drawn(view, state, BOARD_AT_80_BY_24)
    assert sum(map(picture.count, "♣♦♥♠")) == 2 * (len(PACK) - 1)


def test_lemmings_runs_up_the_screen_until_the_lava_has_it(terminal):
    term = terminal(launch("lemmings", flock=8, lava_cm_s=1000))
    term.key("enter", "up")
    start_y = term.state.heart[1]
    term.run(1)
    assert term.state.heart[1] > start_y
    assert term.says("1: meadow")
    while not term.state.finished:
        term.run(1)
    assert term.says("× 8 burnt")
    assert term.says("Lost in section")


def test_lemmings_marks_the_crossing_that_the_key_opens(terminal):
    term = terminal(launch("lemmings", flock=8, opening="brook"))
    term.key("enter", "up")
    term.until(lambda: "Space" in "".join(term.text.split("\n")[:-2]))
    term.click_on("Space")
    assert term.state.obstacles[0].open


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pacman", {"mode": "arcade"}),
        ("set", {"mode": "full", "players": 4}),
        ("vatikan", {"players": [{"name": "陳" * 40}] * 5}),
    ],
)
@given(data=st.data())
def test_any_state_draws_at_the_least_size(game, settings, data):
    view, _ = view_and_start(game, **settings)
    state = data.draw(states(view.host.game, settings))
    assert drawn(view, state, view.size(state)).strip()
    view.host.of_presenter.role = Role.PLAY
    assert all(words for _, words in view.legend(state))
