"""Games and views from other packages, and what happens when they are broken."""

from pathlib import Path

import attrs
import pytest

from tests.support import toys
from tests.support.terminal_app import inputs_of, launch, saved
from ticktape.engine import Seat
from ticktape.replay.log import Log
from ticktape_terminal.view import GameView, Hold, Question

DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.usefixtures("toy_games")


class CratesView(GameView):
    def draw(self, canvas, state):
        canvas.write(0, 0, f"The walker is in cell {state.walker}", "#00ff00")


class FragileView(GameView):
    def draw(self, canvas, state):
        canvas.write(0, 0, "Fine", "green" if state.walker else "#00ff00")


class ReleasedView(GameView):
    """It uses every name that the first release made public."""

    shown_while_waiting = True

    def size(self, state):
        return 60, 10

    def draw(self, canvas, state):
        canvas.centre(0, f"live {self.host.live}, echo {state.echo!r}, {self.host.game.name}")
        canvas.fill(0, 2, 5, 1, "#003300")
        canvas.button(0, 2, 5, 1, lambda: self.host.send(toys.Shout("clicked")))
        canvas.write(0, 2, "Shout", bold=self.host.preferences.colour_blind)

    def status(self, state):
        return [("Cell", str(state.walker)), *super().status(state)]

    def caption(self, state):
        return f"Caption {state.echo!r}"

    def legend(self, state):
        return [(self.host.key_label("right"), "Stroll")]

    def outcome(self, state):
        return f"Custom: {super().outcome(state)}"

    def hold(self, action):
        return Hold(1.0) if action == "right" else super().hold(action)

    def pressed(self, action, state):
        if action == "right":
            self.host.say(f"Now in {state.walker}")
        else:
            self.host.hint(lambda move: self.host.say(f"Hinted {type(move).__name__}"))

    @classmethod
    def questions(cls, settings):
        limit = str(settings.get("time_limit_s", 60))
        return [Question("Hurry", limit, lambda s: {"time_limit_s": int(s)}, ("60", "7"))]


class PuzzledView(CratesView):
    @classmethod
    def questions(cls, settings):
        return [Question("Name", "", lambda text: {} if not text else 1 / 0)]


SECRETIVE = attrs.evolve(
    toys.CRATES,
    name="secretive",
    clocked=False,
    keys=(),
    seats=lambda state: [
        Seat("Ann", active="x" not in state.echo),
        Seat("Bob", active="x" in state.echo),
    ],
    view=lambda state, seat: attrs.evolve(state, echo=f"{state.echo} as seen by seat {seat}"),
)
MASKED = attrs.evolve(toys.CRATES, name="masked", view=SECRETIVE.view, seats=SECRETIVE.seats)
STILLBORN = attrs.evolve(toys.CRATES, name="stillborn", start=lambda settings, seed: 1 / 0)


def crash_in(home):
    (report,) = saved(home, "reports")
    return Log.load(report).notes[-1][1].details


def test_rules_and_a_picture_are_enough_to_play_and_watch(terminal, ticktape_home):
    term = terminal(launch("crates", time_limit_s=5))
    term.key("enter", "right", "space")
    assert term.says(".@#.")
    term.key(":")
    term.type("shout 1 2")
    term.key("enter")
    assert term.says("is more than shout takes")
    term.key("ctrl+u")
    term.type("[/b]")
    term.key("enter", "escape")
    assert term.says(".@#.[/b]")
    term.until_it_says("Watch replay")
    assert term.says("You won!")
    (down_tick, down), _, (up_tick, up), *_ = inputs_of(saved(ticktape_home)[0])
    assert (down, up) == ("key_down right", "key_up right")
    assert up_tick > down_tick
    term.choose("Watch replay")
    term.until_it_says(".@#.[/b]")


def test_a_game_without_keys_opens_its_prompt_and_keeps_its_secrets(terminal, install):
    install(secretive=f"{__name__}:SECRETIVE")
    term = terminal(launch("secretive"))
    term.key("enter")
    for words in ("shout WORDS", "Ann to move", "as seen by seat 0"):
        assert words in term.text
    term.key("x", "enter")
    assert term.says("as seen by seat 1")


def test_a_view_is_found_through_its_entry_point(terminal, install_view):
    install_view(f"{__name__}:CratesView")
    term = terminal(launch("crates"))
    term.key("enter", "right")
    assert term.says("The walker is in cell 1")


