"""A list of any length, which has elements only for the rows in sight."""

from functools import partial

from ticktape_ui.pages.parts import Row, Rows
from ticktape_web.browser.pages.markup import Node, element, flag, icon

_SPARE_ROWS = 4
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
        self._part, tall = part, part.row_height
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
        opens = self._part.tap_opens(index, self._selected)
        self._select(index)
        if opens:
            self._part.open(index)

    def _key(self, name: str) -> bool:
        part, before = self._part, self._selected
        if name in ("enter", "space") and part.count:
            part.open(before)
            return True
        self._select(part.after_key(name, before, int(self._height // part.row_height)))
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
        return element("span.rank", text=row.rank_text, data_medal=row.has_medal)
    if size != "large":
        return icon(row.icon)
    if thumbnail := row.thumbnail:
        return element("span.thumbnail", key=thumbnail.key, drawing=thumbnail, aria_hidden="true")
    return element("span.thumbnail", icon(row.icon), data_tone=row.detail_tone)
