import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.pages import Pages
from ticktape import DataError
from ticktape.engine.registry import GAMES
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape_ui import Box, Rect, Touch, theme
from ticktape_ui.boards.pacman.editing import EDITOR
from ticktape_ui.pages.about import AboutPage
from ticktape_ui.pages.editor.draft import line_between
from ticktape_ui.pages.editor.editor import EditorPage, open_editor
from ticktape_ui.pages.importing import import_text
from ticktape_ui.pages.parts import Drawing
from ticktape_ui.pages.shelf import shelf_of
from ticktape_ui.sharing import Sharing

PACMAN = GAMES.get("pacman")
ROOM = ("#######", "#.....#", "#.....#", "#..P..#", "#######")
CELL = 40


def edit(pages, grid=ROOM, name="Room", **others):
    shelf = shelf_of(pages.app, PACMAN)
    open_editor(pages.app, shelf, lambda: shelf.add(name, grid), others)
    pages.frames()
    return shelf


def scene(pages):
    width, height = pages.page.draft.size
    return list(pages.parts(Drawing)[1].draw(Box(0, 0, width * CELL, height * CELL)))


def touch(pages, phase, x, y, finger=0):
    scene(pages)
    pages.parts(Drawing)[1].touched(Touch(finger, phase, (x + 0.5) * CELL, (y + 0.5) * CELL))
    pages.frames()


def stroke(pages, *places):
    touch(pages, "down", *places[0])
    for place in places[1:]:
        touch(pages, "move", *place)
    touch(pages, "up", *places[-1])


def test_a_maze_is_drawn_from_nothing_played_and_keeps_its_record(pages):
    pages.get_ready("pacman", mode="still", ghosts=3)
    pages.press("My mazes")
    pages.press("New maze")
    pages.choose("Begin with", "Nothing")
    stroke(pages, (2, 2), (5, 2))
    assert pages.page.draft.grid[2] == "#.####.......####.#"
    drawn = pages.page.draft.grid
    pages.press("Play")
    assert (pages.state.maze.rows, pages.state.stage.settings.mode) == (drawn, "still")
    pages.app.back()
    pages.app.back()
    assert [row.title for row in pages.rows()] == ["My maze"]
    pages.app.back()
    pages.frames()
    pages.choose("Maze", "My maze")


def test_each_maze_has_its_own_best(pages):
    shelf = edit(pages, ("####", "#P.#", "####"), mode="still")
    shelf.add("Untried", ROOM)
    pages.press("Play")
    pages.run(2)
    for key in "right", "left":
        pages.key(key)
        pages.frames(130 if key == "right" else 8, 0.25)
    pages.key("right")
    pages.run(4)
    assert pages.state.finished
    pages.app.go_home()
    pages.get_ready("pacman", mode="still")
    pages.press("My mazes")
    assert [row.value.startswith("Best") for row in pages.rows()] == [True, False]


def test_a_stroke_is_one_step_and_is_saved(pages):
    shelf = edit(pages)
    pages.press("Mirror")
    stroke(pages, (1, 1), (2, 1))
    painted = ("#######", "###.###", "#.....#", "###P###", "#######")
    assert shelf.load("Room") == painted
    pages.press("Undo")
    assert shelf.load("Room") == ROOM
    assert pages.part("Undo").run is None
    pages.press("Redo")
    assert shelf.load("Room") == painted


def test_a_second_finger_or_a_cancelled_one_paints_nothing(pages):
    edit(pages)
    touch(pages, "down", 1, 1)
    touch(pages, "cancel", 1, 1)
    touch(pages, "down", 1, 1)
    touch(pages, "down", 2, 2, finger=1)
    touch(pages, "move", 2, 1)
    touch(pages, "up", 2, 1)
    touch(pages, "up", 2, 2, finger=1)
    assert (pages.page.draft.grid, pages.page.draft.earlier) == (ROOM, [])


def test_by_keys_alone(pages):
    shelf = edit(pages)
    pages.key("m", "m", "4", "left", "space", "7", "up")
    pages.key_down("right", shift=True)
    assert shelf.load("Room") == ("#######", "#.  ..#", "#.P...#", "#.. ..#", "#######")
    pages.key_down("z", ctrl=True)
    assert shelf.load("Room")[1] == ROOM[1]


def test_what_is_wrong_shows_at_once_and_where(pages):
    edit(pages)
    stroke(pages, (2, 1), (2, 3))
    assert pages.says("He cannot reach 6 dots: see row 2, column 2.")
    marks = [node for group in scene(pages)[2:] for node in group.children]
    red = {(one.box.x / CELL, one.box.y / CELL) for one in marks if isinstance(one, Rect)}
    assert red == {(x, y) for x in (1, 5) for y in (1, 2, 3)}
    assert marks[0].colour[:3] == theme.BAD[:3]
    assert (pages.part("Play").run, pages.part("Share").run) == (None, None)