def test_a_view_written_for_the_first_release_works_whole(terminal, install_view, ticktape_home):
    install_view(f"{__name__}:ReleasedView")
    term = terminal(launch("crates"))
    term.key("right")
    assert term.says("Hurry   60 ‹7›")
    term.key("enter")
    assert term.says("Press a key to start.")
    term.click_on("Shout")
    term.run(0.3)
    assert term.state.tick > 0
    assert all(map(term.says, ("live True", "Caption 'clicked'", "→ Stroll", "Cell 0  Score")))
    term.key("right")
    assert term.says("Now in 1")
    term.run(1.2)
    term.key("space")
    term.until_it_says("Hinted")
    term.until_it_says("Custom: You won!")
    log = Log.load(saved(ticktape_home)[0])
    assert log.header.settings.time_limit_s == 7
    ticks = {text: tick for tick, text in inputs_of(saved(ticktape_home)[0])}
    assert ticks["key_up right"] - ticks["key_down right"] >= 0.9 * log.header.game.ticks_per_s
    term.choose("Watch replay")
    assert term.says("live False")


def test_a_plug_ins_view_has_the_whole_state_in_play_and_the_prompt(
    terminal, install, install_view
):
    install(masked=f"{__name__}:MASKED")
    install_view(f"{__name__}:ReleasedView", game="masked")
    term = terminal(launch("masked"))
    term.key("enter", ":", *"hi", "enter", "escape")
    assert term.says("echo 'hi'")
    assert term.says("Caption 'hi'")


def test_a_question_that_raises_is_reported_and_the_game_can_start(terminal, install_view):
    install_view(f"{__name__}:PuzzledView")
    term = terminal(launch("crates"))
    term.key("x")
    assert term.says("set-up has failed: ZeroDivisionError")
    term.key("enter")
    assert term.says("The walker is in cell 0")


@pytest.mark.parametrize(
    ("target", "cause"), [("no_such_module:View", "No module"), ("json:JSONDecoder", "GameView")]
)
def test_a_broken_view_is_reported_and_the_plain_one_stands_in(
    terminal, install_view, target, cause
):
    install_view(target)
    term = terminal(launch("crates"))
    assert term.says("A plain view stands in")
    assert term.says(cause)
    term.key("enter", "right")
    assert term.says(".@#.")


def test_a_broken_game_is_reported_on_the_menu(terminal, install):
    install(lost="no_such_module:GAME")
    term = terminal()
    assert term.says("the game 'lost' failed to load")
    assert term.says("Pac-Man")


def test_a_reducer_that_raises_leaves_a_report_that_replays(terminal, ticktape_home):
    term = terminal(launch("raises"))
    term.key("enter", "right")
    term.run(3)
    term.key("space")
    term.until_it_says("IndexError")
    (report,) = saved(ticktape_home, "reports")
    assert term.dialog_says(str(report))
    assert crash_in(ticktape_home)["caused_by"] == {"event": "key_down", "key": "dig"}
    term.choose("Menu")
    assert term.says("Pac-Man")
    term = terminal((Log.load(report), None))
    term.until_it_says("makes the game raise IndexError")


def test_a_view_that_raises_leaves_a_report(terminal, install_view, ticktape_home):
    install_view(f"{__name__}:FragileView")
    term = terminal(launch("crates"))
    term.key("enter", "right")
    term.until_it_says("The view has hit a bug")
    assert crash_in(ticktape_home)["in"] == "view"
    assert "in draw" in crash_in(ticktape_home)["traceback"]
    term = terminal((Log.load(saved(ticktape_home)[0]), None))
    term.until_it_says("The view has hit a bug")
    assert len(saved(ticktape_home, "reports")) == 2


def test_a_start_that_raises_leaves_a_report(terminal, install, ticktape_home):
    install(stillborn=f"{__name__}:STILLBORN")
    term = terminal(launch("stillborn"))
    term.key("enter")
    assert term.says("ZeroDivisionError")
    assert crash_in(ticktape_home)["error"] == "ZeroDivisionError: division by zero"


def test_the_manuals_view_plays_snake(terminal, install, install_view, tmp_path, monkeypatch):
    code = (DOCS / "terminal.md").read_text("utf-8").split("```python\n")[1].split("```")[0]
    (tmp_path / "snake_in_cells.py").write_text(code, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(DOCS / "snake")
    install(snake="ticktape_snake:GAME")
    install_view("snake_in_cells:SnakeView", game="snake")
    term = terminal(launch("snake"))
    term.key("enter")
    assert term.says("████")
    assert term.colours_of("(") == {"#ff8a8a"}
    term.key("up")
    term.until_it_says("Play again")
    assert term.state.snake[0] == (1, 0)
