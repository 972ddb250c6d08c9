"""Pac-Man with the pages around it."""

from ticktape.games.pacman.layouts import BUILT_IN

RING = {"mode": "still", "maze": ["#####", "#P..#", "#.#.#", "#...#", "#####"], "ghosts": 0}


def test_a_maze_is_chosen_on_the_ready_page_and_ones_own_is_offered(app):
    app.get_ready("pacman", **RING)
    app.settle()
    assert all(map(app.says, ["Lantern", "Harbour", "Clover", "Surprise", "Yours"]))
    app.press("Harbour")
    app.press("Start")
    assert app.state.maze.rows == BUILT_IN["harbour"]


def test_down_that_is_held_outlasts_a_tap_of_right(app):
    app.play("pacman", mode="still", maze=["#########", "#P......#", "######.##", "#"], ghosts=0)
    app.key("right")
    app.key_down("down")
    app.key("right")
    app.run(1.5)
    assert app.state.maze.place(app.state.pacman.cell) == (6, 2)


def test_the_result_says_why(app):
    app.play("pacman", mode="still", maze=["#P.G.#"])
    app.key("d")
    app.run(3)
    assert app.says("Caught!")
