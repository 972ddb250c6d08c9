"""The menu, pause, result, library, scores and options."""

import re
from unittest.mock import Mock

import attrs
import pytest
from textual import events

from tests.support.terminal_app import inputs_of, launch, saved
from ticktape.games.set_puzzle.grid import SLOT_KEYS
from ticktape.play.background import AtOnce, in_one_step
from ticktape.play.preferences import PreferenceStore
from ticktape.replay.log import Log
from ticktape.scores.http import HttpTransport
from ticktape.scores.protocol import Page, Placing
from ticktape.scores.transport import ServerError

HOSTILE = "[bold]a[/nope]\x1b[2J"


def solve(term):
    for cards in term.state.sets:
        term.key(*(SLOT_KEYS[term.state.table.index(card)] for card in cards))


def test_the_menu_leads_to_a_mode_and_back(terminal):
    term = terminal()
    assert all(map(term.says, ("Pac-Man", "SET", "Vatikan", "Lemmings", "Arcade", "Rummikub")))
    term.key("left", "enter")
    term.choose("Just play")
    assert term.says("‹Arcade›")
    term.key("down", "down", "c", "enter")
    assert term.state.stage.settings.arcade
    assert term.state.maze.height == 23
    term.key("escape")
    term.choose("Leave for now")
    term.click_on("Quit")
    assert term.app._exit


def test_pause_hides_the_board_stops_the_clock_and_releases_keys(terminal, ticktape_home):
    term = terminal(launch("pacman", ghosts=0))
    term.key("enter", "left", "p")
    tick = term.state.tick
    term.run(1)
    assert term.says("Paused")
    assert not term.says("· ·")
    assert (tick, "key_up left") in inputs_of(saved(ticktape_home)[0])
    term.key("f1")
    assert term.says("Go left")
    term.key("escape")
    term.until_it_says("Paused")
    assert term.state.tick == tick
    term.key("p")
    term.run(2)
    assert term.says("· ·")
    assert term.state.tick > tick
    term.post(events.AppBlur())
    assert term.says("Paused")


def test_report_a_bug_saves_the_words_and_says_where(terminal, ticktape_home):
    term = terminal(launch("set"))
    term.key("enter", "q", "escape")
    term.choose("Report a bug")
    term.post(events.Paste("\x1b[2J"))
    term.type("[/b] odd")
    term.key("enter")
    (report,) = saved(ticktape_home, "reports")
    assert term.dialog_says(str(report))
    assert Log.load(report).notes[-1][1].details["text"] == "[2J[/b] odd"


def test_a_finished_game_is_queued_shows_a_new_best_and_is_among_the_scores(
    terminal, ticktape_home
):
    term = terminal(launch("set"))
    term.key("enter")
    solve(term)
    best = term.state.score
    term.until_it_says("New best!")
    term.choose("Play again")
    term.key("backspace")
    term.run(1)
    term.key("backspace")
    term.until_it_says("Play again")
    term.until_it_says(f"Best {best:,}")
    term.choose("See the board")
    assert not term.says("Play again")
    term.key("x")
    term.choose("Menu")
    term.key("s", "right")
    term.until_it_says("Played 2  Won 1")
    term.key("tab")
    assert term.says("Set a server's address")
    term.key("tab", "enter", "end")
    term.until_it_says("Every set found!")
    term.close()
    assert len([p for p in (ticktape_home / "scores" / "queue").rglob("*") if p.is_file()]) == 2


def test_quitting_keeps_the_game_and_continue_goes_on_in_its_file(terminal, ticktape_home):
    copy = ticktape_home / "copy.jsonl"
    term = terminal(attrs.evolve(launch("set"), record=copy))
    term.key("enter", "q", "ctrl+c")
    term = terminal()
    assert copy.read_bytes() == saved(ticktape_home)[0].read_bytes()
    term.until_it_says("C Continue SET")
    term.key("c")
    term.until_it_says("Found 0 of")
    term.run(2)
    term.key("a")
    assert term.state.selected == (0, 1)
    assert len(saved(ticktape_home)) == 1


