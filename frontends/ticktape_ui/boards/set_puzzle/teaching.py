"""The help pages, and "How to play"."""

from collections.abc import Iterator
from functools import partial

from ticktape import Status
from ticktape.games.set_puzzle.cards import flaw, triple
from ticktape.games.set_puzzle.scoring import HINT_COSTS, SET_POINTS, SPEED_POINTS
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Box, HelpPage, Lesson, Node, Step, Text, theme
from ticktape_ui.boards.set_puzzle.card import Look, draw_card
from ticktape_ui.boards.set_puzzle.layout import CARD_ASPECT


def _examples(rows: dict[str, str], area: Box) -> Iterator[Node]:
    """Rows of three cards, each over its caption."""
    rest = area.inset(theme.GAP)
    row_height = rest.height / len(rows)
    for names, words in rows.items():
        row, rest = rest.cut_top(row_height)
        caption, room = row.cut_bottom(36)
        width = min(room.width / 3.2, room.height * CARD_ASPECT)
        strip, _ = room.cut_bottom(width / CARD_ASPECT)
        boxes = Box.around(strip.centre, 3.2 * width, strip.height).side_by_side(3, width / 10)
        for card, box in zip(names.split(), boxes, strict=True):
            yield from draw_card(card, box, Look(named=True))
        yield Text(words, caption, colour=theme.BAD if flaw(triple(names.split())) else theme.GOOD)


_SETS = {
    "0012 1012 2012": "A set: only the number differs",
    "0000 1111 2222": "A set: everything differs",
}
_NO_SETS = {
    "0001 1001 2101": "No set: two are red, one is green",
    "1020 1121 1212": "No set: two are open, one is striped",
}

HELP_PAGES = (
    HelpPage(
        "What makes a set",
        "A card has four features: number, colour, shading and shape. Three cards are a set when "
        "each feature, taken by itself, is the same on all three or different on all three.",
        picture=partial(_examples, _SETS),
    ),
    HelpPage(
        "Two and one is no set",
        "If two cards share something that the third lacks, they are no set. So any two cards "
        "are completed by exactly one other: work out what it must be, and look for it.",
        picture=partial(_examples, _NO_SETS),
    ),
    HelpPage(
        "Puzzles and points",
        "In a puzzle the cards stay, and a card may be in several sets. Find them all. The daily "
        f"puzzle has six, the same for everyone. A set scores {SET_POINTS}, and up to "
        f"{SPEED_POINTS} more for speed. A hint shows one card for {HINT_COSTS[0]} points, then a "
        f"second for {HINT_COSTS[1]}.",
        at=0.7,
    ),
    HelpPage(
        "The full game",
        "Each set is taken, and replaced from the deck. With several players, press your own "
        "button or number to claim, then pick three cards before the time runs out. A set wins a "
        "point; a wrong or late claim loses one. Against computers alone, just start picking. "
        "If you give up, the other people play on.",
        at=0.4,
    ),
    HelpPage(
        "Touch and keys",
        "Tap a card to pick it, and again to put it back. The keys lie as the cards do: Q W E R, "
        "A S D F and Z X C V. Or move with the arrows and pick with Space. Press I for a hint, "
        "Backspace twice to give up, and F2 for a new puzzle.",
        at=0.25,
    ),
)


def _has_won(state: SetState) -> bool:
    return state.status is Status.WON


def _has_missed(state: SetState) -> bool:
    return _has_won(state) or (state.verdict is not None and state.verdict.outcome == "miss")


def _has_found(cards: str, state: SetState) -> bool:
    return triple(cards.split()) not in state.unfound


LESSON = Lesson(
    settings={"cards": ["0000", "1000", "2000", "1111", "1110", "1212", "2222", "2101", "0020"]},
    seed=0,
    steps=(
        Step(
            "A card has a number, a colour, a shading and a shape. In a set of three cards, each "
            "of these is all the same or all different."
        ),
        Step(
            "The left column is a set: all red, all solid, all ovals, and every number different. "
            "Tap its three cards, or press their keys.",
            partial(_has_found, "0000 1000 2000"),
        ),
        Step("The middle column is not a set. Pick it, and read why.", _has_missed),
        Step(
            "Two and one is never a set. Now pick the top row, where every feature differs. "
            "A card can be in more than one set.",
            partial(_has_found, "0000 1111 2222"),
        ),
        Step(
            "One set is left. Press Hint, or the I key, to see one of its cards.",
            lambda state: _has_won(state) or bool(state.hinted),
        ),
        Step("Find the other two. Another hint shows one more.", _has_won),
    ),
)
