"""The colours of cards and seats."""

from ticktape_ui.theme import Colour, colour

PAPER = colour("#fbf8f0")
CHOSEN_PAPER = colour("#fff1cf")
PENCIL = colour("#6a6f85")
HINT = colour("#6fd3ff")
SEATS = (colour("#ffb547"), colour("#6fd3ff"), colour("#ff9ad5"), colour("#b8e86b"))

_INKS = {"red": colour("#e0222e"), "green": colour("#0f9447"), "purple": colour("#6b2fb5")}
# An orange red, a light blue-green and a very dark purple: apart in lightness as well as in hue.
_COLOUR_BLIND_INKS = {
    "red": colour("#c74a00"),
    "green": colour("#00a39b"),
    "purple": colour("#30107a"),
}


def inks(colour_blind: bool) -> dict[str, Colour]:
    return _COLOUR_BLIND_INKS if colour_blind else _INKS
