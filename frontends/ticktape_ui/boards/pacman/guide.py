"""The help pages, and "How to play"."""

from collections.abc import Callable
from functools import partial

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Translate
from kivy.uix.widget import Widget

from ticktape.engine import Status
from ticktape.games.pacman import PacmanState
from ticktape_ui import theme
from ticktape_ui.boards.pacman import palette
from ticktape_ui.boards.pacman.actors import GhostFigure
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import HelpPage, Lesson, Step
from ticktape_kivy.widgets import text_texture

_GHOST_NAMES = ("Ember", "Wisp", "Ripple", "Moss")
_FRIGHT_CAPTIONS = ("Hunting", "Frightened", "Recovering", "Eaten")


class _Portraits(Widget):
    """Four ghosts with captions: the four characters, or else the four moods of one."""

    def __init__(self, *, moods: bool) -> None:
        super().__init__()
        self._moods = moods
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        cell = max(1, int(min(self.width, self.height) / 5.5))
        layout = Layout(Box(*self.pos, *self.size), 2, 2, cell)
        self.canvas.clear()
        with self.canvas:
            PushMatrix()
            Translate(*layout.area.centre)
            for index, caption in enumerate(_FRIGHT_CAPTIONS if self._moods else _GHOST_NAMES):
                self._portrait(layout, index, caption)
            PopMatrix()

    def _portrait(self, layout: Layout, index: int, caption: str) -> None:
        x, y = (index % 2 - 0.5) * 2.6, (index // 2 - 0.6) * 2.4
        kind, mood = (0, index) if self._moods else (index, 0)
        figure = GhostFigure(layout, kind, palette.ghost_colour(kind))
        figure.show((x, y), 0)
        figure.dress(
            1, body=mood < 3, fright=(None, palette.FRIGHTENED, palette.RECOVERING, None)[mood]
        )
        figure.look((-x, 0))
        words = text_texture(caption, layout.cell / 3.5, bold=True)
        left, bottom = layout.point((x, y + 1.1))
        Color(*theme.TEXT)
        Rectangle(
            texture=words, pos=(round(left - words.width / 2), round(bottom)), size=words.size
        )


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
        picture=partial(_Portraits, moods=False),
    ),
    HelpPage(
        "Arcade",
        "You have three lives, and each maze that you clear leads to a new and faster one.\n\n"
        "A big dot is a power pellet, worth 50. It frightens the ghosts, and you can eat them for "
        "200, 400, 800 and 1,600. When they turn pale, they are about to recover.",
        picture=partial(_Portraits, moods=True),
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
