from enum import StrEnum
from typing import Annotated, Literal

import attrs
import pytest

from tests.support.pages import Pages
from tests.support.toys import CRATES, start
from ticktape import Between, Bot, OneOf, Seat
from ticktape_ui import Presenter
from ticktape_ui.pages.parts import Choice, Entry, Stepper, Toggle


class Weather(StrEnum):
    DRY = "dry"
    WET = "wet"


@attrs.frozen
class Settings:
    width: Annotated[int, Between(4, 6)] = 4
    time_limit_s: Annotated[int, Between(5, 600), "until the roof falls"] = 30
    lamps: bool = False
    weather: Weather = Weather.DRY
    rock: Literal["chalk", "flint"] = "chalk"
    tool: Annotated[str, OneOf(("pick", "axe", "spade", "spoon", "drill"))] = "pick"
    motto: Annotated[str, Between(0, 9)] = ""
    crew: Annotated[tuple[Seat, ...], Between(1, 3)] = (Seat("Ann"),)
    veins: tuple[int, ...] = ()


MINE = attrs.evolve(
    CRATES,
    name="mine",
    settings=Settings,
    start=start,
    seats=lambda state: state.settings.crew,
    bots=tuple(Bot(name, lambda view, seat: []) for name in ("strong", "fair", "weak")),
)


class Confused(Presenter):
    @classmethod
    def offers(cls, settings):
        raise KeyError("depth")


@pytest.fixture
def mine(pages, install):
    install(mine=f"{__name__}:MINE")
    pages.get_ready("mine")
    pages.choose("Players", "1")
    return pages


def started(pages):
    pages.press("Start")
    return pages.page.match.header.settings


def fields(pages):
    return {one.label: type(one) for one in pages.parts(Choice | Entry | Stepper | Toggle)}


def test_a_plug_ins_form_is_made_from_the_types_of_its_settings(mine):
    mine.part("More settings").change(True)
    assert fields(mine) == {
        "Players": Choice,
        "Name of player 1": Entry,
        "Seat 1": Choice,
        "More settings": Toggle,
        "Width": Choice,
        "Time limit (seconds)": Stepper,
        "Lamps": Toggle,
        "Weather": Choice,
        "Rock": Choice,
        "Tool": Stepper,
        "Motto": Entry,
    }
    assert mine.says("Until the roof falls")
    mine.choose("Width", "6")
    mine.part("Time limit (seconds)").on.run()
    mine.part("Lamps").change(True)
    mine.choose("Weather", "Wet")
    mine.part("Tool").back.run()
    mine.part("Motto").change("Dig")
    mine.choose("Players", "2")
    crew = Seat("Ann"), Seat("Ada", "fair")
    assert started(mine) == Settings(6, 35, True, Weather.WET, "chalk", "drill", "Dig", crew)


@pytest.mark.parametrize(("typed", "cause"), [("9999", "out of range"), ("soon", "soon")])
def test_a_refused_value_stays_in_sight_with_its_cause(pages, typed, cause):
    pages.get_ready("crates")
    pages.part("Time limit (seconds)").change(typed + "000" * (typed == "9999"))
    assert cause in pages.page.complaint
    assert pages.part("Time limit (seconds)").text.startswith(typed)
    assert pages.part("Start").run is None
    pages.part("Time limit (seconds)").change("37")
    assert started(pages).time_limit_s == 37


@pytest.mark.parametrize(
    ("game", "settings"), [("set", {"mode": "full"}), ("vatikan", {}), ("mine", {})]
)
def test_an_added_player_is_a_computer_in_every_game(mine, game, settings):
    mine.get_ready(game, **settings)
    mine.choose("Players", "3")
    mine.press("Start")
    seats = mine.page.game.seats(mine.state)
    assert [seat.bot is not None for seat in seats] == [False, True, True]
    assert len({seat.name for seat in seats}) == 3


def test_namesakes_are_told_apart(mine):
    mine.choose("Players", "2")
    mine.part("Name of player 2").change(" ann ")
    assert mine.says("ann is taken: one will be ann 2.")
    assert [seat.name for seat in started(mine).crew] == ["Ann", "ann 2"]


def test_the_last_choices_come_back_for_each_game_and_mode(pages):
    for mode, maze in (("Still", "Clover"), ("Arcade", "Harbour")):
        pages.get_ready("pacman")
        pages.choose("Mode", mode)
        pages.choose("Maze", maze)
        pages.press("Start")
    later = Pages(pages.app.platform.home)
    later.get_ready("pacman")
    shown = [(later.chosen("Mode"), later.chosen("Maze"))]
    for mode in ("Still", "Chase"):
        later.choose("Mode", mode)
        shown.append((mode, later.chosen("Maze")))
    assert shown == [("Arcade", "Harbour"), ("Still", "Clover"), ("Chase", "Lantern")]

    later.get_ready("pacman", seed=7)
    assert (later.chosen("Mode"), later.chosen("Maze")) == ("Chase", "Lantern")
    later.app.close()


def test_what_the_form_cannot_show_is_not_remembered(mine):
    mine.play("mine", veins=[1, 2], lamps=True)
    mine.get_ready("mine")
    assert mine.part("More settings").value, "a changed setting is never out of sight"
    assert started(mine) == Settings(lamps=True)


def test_choices_that_another_mode_refuses_wait_for_their_own(pages):
    pages.get_ready("set", mode="full")
    pages.choose("Players", "3")
    pages.choose("Mode", "Puzzle")
    assert not pages.page.complaint
    assert "Players" not in fields(pages)
    pages.choose("Mode", "Full game")
    assert started(pages).players == 3


def test_a_broken_set_up_gives_way_to_the_plain_form(pages, install):
    install("ticktape.presenters", crates=f"{__name__}:Confused")
    pages.get_ready("crates")
    assert pages.says("KeyError: 'depth'")
    assert "Width" in fields(pages)


def test_a_value_that_the_player_brought_stays_on_offer(pages):
    pages.get_ready("pacman", maze=["#####", "#P..#", "#####"], ghosts=0)
    pages.choose("Maze", "Clover")
    pages.choose("Maze", "Yours")
    assert len(started(pages).maze) == 3
