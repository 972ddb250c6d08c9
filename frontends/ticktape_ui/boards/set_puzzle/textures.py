"""The symbols as textures."""

from functools import lru_cache

from kivy.graphics.texture import Texture

from ticktape_kivy.art import mask_texture
from ticktape_ui.boards.set_puzzle import shapes

_SYMBOL_ASPECT = 0.46


@lru_cache(maxsize=72)
def symbol_texture(shape: str, shading: str, width: int) -> Texture:
    size = max(2, width), max(2, round(width * _SYMBOL_ASPECT))
    ink = shapes.symbol(shape, shading, size)
    return mask_texture(*size, (ink * 255).round().astype("uint8").tobytes())
