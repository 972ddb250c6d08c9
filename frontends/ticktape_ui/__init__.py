"""All that a front end shows, with no toolkit. These names are public, and make a presenter."""

from ticktape.replay.format import clock_text
from ticktape_ui import theme
from ticktape_ui.afterwards import Missed, NextGame
from ticktape_ui.campaign import Campaign, Land, Level
from ticktape_ui.editing import Brush, Editor, Flaw
from ticktape_ui.host import Host, Role
from ticktape_ui.offers import Offer, Option, Seating
from ticktape_ui.presenter import Frame, Presenter
from ticktape_ui.rival import Rival
from ticktape_ui.scene.art import DISC, GLOW, Art
from ticktape_ui.scene.box import Box, Point
from ticktape_ui.scene.buttons import button
from ticktape_ui.scene.icons import icon
from ticktape_ui.scene.nodes import Area, Group, Image, Node, Rect, Stamps, Text
from ticktape_ui.scene.space import DrawCall, Mesh, Pass, Program, Texture, Viewport
from ticktape_ui.scene.sprite import Sprite
from ticktape_ui.scene.touch import Touch
from ticktape_ui.sound.tones import Clip, Tone, melody, pitch
from ticktape_ui.teaching import HelpPage, Lesson, Step
from ticktape_ui.theme import Colour

__all__ = [
    "DISC",
    "GLOW",
    "Area",
    "Art",
    "Box",
    "Brush",
    "Campaign",
    "Clip",
    "Colour",
    "DrawCall",
    "Editor",
    "Flaw",
    "Frame",
    "Group",
    "HelpPage",
    "Host",
    "Image",
    "Land",
    "Lesson",
    "Level",
    "Mesh",
    "Missed",
    "NextGame",
    "Node",
    "Offer",
    "Option",
    "Pass",
    "Point",
    "Presenter",
    "Program",
    "Rect",
    "Rival",
    "Role",
    "Seating",
    "Sprite",
    "Stamps",
    "Step",
    "Text",
    "Texture",
    "Tone",
    "Touch",
    "Viewport",
    "button",
    "clock_text",
    "icon",
    "melody",
    "pitch",
    "theme",
]