@given(st.lists(st.text("#. oPG-", min_size=4, max_size=4), min_size=2, max_size=4))
def test_the_editor_and_the_rules_agree_on_what_can_be_played(rows):
    grid = tuple(rows)
    try:
        PACMAN.read_settings({"maze": rows})
    except DataError:
        assert EDITOR.flaws(grid)
    else:
        assert [flaw.text for flaw in EDITOR.flaws(grid)] in ([], ["There is no dot to eat."])


@pytest.mark.parametrize(
    ("grid", "verdict"),
    [
        (("#####", "#P..#", "#####", "#G###"), "It can be won: the bot did it in 0:3"),
        (("#####", "#PG.#", "#####"), "The bot could not win in 3 tries. Caught!"),
    ],
)
def test_the_bot_says_whether_it_can_win(pages, grid, verdict):
    edit(pages, grid)
    assert pages.says("The bot is trying it")
    pages.run(0.7)
    assert pages.says(verdict)


def test_resizing_keeps_the_border_and_the_one_pacman(pages):
    shelf = edit(pages)
    pages.press("Size")
    pages.part("Width").on.run()
    pages.part("Height").on.run()
    pages.part("Width").back.run()
    pages.press("Done")
    grid = shelf.load("Room")
    assert (len(grid[0]), len(grid), "".join(grid).count("P")) == (7, 6, 1)
    assert grid[0] == grid[-1] == "#######"
    assert pages.page.draft.undone == []


def test_a_link_and_a_file_each_bring_it_to_a_friend(tmp_path):
    sent = []
    ann = Pages(
        tmp_path / "a", sharing=Sharing(copy=lambda t, _: sent.append(t), hand_over=sent.append)
    )
    edit(ann, BUILT_IN["clover"], "Lucky")
    for way in "Copy a link", "Save the file":
        ann.press("Share")
        ann.press(way)
    link, file = sent
    (tmp_path / file.name).write_bytes(b"\xef\xbb\xbf" + file.data.replace(b"\n", b"\r\n"))
    bob = Pages(tmp_path / "b")
    assert len(link) < 700
    assert import_text(bob.app, link) is None
    assert isinstance(bob.page, EditorPage)
    bob.app.import_file(tmp_path / "Lucky.lay")
    assert shelf_of(bob.app, PACMAN).readable() == {"Lucky": ann.page.draft.grid}
    assert not bob.app.dialogs


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty"),
        (b"###\n#x#\n", "unknown symbol 'x' at [1, 1]"),
        (b"\xff\xfe\xfd", ""),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(pages, tmp_path, data, cause):
    (tmp_path / "bad.lay").write_bytes(data)
    pages.app.import_file(tmp_path / "bad.lay")
    assert pages.says("This maze cannot be opened")
    assert pages.says(cause)
    assert shelf_of(pages.app, PACMAN).names() == []


def test_a_name_that_is_taken_is_refused_and_a_deletion_can_be_undone(pages):
    shelf = edit(pages)
    shelf.add("Hall", BUILT_IN["clover"])
    pages.press("Rename or delete")
    pages.press("Rename")
    for name in "Hall", "Den":
        pages.part("Name").change(name)
        pages.press("Rename")
        assert pages.says("Another maze has that name") == (name == "Hall")
    pages.press("Rename or delete")
    pages.press("Delete")
    assert shelf.names() == ["Hall"]
    pages.app.undo()
    assert shelf.load("Den") == ROOM


@given(*[st.tuples(st.integers(-9, 9), st.integers(-9, 9))] * 2)
def test_a_quick_stroke_leaves_no_gap(start, stop):
    line = list(line_between(start, stop))
    assert (line[0], line[-1]) == (start, stop)
    assert len(line) == 1 + abs(start[0] - stop[0]) + abs(start[1] - stop[1])


def test_the_verdict_waits_for_the_finger_and_a_finger_that_never_lifts_is_forgotten(pages):
    edit(pages)
    touch(pages, "down", 3, 3)
    assert not pages.says("needs one place")
    pages.app.open(AboutPage(pages.app))
    pages.app.back()
    pages.frames()
    assert pages.says("needs one place")
    for phase in ("down", "up"):
        touch(pages, phase, 3, 1, finger=1)
    assert pages.page.draft.grid[1] == "#..#..#"
