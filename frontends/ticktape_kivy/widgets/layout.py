"""Boxes that hold other widgets."""

from typing import Any

from kivy.effects.scroll import ScrollEffect
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_ui import theme
from ticktape_ui.theme import Colour


def backdrop(widget: Widget, tint: Colour, radius: float, outline: float = 0) -> RoundedBox:
    """Draw a rounded box behind `widget`, which follows it."""
    box = RoundedBox(tint, dp(radius), dp(outline))
    widget.canvas.before.add(box.instructions)

    def follow(*_: object) -> None:
        box.place(*widget.pos, *widget.size)

    widget.bind(pos=follow, size=follow)
    follow()
    return box


class Unstyled(Widget):
    """Kivy styles widgets by class name, which would dress our Button as its own."""

    def apply_class_lang_rules(self, *args: object, **kwargs: object) -> None:
        pass


class _Box(BoxLayout):
    def __init__(self, children: tuple[Widget, ...], gap: float, margin: float, **options: Any):
        super().__init__(**{"spacing": dp(gap), "padding": dp(margin), **options})
        self.hold(*children)

    def hold(self, *children: Widget) -> None:
        """Replace the children."""
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


class Column(_Box):
    """As tall as its children, unless it is to `fill` the height that it is given."""

    def __init__(
        self,
        *children: Widget,
        gap: float = theme.GAP,
        margin: float = 0,
        fill: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(children, gap, margin, orientation="vertical", **options)
        if not fill:
            self.size_hint_y, self.height = None, 0
            self.bind(minimum_height=self.setter("height"))


class Row(_Box):
    """`tall` dp high, or else filling the height. With `fit`, as wide as its children."""

    def __init__(
        self,
        *children: Widget,
        gap: float = theme.GAP,
        margin: float = 0,
        tall: float | None = theme.TOUCH,
        fit: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(children, gap, margin, **options)
        if tall is not None:
            self.size_hint_y, self.height = None, dp(tall)
        if fit:
            self.size_hint_x = None
            self.bind(minimum_width=self.setter("width"))

    def add_widget(self, widget: Widget, *args: Any, **kwargs: Any) -> None:
        widget.pos_hint = {"center_y": 0.5}
        super().add_widget(widget, *args, **kwargs)


class Panel(Column):
    def __init__(
        self,
        *children: Widget,
        tint: Colour = theme.PANEL,
        margin: float = theme.MARGIN,
        **options: Any,
    ) -> None:
        super().__init__(*children, margin=margin, **options)
        self.backdrop = backdrop(self, tint, theme.PANEL_RADIUS)


def centre_within(box: BoxLayout, widest: float, top: float = 0, bottom: float = 0) -> None:
    """Keep what `box` holds to `widest` dp, with a margin at least on either side."""

    def pad(*_: object) -> None:
        side = max(dp(theme.MARGIN), (box.width - dp(widest)) // 2)
        box.padding = side, dp(top), side, dp(bottom)

    box.bind(width=pad)
    pad()


class Spacer(Widget):
    """Takes what room is left, or is `tall` dp high."""

    def __init__(self, tall: float | None = None) -> None:
        super().__init__(**({} if tall is None else {"size_hint_y": None, "height": dp(tall)}))


class Scroll(ScrollView):
    """Scrolls a Column up and down."""

    scroll_y: float

    def __init__(self, content: Widget, **options: Any) -> None:
        super().__init__(
            do_scroll_x=False,
            effect_cls=ScrollEffect,
            bar_width=dp(4),
            bar_margin=-dp(10),  # Beside the content, and not over it.
            bar_color=theme.MUTED,
            bar_inactive_color=theme.faded(theme.MUTED, 0.5),
            scroll_wheel_distance=dp(theme.TOUCH),
            **options,
        )
        self.content = content
        self.add_widget(content)

    def on_touch_down(self, touch: Any) -> bool:
        """With nothing to scroll, a touch need not wait to be told from a swipe."""
        if self.content.height > self.height:
            return super().on_touch_down(touch)
        return self.collide_point(*touch.pos) and self.simulate_touch_down(touch)

    def scroll_by(self, pixels: float) -> bool:
        """Positive goes up. Returns whether it moved."""
        before = self.scroll_y
        if (hidden := self.content.height - self.height) > 0:
            self.scroll_y = min(1.0, max(0.0, self.scroll_y + pixels / hidden))
        return self.scroll_y != before
