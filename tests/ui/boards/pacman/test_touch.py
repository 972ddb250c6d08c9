import pytest

from tests.support.boards import Table
from ticktape.engine import KeyDown, KeyUp, Status
from ticktape.games.pacman import GAME
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.replay.log import Log
from ticktape_ui import Role
from ticktape_ui.boards.pacman import PacmanPresenter

RING = {"mode": "still", "maze": ["#####", "#P..#", "#.#.#", "#...#", "#####"], "ghosts": 0}


def inputs(table):
    log = Log.parse(table.match.log_bytes())
    return [log.event_at(position) for position in log.inputs]


def taps(*keys):
    return [event for key in keys for event in (KeyDown(key), KeyUp(key))]


def where(table):
    return table.state.maze.place(table.state.pacman.cell)


def swipe(table, start, stop, finger=0):
    table.touch("down", *start, finger)
    table.touch("move", *stop, finger)


def test_swipes_chain_without_lifting_and_are_logged_as_keys():
    table = Table("pacman", **RING)
    table.touch("down", 40, 300)  # Well outside the maze.
    for stop, corner in [((140, 305), (3, 1)), ((135, 400), (3, 3)), ((30, 410), (1, 3))]:
        table.touch("move", *stop)
        table.run(0.5)
        assert where(table) == corner
    table.touch("up", 30, 410)
    assert inputs(table) == taps("right", "down", "left")


def test_a_swipe_holds_its_turn_until_the_finger_lifts():
    table = Table(
        "pacman", mode="still", maze=["#P" + "." * 20 + "#", "#" * 15 + ".", "#"], ghosts=0
    )
    table.key("right")
    swipe(table, (500, 300), (500, 400))
    table.run(3)
    assert where(table) == (15, 1)


def test_a_tap_or_a_tremor_steers_nothing():
    table = Table("pacman", **RING)
    table.tap(500, 400)
    table.drag((500, 400), (506, 403), (497, 396))
    assert inputs(table) == []


@pytest.mark.parametrize(("end", "keys"), [("up", ["right", "down"]), ("cancel", ["right"])])
def test_a_flick_counts_as_it_lifts_but_a_cancelled_one_only_lets_go(end, keys):
    table = Table("pacman", **RING)
    swipe(table, (200, 300), (300, 300))
    table.touch(end, 300, 400)
    assert inputs(table) == taps(*keys)


def test_a_resting_palm_does_not_disturb_a_swipe():
    table, (palm, thumb, other) = Table("pacman", **RING), range(3)
    table.touch("down", 900, 600, palm)
    swipe(table, (200, 400), (200, 300), thumb)
    table.touch("up", 900, 600, palm)
    assert inputs(table) == [KeyDown("up")]
    swipe(table, (700, 300), (800, 300), other)
    table.touch("up", 200, 300, thumb)
    assert inputs(table) == [*taps("up"), KeyDown("right")]
    table.touch("up", 800, 300, other)
    assert inputs(table) == taps("up", "right")


def test_a_finger_that_stays_down_through_a_pause_still_steers():
    table = Table("pacman", **RING)
    swipe(table, (200, 300), (300, 300))
    table.match.pause()
    table.match.resume()
    table.touch("move", 400, 300)
    table.touch("up", 400, 300)
    assert inputs(table) == taps("right", "right")


@pytest.mark.parametrize("size", [(1024, 712), (800, 1224), (390, 788)])
def test_a_thumb_slides_round_the_pad(size):
    table = Table("pacman", size=size, options={"touch_pad": True}, **RING)
    table.touch("down", *table.area("Go right").box.centre)
    table.run(0.5)
    table.touch("move", *table.area("Go down").box.centre)
    table.run(0.5)
    table.touch("up", *table.area("Go down").box.centre)
    assert (where(table), inputs(table)) == ((3, 3), taps("right", "down"))


def test_without_the_pad_only_a_screen_reader_has_its_keys():
    table = Table("pacman", **RING)
    table.press("Go right")
    assert inputs(table) == []
    table.board.activate(table.area("Go right"))
    assert inputs(table) == taps("right")


def test_a_replay_has_no_keys():
    assert Table("pacman", role=Role.WATCH, options={"touch_pad": True}).areas() == []


@pytest.mark.parametrize(
    ("maze", "own"), [("clover", []), ("generated", []), (RING["maze"], ["Yours"])]
)
def test_the_mazes_are_offered_and_ones_own_is_kept(maze, own):
    _, offer = PacmanPresenter.offers(GAME.read_settings({"maze": maze}))
    mazes = {
        one.title: GAME.read_settings({offer.setting: one.value}).maze for one in offer.options
    }
    assert list(mazes) == ["Lantern", "Harbour", "Clover", "Surprise", *own]
    assert mazes["Harbour"] == BUILT_IN["harbour"]
    assert GAME.read_settings({"maze": maze}).maze in mazes.values()


def test_the_lesson_can_be_done_by_its_own_words():
    lesson = PacmanPresenter.lesson
    table = Table("pacman", lesson.seed, **lesson.settings)
    swipes = {"R": (80, 0), "L": (-80, 0), "U": (0, -80), "D": (0, 80)}
    script = [["R"], ["D", "L"], ["RD"], ["U", "L", "D", "L"]]
    for step, strokes in zip(lesson.steps[:-1], script, strict=True):
        assert not step.done(table.state)
        for chain in strokes:
            x, y = 500, 400
            table.touch("down", x, y)
            for way in chain:
                x, y = x + swipes[way][0], y + swipes[way][1]
                table.touch("move", x, y)
                table.frames()
            table.run(1.6)
            table.touch("up", x, y)
        assert step.done(table.state)
    assert not lesson.steps[-1].done(table.state)
    while table.state.status is Status.PLAYING:
        for event in GAME.bot().move(table.state, 0):
            table.match.send(event)
        table.frames(1, 1 / 60)
    assert lesson.steps[-1].done(table.state)
