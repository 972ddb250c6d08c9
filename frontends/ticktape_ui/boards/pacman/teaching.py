"""The help pages, and "How to play"."""

from collections.abc import Callable, Iterator
from functools import partial

from ticktape import Status
from ticktape.games.pacman import PacmanState
from ticktape_ui import Box, Group, HelpPage, Lesson, Node, Step, Text
from ticktape_ui.boards.pacman import figures, palette
from ticktape_ui.boards.pacman.layout import Scale

_NAMES = ("Ember", "Wisp", "Ripple", "Moss")
_CHARACTERS = [(name, kind, None) for kind, name in enumerate(_NAMES)]
_MOODS = [
    ("Hunting", 0, None),
    ("Frightened", 0, palette.FRIGHTENED),
    ("Recovering", 0, palette.RECOVERING),
    ("Eaten", 0, None),
]


def _portraits(box: Box, *, moods: bool) -> Iterator[Node]:
    """Four ghosts with captions: the four characters, or else the four moods of one."""
    cell = max(1, int(min(box.width, box.height) / 5.5))
    scale = Scale(cell)
    for index, (caption, kind, fright) in enumerate(_MOODS if moods else _CHARACTERS):
        side = index % 2 * 2 - 1
        x, y = box.centre[0] + 1.3 * side * cell, box.centre[1] + (index // 2 - 0.6) * 2.4 * cell
        colour = None if caption == "Eaten" else palette.ghost_colour(kind)
        yield Group(figures.ghost(scale, kind, colour, fright, (-side, 0)), x, y)
        yield Text(caption, Box.around((x, y + 0.95 * cell), 2.5 * cell), cell / 3.5, bold=True)


HELP_PAGES = (
    HelpPage(
        "Clear the maze",
        "Eat every dot, for 10 points each. After half a minute two fruit appear, worth 100 each, "
        "and you need those too.\n\nThe game is lost if you meet a ghost or the clock runs out. "
        "The tunnel leads out at one side and in at the other.",
        at=0.6,
    ),
    HelpPage(
        "Steering",
        "Use the arrow keys or WASD, or swipe anywhere. You need not lift your finger between "
        "swipes. Options has an on-screen pad.\n\nPac-Man runs until he meets a wall. Ask for a "
        "turn early and hold it: a small arrow shows it, and he takes the first opening. "
        "He can turn back at any moment.",
        at=0.2,
    ),
    HelpPage(
        "The ghosts",
        "Ember comes straight for you. Wisp aims ahead, to cut you off. Ripple closes in from the "
        "side away from Ember. Moss loses his nerve when he gets near.\n\nThey are a little slower "
        "than you, their eyes show their next turn, and every so often they scatter to the "
        "corners. In Still they never move, but are just as deadly.",
        picture=partial(_portraits, moods=False),
    ),
    HelpPage(
        "Arcade",
        "You have three lives, and each maze that you clear leads to a new and faster one.\n\n"
        "A big dot is a power pellet, worth 50. It frightens the ghosts, and you can eat them for "
        "200, 400, 800 and 1,600. When they turn pale, they are about to recover.",
        picture=partial(_portraits, moods=True),
    ),
)

_LESSON_MAZE = (
    "#############",
    "#P..........#",
    "###########.#",
    "##..........#",
    "##.###.## ###",
    "...###.##G#..",
    "#############",
)


def _has_eaten(x: int, y: int) -> Callable[[PacmanState], bool]:
    def done(state: PacmanState) -> bool:
        return not (state.food.dots | state.food.covered_dots) >> y * state.maze.width + x & 1

    return done


LESSON = Lesson(
    settings={"mode": "still", "maze": _LESSON_MAZE, "fruit_after_s": 12, "time_limit_s": 3599},
    seed=1,
    steps=(
        Step(
            "Swipe right, or press the right arrow. Pac-Man runs until he meets a wall.",
            _has_eaten(11, 1),
        ),
        Step("Now go down, then left. Keep away from the ghost!", _has_eaten(2, 3)),
        Step(
            "Turns can be asked for early. Go right, then hold down straight away: "
            "he takes the first opening.",
            _has_eaten(6, 5),
        ),
        Step("The gap at the bottom left is a tunnel. Go through it.", _has_eaten(11, 5)),
        Step(
            "Fruit is worth 100 points. Eat both, and any dots that are left, to win.",
            lambda state: state.status is Status.WON,
        ),
    ),
)
