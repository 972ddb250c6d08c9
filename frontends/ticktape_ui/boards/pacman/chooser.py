"""The mazes that Ready offers."""

from functools import partial

from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.games.pacman.maze import read_maze
from ticktape.games.pacman.settings import GENERATED
from ticktape_ui import Art, Box, Group, Image, Node, Offer, Option, icon, theme
from ticktape_ui.boards.pacman import art, layout, palette
from ticktape_ui.boards.pacman.scenery import Scenery

_SMALLEST_TILE = 2


def maze_offer(chosen: str | tuple[str, ...]) -> Offer:
    """The built-in mazes, one grown from the seed, and the player's own if they gave one."""
    options = [Option(name, name.title(), partial(_plan, rows)) for name, rows in BUILT_IN.items()]
    options.append(Option(GENERATED, "Surprise", _question_mark))
    if not isinstance(chosen, str) and chosen not in BUILT_IN.values():
        options.append(Option(list(chosen), "Yours", partial(_plan, chosen)))
    return Offer("maze", "Maze", options)


def _plan(rows: tuple[str, ...], box: Box) -> list[Node]:
    """A maze's walls, in miniature."""
    maze = read_maze(rows)
    scale = layout.Scale(layout.whole_cell(maze, box)).crisp()
    colour = palette.wall_colour(maze.rows)
    if scale.cell < _SMALLEST_TILE:
        whole = Box.around(box.centre, maze.width * scale.cell, maze.height * scale.cell)
        return [Image(Art(art.plan, (maze.outline,)), whole, colour)]
    scenery = Scenery(maze, scale)
    scenery.look_at(Box(0, 0, maze.width, maze.height))
    return [Group((scenery.walls(colour),), *layout.origin(maze, box, scale.cell, (0, 0)))]


def _question_mark(box: Box) -> list[Node]:
    return [Image(icon("help"), Box.around(box.centre, 40), theme.MUTED)]
