import math
from itertools import pairwise
from pathlib import Path

import attrs
import numpy as np
import pytest

from tests.games.pacman.playing import begin, states
from tests.support.boards import Table, nodes_in, render
from ticktape.games.pacman import GAME
from ticktape.games.pacman.rules import REBIRTH_TICKS
from ticktape.games.pacman.state import Ghost, Mood
from ticktape.replay.log import Log
from ticktape_ui import Art, Box, Image, Role, Stamps, icon
from ticktape_ui.boards.pacman import PacmanPresenter, art, motion, palette, sounds

ARCADE = Path(__file__).parents[4] / "replays" / "pacman" / "arcade-two-levels.jsonl.gz"
LANE = ["############", "#P        G#", "############"]
LARGEST = ["." * 200, ".#" * 100] * 100
LARGEST[100] = "." * 100 + "P" + "." * 99


@pytest.fixture(scope="module")
def arcade():
    log = Log.load(ARCADE)
    seen = [log.header.start()]
    for event in log.events():
        seen.append(log.header.game.apply(seen[-1], event))
    return seen


def watch(seen, each_s=0, **options):
    table = Table("pacman", size=(300, 200), role=Role.WATCH, **options)
    for at, state in enumerate(seen):
        table.board.show(state, elapsed_s=each_s, jumped=at == 0)
        table.draw()
    return table


def arts(table):
    return [image.art for image in nodes_in(table.board.scene.children, Image)]


def stamps(table):
    return list(nodes_in(table.board.scene.children, Stamps))


def pixels_of(table, colour, tolerance=40):
    return pixels_in(table.picture(), colour, tolerance)


def pixels_in(picture, colour, tolerance):
    """The columns and rows of the pixels that are about that colour."""
    image = np.asarray(picture, dtype=int)
    rows, columns = np.nonzero(np.abs(image - np.multiply(colour[:3], 255)).max(axis=2) < tolerance)
    return columns, rows


def test_no_actor_ever_leaps_but_through_the_tunnel(arcade):
    for before, after in pairwise(arcade):
        if before.stage.began_tick != after.stage.began_tick:
            continue
        moves = [(motion.pacman_place(before), motion.pacman_place(after))]
        moves += [
            (motion.ghost_place(before, index), motion.ghost_place(after, index))
            for index, ghost in enumerate(after.ghosts)
            if ghost.on_board and before.ghosts[index].on_board
        ]
        for move in moves:
            assert not 1 / 7 + 1e-9 < math.dist(*move) < after.maze.width - 1, after.tick


def test_he_glides_within_a_tick_and_his_mouth_moves():
    table = Table("pacman", mode="still", maze=LANE)
    table.key("right")
    backs, areas = [], []
    for _ in range(5):
        table.frames(1, 1 / 120)
        columns, _ = pixels_of(table, palette.PACMAN)
        backs.append(columns.min())
        areas.append(len(columns))
    assert all(2 <= step <= 7 for step in np.diff(backs))  # A cell is 72 pixels.
    assert max(areas) > 1.05 * min(areas)


@pytest.mark.parametrize(("row", "way"), [("#P#G        #", 1), ("#P#        G#", -1)])
def test_a_ghost_looks_where_it_goes(row, way):
    table = Table("pacman", maze=["#" * 13, row, "#" * 13])
    table.run(0.3)
    body, _ = pixels_of(table, palette.ghost_colour(0))
    whites, _ = pixels_of(table, palette.EYE, tolerance=8)
    looking = (whites.min() + whites.max() - body.min() - body.max()) / 2
    assert looking * way > 2


def test_an_eaten_dot_is_gone_from_the_screen():
    table = Table("pacman", mode="still", maze=["#" * 11, "#.  P  ...#", "#" * 11], ghosts=0)
    before = len(pixels_of(table, palette.DOT, tolerance=4)[0])
    table.key("right")
    table.run(1)
    assert len(pixels_of(table, palette.DOT, tolerance=4)[0]) == pytest.approx(before / 4, rel=0.1)


def test_a_huge_maze_scrolls_to_keep_him_in_sight():
    table = Table("pacman", maze=["." * 120] * 99 + ["." * 100 + "P" + "." * 19], ghosts=0)
    table.key("left")
    table.run(0.3)
    columns, _ = pixels_of(table, palette.PACMAN)
    assert 12 < np.ptp(columns) < 30


def test_only_what_is_in_sight_is_in_the_scene():
    table = Table("pacman", maze=LARGEST, ghosts=64, mode="still")
    table.key("left")
    table.run(2)
    cells_in_sight = 1024 * 712 / 24**2
    assert cells_in_sight < sum(len(one.places) for one in stamps(table)) < 5 * cells_in_sight
    assert sum(one.paint is art.ghost for one in arts(table)) < 10


