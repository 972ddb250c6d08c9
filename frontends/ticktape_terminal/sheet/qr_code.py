"""A QR code, with two squares in each cell."""

from functools import lru_cache
from itertools import zip_longest

from ticktape_terminal.sheet.spans import Span, Spans
from ticktape_ui.pages.parts import QrCode

_LIGHT_HALVES = "█▄▀ "  # Drawing the light ones keeps it right in a dark terminal with no colours.


@lru_cache(maxsize=2)
def qr_lines(code: QrCode, width: int) -> list[Spans]:
    rows, lines = code.squares(), []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows)):
        text = "".join(_LIGHT_HALVES[up + 2 * low] for up, low in zip(upper, lower, strict=True))
        lines.append([Span(" " * ((width - len(text)) // 2)), Span(text, "#ffffff", "#000000")])
    return lines
