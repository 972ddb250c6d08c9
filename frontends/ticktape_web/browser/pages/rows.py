"""A list of any length, which has elements only for the rows in sight."""

from functools import partial

from ticktape_ui import theme
from ticktape_ui.pages.parts import Row, Rows
from ticktape_web.browser.pages.markup import Node, element, flag, icon

_HEIGHTS = {"small": theme.TOUCH, "medium": 56, "large": 84}
_SPARE_ROWS = 4
_MEDALS = 3
_FIRST_HEIGHT = 600


class RowList:
    """It keeps how far the list is scrolled, and its selection where the page does not."""

    def __init__(self, part: Rows, name: str) -> None:
        self._part, self._name = part, name
        self._selected = 0
        self._top, self._height = 0.0, float(_FIRST_HEIGHT)
        self._version: object = None
        self._contents: dict[int, Node] = {}

    def markup(self, part: Rows) -> Node:
        self._part, tall = part, _HEIGHTS[part.size]
        wanted = self._selected if part.selected is None else part.selected
        selected = self._selected = max(0, min(wanted, part.count - 1))
        first = max(0, int(self._top // tall) - _SPARE_ROWS)
        in_sight = range(first, first + int(self._height // tall) + 2 * _SPARE_ROWS)
        shown = sorted(index for index in {*in_sight, selected} if index < part.count)
        known = self._contents if (part.count, part.version) == self._version else {}
        self._version = part.count, part.version
        self._contents = {at: known.get(at) or _content(part.row(at), part.size) for at in shown}
        return element(
            "div.rows",
            element("div", *map(self._option, shown), role="presentation", var_count=part.count),
            key=part.label,
            on={"scroll": self._scrolled, "key": self._key},
            role="listbox",
            tabindex=0,
            aria_label=part.label,
            aria_activedescendant=f"{self._name}-{selected}" if part.count else None,
            data_size=part.size,
            data_selects=part.select is not None,
            var_row=f"{tall}px",
        )

    def _option(self, index: int) -> Node:
        return element(
            "div.option",
            self._contents[index],
            key=index,
            on={"press": partial(self._tapped, index)},
            id=f"{self._name}-{index}",
            role="option",
            aria_selected=flag(index == self._selected),
            aria_posinset=index + 1,
            aria_setsize=self._part.count,
            var_index=index,
        )

    def _scrolled(self, top: float, height: float) -> None:
        self._top, self._height = top, height

    def _tapped(self, index: int) -> None:
        opens = index == self._selected or self._part.one_tap or self._part.select is None
        self._select(index)
        if opens:
            self._part.open(index)

    def _key(self, name: str) -> bool:
        count, before = self._part.count, self._selected
        if name in ("enter", "space") and count:
            self._part.open(before)
            return True
        page = max(1, int(self._height // _HEIGHTS[self._part.size]))
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        steps |= {"home": -count, "end": count}
        self._select(max(0, min(before + steps.get(name, 0), count - 1)))
        return self._selected != before

    def _select(self, index: int) -> None:
        self._selected = index
        if self._part.select is not None:
            self._part.select(index)


def _content(row: Row, size: str) -> Node:
    def line(kind: str, text: str, tone: str) -> Node | None:
        return element(kind, text=text, data_tone=tone) if text else None

    title = line("span.title", row.title, row.tone)
    value = line("span.value", row.value, row.value_tone)
    return element(
        "div.row",
        _lead(row, size),
        element("span.words", title, line("span.detail", row.detail, row.detail_tone)),
        element("span.end", value, line("span.detail", row.remark, row.remark_tone)),
        icon(row.end_icon),
        var_depth=row.depth or None,
    )


def _lead(row: Row, size: str) -> Node | None:
    if row.rank is not None:
        return element("span.rank", text=f"{row.rank:,}", data_medal=row.rank <= _MEDALS)
    if size != "large":
        return icon(row.icon)
    if thumbnail := row.thumbnail:
        return element("span.thumbnail", key=thumbnail.key, drawing=thumbnail, aria_hidden="true")
    return element("span.thumbnail", icon(row.icon), data_tone=row.detail_tone)