@pytest.mark.parametrize("key", ["left", "up", "right"])
def test_scrolling_makes_one_block_in_a_frame_and_leaves_no_gap(key):
    table = Table("pacman", maze=LARGEST, ghosts=0, fruit_after_s=99)
    table.key(key)
    table.run(1)
    made = []
    for _ in range(150):
        before = {one.places[:1] for one in stamps(table) if len(one.arts) > 1}
        table.frames(1, 1 / 60)
        made.append(len({one.places[:1] for one in stamps(table) if len(one.arts) > 1} - before))
    assert max(made) == 1
    scrolled = pixels_of(table, palette.DOT, tolerance=4)
    table.board.rebuild()
    table.draw()
    assert np.array_equal(scrolled, pixels_of(table, palette.DOT, tolerance=4))


@pytest.mark.parametrize("width", [7, 8, 9, 16, 17])
def test_each_dot_is_drawn_once_at_any_width(width):
    table = Table("pacman", maze=["P" + "." * (width - 1), *["." * width] * 8], ghosts=0)
    places = [place for one in stamps(table) for place in one.places]
    assert len(places) == len(set(places)) == 9 * width - 1


def test_the_eyes_of_a_ghost_that_is_eaten_far_from_home_get_there():
    state = begin("G" + "." * 199, *["." * 200] * 98, "." * 199 + "P", mode="arcade")
    far = 50 * 200 + 100
    eaten = Ghost(far, far, None, None, REBIRTH_TICKS, 10, Mood.EATEN)
    flight = [attrs.evolve(state, tick=tick, ghosts=(eaten,)) for tick in range(101)]
    places = [motion.ghost_place(state, 0) for state in flight]
    assert (places[0], places[-1]) == ((100, 50), (0, 0))
    assert max(math.dist(*step) for step in pairwise(places)) < 1.5


def test_the_arrow_shows_a_held_turn_after_a_tap_of_another_key():
    table = Table("pacman", mode="still", maze=LANE)
    table.key("right")
    assert icon("next") not in arts(table)
    table.host.press("down")
    table.key("right")
    assert icon("next") in arts(table)


def test_every_deed_has_its_sound(arcade):
    assert set(watch(arcade[::5], 1 / 12).heard) == set(sounds.EFFECTS) - {sounds.COUNTDOWN}


def test_the_last_ten_seconds_are_counted_down():
    seen = list(states(begin(*LANE, time_limit_s=12), 720))[::20]
    assert watch(seen).heard.count(sounds.COUNTDOWN) == 10


@pytest.mark.parametrize("calm", [False, True])
def test_reduced_motion_keeps_the_points_and_leaves_out_the_rings(arcade, calm):
    at = next(at for at, state in enumerate(arcade) if state.stage.ghosts_eaten)
    table = watch(arcade[: at + 1], options={"reduced_motion": calm})
    assert table.says("+200")
    assert (Art(art.ring) in arts(table)) is not calm


@pytest.mark.parametrize("options", [{}, {"reduced_motion": True, "colour_blind": True}])
@pytest.mark.parametrize("role", [Role.WATCH, Role.PICTURE])
def test_seeking_backward_at_any_size_is_silent(arcade, options, role):
    table = Table("pacman", role=role, options=options)
    sizes = [(1, 1), (90, 60), (800, 1200), (1920, 1000)]
    for turn, position in enumerate(range(len(arcade) - 1, 0, -331)):
        table.size = sizes[turn % len(sizes)]
        table.board.show(arcade[position], arcade[position - 1], 0.5, jumped=True)
        table.draw()
        if turn < len(sizes):
            table.picture()
    assert table.heard == []


def test_the_break_says_what_follows():
    table = Table("pacman", mode="arcade", maze=["#P.#"], ghosts=0, time_limit_s=1, lives=2)
    table.run(2.5)
    assert (table.texts(), table.board.caption()) == (["Out of time. Last life"], "Out of time")


def test_the_status_line_and_the_result():
    table = Table("pacman", mode="still", maze=["#P.G.#"], time_limit_s=90)
    status = {"Score": "0", "Time left": "1:30", "Dots": "2", "Fruit": "in 30 s"}
    assert dict(table.board.status()) == status
    table.key("right")
    table.run(3)
    assert table.board.outcome() == "Caught!"


def test_the_help_pictures_show_each_ghost_and_each_mood():
    characters, moods = (page.picture for page in PacmanPresenter.help_pages if page.picture)
    wanted = {
        characters: [palette.ghost_colour(kind) for kind in range(4)],
        moods: [palette.ghost_colour(0), palette.FRIGHTENED, palette.RECOVERING, palette.EYE],
    }
    for picture, colours in wanted.items():
        image = render(picture(Box(0, 0, 400, 400)), (400, 400))
        for at, colour in enumerate(colours):
            quarter = image.crop((x := at % 2 * 200, y := at // 2 * 200, x + 200, y + 200))
            assert len(pixels_in(quarter, colour, 25)[0]) > 300


@pytest.mark.parametrize("rows", [LANE, LARGEST])
def test_each_maze_on_offer_has_a_picture_of_its_walls(rows):
    _, offer = PacmanPresenter.offers(GAME.read_settings({"maze": rows}))
    for option in offer.options[:3] + offer.options[4:]:
        image = render(option.picture(Box(0, 0, 140, 100)), (140, 100))
        assert (np.asarray(image).max(axis=2) > 70).sum() > 300, option.title
