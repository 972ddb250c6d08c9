"""The colours of cards and felt."""

from ticktape_ui import Colour, theme

FELT = theme.colour("#0f4a43")
FELT_LIGHT = theme.colour("#1f7a68", 0.55)
FELT_EDGE = theme.colour("#1d6a5e")
FELT_LINE = theme.colour("#bfe8dc", 0.4)
FELT_WORDS = theme.colour("#bfe8dc", 0.85)
PLATE = theme.colour("#04211e", 0.45)
SHADOW = theme.colour("#000000", 0.35)

PAPER = theme.colour("#fbf8f0")
NEW_PAPER = theme.colour("#ffe9b8")
BACK = theme.colour("#34479c")
BACK_LINE = theme.colour("#8fa0ea")
GOLD = theme.colour("#c8922a")
JOKER_INK = theme.colour("#6a35b8")
PICKED = theme.colour("#57c7ff")

_BLACK, _RED = theme.colour("#171a2b"), theme.colour("#c81e32")
_INKS = {"C": _BLACK, "D": _RED, "H": _RED, "S": _BLACK}
_FOUR_INKS = {
    "C": theme.colour("#00735a"),
    "D": theme.colour("#0b5cc4"),
    "H": theme.colour("#c64a00"),
    "S": _BLACK,
}


def ink(suit: str, colour_blind: bool) -> Colour:
    return (_FOUR_INKS if colour_blind else _INKS)[suit]
