"""3D as a part of a scene."""

from typing import NamedTuple

from ticktape_ui.scene.box import Box


class Viewport(NamedTuple):
    box: Box
