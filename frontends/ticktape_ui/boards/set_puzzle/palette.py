"""The colours of cards and seats."""

from ticktape_ui import Colour, theme

PAPER = theme.colour("#fbf8f0")
CHOSEN_PAPER = theme.colour("#fff1cf")
PENCIL = theme.colour("#6a6f85")
HINT = theme.colour("#6fd3ff")
SEATS = (
    theme.colour("#ffb547"),
    theme.colour("#6fd3ff"),
    theme.colour("#ff9ad5"),
    theme.colour("#b8e86b"),
)

_INKS = {
    "red": theme.colour("#e0222e"),
    "green": theme.colour("#0f9447"),
    "purple": theme.colour("#6b2fb5"),
}
# An orange red, a light blue-green and a very dark purple: apart in lightness as well as in hue.
_COLOUR_BLIND_INKS = {
    "red": theme.colour("#c74a00"),
    "green": theme.colour("#00a39b"),
    "purple": theme.colour("#30107a"),
}


def inks(colour_blind: bool) -> dict[str, Colour]:
    return _COLOUR_BLIND_INKS if colour_blind else _INKS
