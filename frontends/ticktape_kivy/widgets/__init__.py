"""The app's own widgets. Lengths passed to them are in dp."""

from ticktape_kivy.widgets.buttons import Button, Switch
from ticktape_kivy.widgets.layout import Column, Panel, Row, Scroll, Spacer
from ticktape_kivy.widgets.slider import Slider
from ticktape_kivy.widgets.text import Icon, Text, heading
from ticktape_kivy.widgets.text_field import TextField

__all__ = [
    "Button",
    "Column",
    "Icon",
    "Panel",
    "Row",
    "Scroll",
    "Slider",
    "Spacer",
    "Switch",
    "Text",
    "TextField",
    "heading",
]