def test_the_library_filters_renames_deletes_undoes_and_imports(terminal, ticktape_home, tmp_path):
    file = tmp_path / "typed.jsonl"
    file.write_text('{"ticktape":1,"game":"set","rules":1,"seed":1}\n')
    term = terminal()
    term.key("r", "i")
    term.post(events.Paste(f"{file}x"))
    term.key("enter")
    assert term.says("cannot be opened")
    term.key("backspace", "enter")
    term.until_it_says("Imported")
    term.until_it_says("▸ typed")
    term.key("r", "a", "/", "enter")
    assert term.says("A name cannot hold")
    term.key("backspace", "z", "enter", "/", "a", "z", "enter")
    term.until_it_says("1 replay")
    term.key("d")
    assert saved(ticktape_home, "imported") == []
    term.key("u")
    term.until_it_says("1 replay")
    assert [path.name for path in saved(ticktape_home, "imported")] == ["az.jsonl.gz"]


def test_a_damaged_file_is_listed_and_its_name_and_cause_stay_text(terminal, ticktape_home):
    (ticktape_home / "replays").mkdir()
    name = HOSTILE.replace("/", "")
    (ticktape_home / "replays" / f"{name}.jsonl").write_text('{"ticktape":1,"game":"[/x]"}\n')
    term = terminal()
    term.key("r", "/", "b", "o", "l", "d", "enter")
    term.until_it_says("Damaged")
    for key in ("enter", "escape", "r"):
        term.key(key)
        assert term.says("[bold]a[nope]\\x1b[2J")
        assert "\x1b" not in term.text


def test_options_are_the_shared_preferences(terminal, ticktape_home):
    term = terminal()
    term.key("o", "right")
    term.click(30, term.text[: term.text.index("Player name")].count("\n"))
    term.type("Zoë")
    term.key("escape")
    kept = PreferenceStore(ticktape_home).current
    assert (kept.colour_blind, kept.reduced_motion, kept.player_name) == (True, False, "Zoë")


def test_a_damaged_options_file_is_reported(terminal, ticktape_home):
    (ticktape_home / "preferences.json").write_text("{")
    assert terminal().says("The options file was damaged")


def test_a_disk_that_fails_costs_a_warning_and_not_the_game(terminal, ticktape_home):
    (ticktape_home / "replays").write_text("in the way")
    term = terminal(launch("set"))
    term.key("enter", "q")
    assert term.says("This game is not being saved")
    assert term.state.selected == (0,)


def test_a_small_terminal_says_what_it_needs_and_the_game_waits(terminal):
    term = terminal(launch("pacman", ghosts=0))
    term.key("enter", "left")
    term.resize(70, 20)
    tick = term.state.tick
    term.key("right")
    term.run(1)
    assert term.says("This needs a terminal of 51 × 24.")
    assert term.says("Yours is 70 × 20.")
    term.resize(51, 24)
    term.run(0.2)
    assert term.says("Paused")
    assert term.state.tick == tick


@pytest.mark.parametrize("size", [(30, 8), (2, 1)])
def test_the_menu_survives_a_tiny_terminal(terminal, size):
    term = terminal(size=size)
    term.key("enter")
    assert term.says("60 ×") or size == (2, 1)
    term.resize(80, 24)
    assert term.says("Three ghosts hunt you.")
    assert not term.says("ready?")


def test_world_scores_are_listed_as_text_and_open_their_replays(terminal, monkeypatch):
    def answered(result):
        def answer():
            if isinstance(result, Exception):
                raise result
            return result

        return AtOnce().run(in_one_step(answer))

    term = terminal()
    monkeypatch.setattr(HttpTransport, "exchange", Mock(side_effect=ServerError("No network.")))
    term.ui.store.change(server="scores.invalid")
    placing = Placing(id="a", name=HOSTILE, score=1200, rank=1, seconds=9, status="won", posted="")
    page = Page(
        game="pacman", mode="chase", rules=1, day=None, total=7, offset=0, scores=(placing,)
    )
    boards = iter([answered(ServerError("It is down.")), answered(page)])
    term.ui.scores.board = lambda query: next(boards)
    term.ui.scores.replay = {"a": answered(Log(launch("set").header(), []))}.get
    term.key("s", "tab")
    term.until_it_says("It is down.")
    term.key("right")
    term.until_it_says("[bold]a[/nope]\\x1b[2J")
    term.key("enter")
    term.until_it_says("Found 0 of")


def test_a_key_is_bound_anew(terminal, ticktape_home):
    term = terminal()
    term.key("o")
    term.click_on("Key bindings")
    term.key("down", "enter", "j")
    assert re.search(r"▸ Go left +J", term.text)
