import attrs
import pytest

from tests.support.duel import DUEL, SHOTS, Shoot
from tests.support.pages import Pages
from ticktape.play.background import AtOnce
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape.play.turns import turns_in
from ticktape.replay.log import Log
from ticktape_ui import Missed, Presenter
from ticktape_ui.pages.game_page import Phase

UNCLOCKED = attrs.evolve(DUEL, clocked=False)


class Coach(Presenter):
    has_review = True

    def draw(self, frame):
        return ()

    def review(self, before, after, best):
        if after.shots[-1] != best[0].cell:
            return Missed(f"{best[0].cell} was better", f"You shot {after.shots[-1]}", best)
        return None


@pytest.fixture
def coached(tmp_path, install):
    install(duel="tests.support.duel:DUEL")
    return Pages(tmp_path, find_presenter=lambda game: Coach)


def shoot(pages, wild):
    """A whole game for two people, who shoot as the bot would but for the `wild` shots."""
    pages.play("duel", computers=[False, False])
    for number in range(SHOTS):
        pages.page.host.send(Shoot(wild.get(number, 7)))
    pages.until(lambda: pages.page.phase is Phase.RESULT)
    pages.press("Review")
    pages.until(lambda: pages.page.is_done)


def test_a_review_lists_the_turns_that_fell_short_and_shows_or_retries_one(coached):
    shoot(coached, {2: 1, 5: 3})
    assert coached.says("2 of 40 turns")
    assert [(row.title, row.detail) for row in coached.rows()] == [
        ("7 was better", "Turn 2 of Player · You shot 1"),
        ("7 was better", "Turn 3 of Player · You shot 3"),
    ]
    coached.open_row(1)
    coached.press("Show me")
    assert coached.page.board.host.seat == 1
    coached.run(2.5)
    assert coached.page.playback.state.shots == (7, 7, 1, 7, 7, 7)

    coached.app.back()
    coached.open_row(0)
    coached.press("Try it again")
    assert (coached.state.shots, coached.page.match.seat) == ((7, 7), 0)


def test_a_faultless_game_says_so(coached):
    shoot(coached, {})
    assert coached.says("No turn could have been played better.")


def test_only_peoples_finished_turns_are_found_and_a_moment_ends_one():
    game = attrs.evolve(
        DUEL, moment=lambda before, after: "Hum" * (after.hums > before.hums) or None
    )
    match = Match(Launch(game).header())
    match.press("hum")
    match.send(Shoot(1))
    for _ in range(8):
        match.advance(0.25)
    turns = AtOnce().run(turns_in(Log.parse(match.log_bytes(), game=game))).result()
    assert match.state.shots == (1, 7)
    assert [(one.seat, one.position, one.after.shots) for one in turns] == [
        (0, 0, ()),
        (0, 1, (1,)),
    ]


@pytest.mark.parametrize(
    ("game", "pace", "ticks"), [(UNCLOCKED, "slow", 20), (UNCLOCKED, "fast", 3), (DUEL, "fast", 10)]
)
def test_the_computers_pace_changes_their_delay_only_where_no_clock_counts(game, pace, ticks):
    match = Match(Launch(game).header())
    match.set_pace(pace)
    match.send(Shoot(1))
    while len(match.state.shots) < 2:
        match.advance(0.1)
    assert match.state.tick == ticks + 1
