import pytest

from tests.games.pacman.playing import begin, play, states, where
from ticktape.engine import TICK
from ticktape.games.pacman import GAME

JUNCTION_AT_6 = ("##########", "#P.......#", "######.###", "######.###", "##########")
TICKS_TO_JUNCTION = 40


def test_he_stands_until_the_first_direction():
    assert where(play(begin(*JUNCTION_AT_6), 200)) == (1, 1)


def test_he_moves_a_cell_every_8_ticks_until_a_wall():
    columns = [where(state)[0] for state in states(play(begin(*JUNCTION_AT_6), "right"), 80)]
    assert columns[7::8] == [2, 3, 4, 5, 6, 7, 8, 8, 8, 8]
    assert [columns.count(x) for x in range(2, 8)] == [8] * 6


@pytest.mark.parametrize(("ticks_early", "ends_at"), [(0, (6, 3)), (15, (6, 3)), (16, (8, 1))])
def test_a_tapped_turn_is_kept_for_15_ticks(ticks_early, ends_at):
    state = play(begin(*JUNCTION_AT_6), "right", TICKS_TO_JUNCTION - ticks_early, "down", 99)
    assert where(state) == ends_at


@pytest.mark.parametrize(("held_ticks", "ends_at"), [(99, (6, 3)), (25, (6, 3)), (24, (8, 1))])
def test_a_turn_is_kept_while_its_key_is_held(held_ticks, ends_at):
    state = play(begin(*JUNCTION_AT_6), "right", "+down", held_ticks, "-down", 99)
    assert where(state) == ends_at


@pytest.mark.parametrize(("ticks_late", "ends_at"), [(3, (6, 3)), (4, (8, 1))])
def test_a_late_turn_is_taken_while_he_is_still_in_the_junction(ticks_late, ends_at):
    state = play(begin(*JUNCTION_AT_6), "right", TICKS_TO_JUNCTION + ticks_late, "down", 99)
    assert where(state) == ends_at


def test_the_latest_key_wins_and_releasing_another_changes_nothing():
    assert where(play(begin(*JUNCTION_AT_6), "+right", 1, "+down", "-right", 99)) == (6, 3)
    assert where(play(begin(*JUNCTION_AT_6), "right", "+down", 9, "+right", 99)) == (8, 1)


@pytest.mark.parametrize("tapped_at", range(1, TICKS_TO_JUNCTION - 3))
def test_a_held_key_counts_again_after_a_tap_of_another(tapped_at):
    script = "right", "+down", tapped_at, "+right", 3, "-right", 99
    assert where(play(begin(*JUNCTION_AT_6), *script)) == (6, 3)
    assert where(play(begin(*JUNCTION_AT_6), *script, rules=1)) == (8, 1)


@pytest.mark.parametrize(
    ("script", "ends_at", "under_rules_1"),
    [
        pytest.param(["+down", 10, "right"], (3, 4), (4, 2), id="a tapped turn, then the held one"),
        pytest.param(["+down", 10, "+right"], (4, 2), (4, 2), id="the later key wins"),
        pytest.param(["+right", "+down"], (1, 3), (1, 3), id="both are closed"),
        pytest.param(["+down", 10, "right", 9, "-down"], (4, 2), (4, 2), id="let go"),
        pytest.param(["+down", 9, "+up", 3, "-up"], (1, 3), (1, 0), id="an opposite tap"),
        pytest.param(["+down", 9, "+up"], (1, 0), (1, 0), id="opposites do not take turns"),
        pytest.param(["+down", 9, "+up", 40, "-up"], (1, 3), (1, 0), id="from a standstill"),
    ],
)
def test_keys_that_are_held_together(script, ends_at, under_rules_1):
    steps = begin("#P####", "#.####", "#....#", "#.#.##", "###.##", "######")
    assert where(play(steps, *script, 99)) == ends_at
    assert where(play(steps, *script, 99, rules=1)) == under_rules_1


def test_where_the_later_key_meets_a_wall_the_earlier_one_leads_on():
    stairs = begin("#####", "#P.##", "##..#", "###.#", "#####")
    assert where(play(stairs, "+right", "+down", 99)) == (3, 3)
    assert where(play(stairs, "+right", "+down", 99, rules=1)) == (2, 2)


def test_he_turns_back_on_the_tick_that_the_opposite_key_is_let_go():
    state = play(begin(*JUNCTION_AT_6), "+right", 21, "+left", 2, "-left")
    assert state.pacman == play(begin(*JUNCTION_AT_6), "right", 21, "left", 2, "+right").pacman


@pytest.mark.parametrize(
    ("in_the_break", "ends_at"),
    [([119], (8, 1)), (["-right", 119], (1, 1)), (["up", 119], (8, 1)), ([110, "down", 9], (1, 2))],
)
def test_a_key_held_since_the_last_life_counts_in_the_next(in_the_break, ends_at):
    rows = "##########", "#P       #", "# #######", "#"
    state = begin(*rows, mode="arcade", time_limit_s=2, fruit_after_s=99)
    state = play(state, "+right", 121)
    assert state.stage.halt
    assert where(play(state, *in_the_break, 90)) == ends_at


def test_the_held_keys_are_in_the_summary_once_each_in_the_order_pressed():
    state = play(begin(*JUNCTION_AT_6), "+up", "+down", "+right", "+up", "-down", "-left")
    assert GAME.summary(state)["detail"]["pacman"]["held"] == ["right", "up"]


def test_a_stray_release_does_not_prolong_a_turn():
    assert where(play(begin(*JUNCTION_AT_6), "right", 20, "down", 10, "-down", 99)) == (8, 1)


@pytest.mark.parametrize("ticks_out", range(1, 26))
def test_reversing_takes_no_time(ticks_out):
    turned = play(begin(*JUNCTION_AT_6), "right", ticks_out, "left")
    assert play(turned, ticks_out - 1).pacman.moving
    back = play(turned, ticks_out)
    assert where(back) == (1, 1)
    assert not back.pacman.moving


def test_reversing_then_turning_is_no_short_cut():
    state = play(begin(*JUNCTION_AT_6), "right", TICKS_TO_JUNCTION - 3, "left", "down", 2)
    assert where(state) == (5, 1)


def test_reversing_in_a_corner_stops_him_at_its_wall():
    state = play(begin(*JUNCTION_AT_6), "right", TICKS_TO_JUNCTION, "down", "up", 30)
    assert where(state) == (6, 1)


@pytest.mark.parametrize(
    ("key", "cell"), [("left", (2, 1)), ("right", (0, 1)), ("up", (1, 2)), ("down", (1, 0))]
)
def test_he_wraps_in_every_direction(key, cell):
    assert where(play(begin("#.#", ".P.", "#.#"), key, 16)) == cell


def test_an_edge_does_not_wrap_onto_a_wall():
    assert where(play(begin("####", ".P.#", "####"), "left", 40)) == (0, 1)


def test_a_quiet_tick_returns_the_state_that_it_was_given():
    state = play(begin(mode="chase"), "left", 1)
    assert GAME.reduce(state, TICK) is state
