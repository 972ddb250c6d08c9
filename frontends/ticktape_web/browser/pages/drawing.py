"""A scene on a page, with a clear button over each of its areas."""

from ticktape_ui import Area, Box, Node, Touch
from ticktape_ui.pages.parts import Drawing
from ticktape_web.browser.pages import markup
from ticktape_web.browser.pages.markup import ShownPicture, element


class DrawingElement:
    """Only the canvas knows its size, so the buttons are those of the scene that it drew last."""

    def __init__(self, part: Drawing) -> None:
        self._part = part
        self._scene: tuple[Node, ...] = ()

    def markup(self, part: Drawing) -> markup.Node:
        self._part = part
        shown = ShownPicture(self._draw, True, self._touched if part.touched else None)
        return element(
            "div.picture",
            element("div.drawing", drawing=shown),
            *map(_button, part.buttons(self._scene)),
            key=part.label,
            role="group",
            aria_label=part.label,
            data_fills=not part.height,
            var_height=part.height and f"{part.height}px",
        )

    def _draw(self, box: Box) -> tuple[Node, ...]:
        self._scene = tuple(self._part.draw(box))
        return self._scene

    def _touched(self, touch: Touch) -> None:
        if self._part.touched:
            self._part.touched(touch)


def _button(area: Area) -> markup.Node:
    assert area.action is not None
    x, y, width, height = (f"{round(length)}px" for length in area.box)
    return element(
        "button.spot",
        on={"press": area.action},
        type="button",
        aria_label=area.label,
        var_x=x,
        var_y=y,
        var_width=width,
        var_height=height,
    )
