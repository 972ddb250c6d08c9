"""What pages are made of. They are values, made anew each frame; equal ones look the same."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from ticktape.play.background import Steps
from ticktape_ui import theme
from ticktape_ui.board import Board
from ticktape_ui.offers import Option
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.buttons import Look
from ticktape_ui.scene.nodes import Area, Node
from ticktape_ui.scene.touch import Touch, areas_in
from ticktape_ui.teaching import Picture

Tone: TypeAlias = Literal["plain", "muted", "accent", "good", "bad"]
Action: TypeAlias = Callable[[], object]

_ROW_HEIGHTS = {"small": theme.TOUCH, "medium": 56, "large": 84}
_MEDALS = 3


@attrs.frozen
class Command:
    """Something to do now. With no `run`, it is disabled. Any of `keys` runs it too."""

    label: str
    run: Action | None = attrs.field(eq=bool)
    icon: str | None = None
    keys: tuple[str, ...] = ()
    look: Look = "plain"
    icon_only: bool = False
    repeats: bool = False
    """Whether holding its key down runs it again."""


@attrs.frozen
class Note:
    text: str
    tone: Tone = "plain"
    size: Literal["small", "body", "title", "code"] = "body"
    centred: bool = False
    icon: str | None = None


@attrs.frozen
class Choice:
    """A `bare` field does not show its label, which what is around it makes plain."""

    label: str
    options: Sequence[Option]
    value: Any
    change: Callable[[Any], object] = attrs.field(eq=False)
    bare: bool = False
    compact: bool = False


@attrs.frozen
class Toggle:
    label: str
    value: bool
    change: Callable[[bool], object] = attrs.field(eq=False)

    @property
    def options(self) -> Sequence[Option]:
        """Its two states by name. `value` is an index into them."""
        return options_of({False: "Off", True: "On"})


@attrs.frozen
class Percent:
    """`change` hears of each move, and `settle` of the last."""

    label: str
    value: int
    change: Callable[[int], object] = attrs.field(eq=False)
    settle: Action = attrs.field(eq=False)

    @staticmethod
    def text_of(value: int) -> str:
        return f"{value}%"


@attrs.frozen
class Entry:
    """A line to type. `change` hears of each edit, `submit` of Enter, and `finish` of leaving."""

    label: str
    text: str
    change: Callable[[str], object] = attrs.field(eq=False)
    hint: str = ""
    bare: bool = False
    longest: int = 200
    submit: Action | None = attrs.field(default=None, eq=False)
    finish: Action | None = attrs.field(default=None, eq=False)


@attrs.frozen
class Stepper:
    """A value between a step back and a step on. With `change`, it can be typed too."""

    label: str
    text: str
    back: Command
    on: Command
    change: Callable[[str], object] | None = attrs.field(default=None, eq=False)
    bare: bool = False


@attrs.frozen
class Facts:
    """Names beside what they mean, or with `large` a few figures over their names."""

    pairs: Sequence[tuple[str, str]]
    large: bool = False
    icons: Sequence[str | None] = ()
    """One for each pair, if there are any."""


@attrs.frozen
class Thumbnail:
    """A small picture that is slow to get. `key` changes when it would."""

    key: str
    make: Callable[[], Steps[Board]] = attrs.field(eq=False)


@attrs.frozen
class Row:
    """`title` over `detail`, and at the far end `value` over `remark`."""

    title: str
    detail: str = ""
    value: str = ""
    remark: str = ""
    tone: Tone = "plain"
    detail_tone: Tone = "muted"
    value_tone: Tone = "plain"
    remark_tone: Tone = "muted"
    icon: str | None = None
    end_icon: str | None = None
    rank: int | None = None
    depth: int = 0
    thumbnail: Thumbnail | None = None
    code: bool = False
    """Whether `detail` is data, which reads better in a fixed width."""

    @property
    def rank_text(self) -> str:
        return "" if self.rank is None else f"{self.rank:,}"

    @property
    def has_medal(self) -> bool:
        return self.rank is not None and self.rank <= _MEDALS


@attrs.frozen
class Rows:
    """A list of any length, which takes the room that is left. `version` changes when a row does.

    A tap opens a row, unless the page follows the selection through `select`: then it takes two.
    """

    label: str
    count: int
    version: Hashable
    row: Callable[[int], Row] = attrs.field(eq=False)
    open: Callable[[int], object] = attrs.field(eq=False)
    selected: int | None = None
    select: Callable[[int], object] | None = attrs.field(default=None, eq=False)
    size: Literal["small", "medium", "large"] = "small"
    one_tap: bool = False
    """Whether a tap opens a row even so."""

    @property
    def row_height(self) -> float:
        return _ROW_HEIGHTS[self.size]

    def tap_opens(self, index: int, selected: int) -> bool:
        return index == selected or self.one_tap or self.select is None

    def after_key(self, name: str, selected: int, in_sight: int) -> int:
        """The row that a key leads to, where `in_sight` rows make a page."""
        page = max(1, in_sight)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        steps |= {"home": -self.count, "end": self.count}
        return max(0, min(selected + steps.get(name, 0), self.count - 1))


@attrs.frozen
class Placeholder:
    """A sentence in the middle of the room that is left, with ways on or with progress."""

    text: str
    icon: str | None = None
    commands: Sequence[Command] = ()
    progress: float | None = None


@attrs.frozen
class Drawing:
    """A scene, drawn every frame, in the room that is left unless it has a `height`.

    Its areas are buttons, which the focus visits. With `touched`, it gets the fingers instead.
    """

    label: str
    draw: Picture = attrs.field(eq=False)
    height: float | None = None
    touched: Callable[[Touch], object] | None = attrs.field(default=None, eq=False)

    def buttons(self, scene: Iterable[Node] | None = None) -> list[Area]:
        """Where nothing is drawn, there is no `scene`."""
        if self.touched:
            return []
        nodes = self.draw(Box(0, 0, 800, self.height or 600)) if scene is None else scene
        return [area for area in areas_in(nodes) if area.action]


@attrs.frozen
class Section:
    """Parts one below the other, on a panel if `boxed`."""

    title: str
    parts: "Sequence[Part]"
    boxed: bool = False


@attrs.frozen
class Line:
    """Parts side by side. With `wraps`, they go one below the other where room is short."""

    parts: "Sequence[Part]"
    wraps: bool = False


@attrs.frozen
class Logo:
    name: str = "Ticktape"


@attrs.frozen
class QrCode:
    text: str

    def squares(self) -> list[list[bool]]:
        """Row by row, whether each is dark. They include the light margin."""
        import segno  # Only a room needs it.

        code = segno.make_qr(self.text, error="l")
        return [[bool(dark) for dark in row] for row in code.matrix_iter(border=2)]


Field: TypeAlias = Choice | Toggle | Percent | Entry | Stepper
Part: TypeAlias = (
    Command | Note | Field | Facts | Rows | Placeholder | Drawing | Section | Line | Logo | QrCode
)


def flattened(parts: Sequence[Part]) -> list[Part]:
    """Each part, followed by those within it."""
    found: list[Part] = []
    for part in parts:
        found.append(part)
        if isinstance(part, Section | Line):
            found += flattened(part.parts)
        elif isinstance(part, Placeholder):
            found += part.commands
    return found


def fills(parts: Sequence[Part]) -> bool:
    """Whether one of them takes all the room that it is given."""
    return any(
        isinstance(part, Rows | Placeholder) or (isinstance(part, Drawing) and not part.height)
        for part in flattened(parts)
    )


def options_of(titles: dict[Any, str]) -> tuple[Option, ...]:
    return tuple(Option(value, title) for value, title in titles.items())
