"""The colours of cards and felt."""

from ticktape_ui.theme import Colour, colour

FELT = colour("#0f4a43")
FELT_LIGHT = colour("#1f7a68", 0.55)
FELT_EDGE = colour("#1d6a5e")
FELT_LINE = colour("#bfe8dc", 0.4)
FELT_WORDS = colour("#bfe8dc", 0.85)
PLATE = colour("#04211e", 0.45)
SHADOW = colour("#000000", 0.35)

PAPER = colour("#fbf8f0")
NEW_PAPER = colour("#ffe9b8")
BACK = colour("#34479c")
BACK_LINE = colour("#8fa0ea")
GOLD = colour("#c8922a")
JOKER_INK = colour("#6a35b8")
PICKED = colour("#57c7ff")

_BLACK, _RED = colour("#171a2b"), colour("#c81e32")
_INKS = {"C": _BLACK, "D": _RED, "H": _RED, "S": _BLACK}
_FOUR_INKS = {"C": colour("#00735a"), "D": colour("#0b5cc4"), "H": colour("#c64a00"), "S": _BLACK}


def ink(suit: str, colour_blind: bool) -> Colour:
    return (_FOUR_INKS if colour_blind else _INKS)[suit]
