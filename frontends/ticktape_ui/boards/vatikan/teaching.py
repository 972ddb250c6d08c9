"""The help pages, and "How to play"."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import VatikanState
from ticktape.games.vatikan.variants import VATIKAN
from ticktape_ui import Box, HelpPage, Lesson, Node, Rect, Step, Text, theme
from ticktape_ui.boards.vatikan import palette
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH, Look, meanings, still_card


def _examples(*lines: tuple[str, str]) -> Callable[[Box], Iterator[Node]]:
    """Lines of melds, each with a caption. "|" parts melds, and "+" marks a card as new."""
    return partial(_draw_examples, lines)


def _draw_examples(lines: Sequence[tuple[str, str]], felt: Box) -> Iterator[Node]:
    yield Rect(felt, palette.FELT, theme.RADIUS)
    rest = felt.inset(theme.MARGIN)
    tall, longest = rest.height / len(lines), max(len(melds.split()) for melds, _ in lines)
    width = max(1, int(min(rest.width / longest / 1.05, (tall - 48) / HEIGHT_PER_WIDTH, 84)))
    pitch, gap, height = round(width * 1.04), width // 2, round(width * HEIGHT_PER_WIDTH)
    for melds, words in lines:
        line, rest = rest.cut_top(tall)
        rows = [meld.split() for meld in melds.split("|")]
        length = sum(map(len, rows)) * pitch + (len(rows) - 1) * gap
        x, y, _, _ = Box.around(line.centre, length, height + 32)
        for names in rows:
            cards = tuple(name.removeprefix("+") for name in names)
            for name, card, meant in zip(names, cards, meanings(cards, VATIKAN), strict=True):
                yield still_card(Look(card, meant, new=name != card), Box(x, y, width, height))
                x += pitch
            x += gap
        yield Text(words, Box(line.x, y + height + 4, line.width, 32))


HELP_PAGES = (
    HelpPage(
        "Melds",
        "Be the first to lay all your cards on the table, in melds. A run is three or more cards "
        "in a row, of one suit. A group is three or four of a rank, with no suit twice. An ace is "
        "high or low, but a run cannot go round from the king to the two.",
        picture=_examples(
            ("4H 5H 6H 7H", "A run"),
            ("9C 9D 9S", "A group"),
            ("AC 2C 3C | QD KD AD", "The ace is low or high"),
        ),
    ),
    HelpPage(
        "A turn",
        "Either draw a card, or add at least one card to the table. While adding, you may take "
        "every meld apart, as long as all table cards end up in melds again. The cards of your "
        "first play must include three that form a run. With the stock empty you pass in place of "
        "drawing, and when everyone passes, the fewest cards win.",
        picture=_examples(
            ("3S 4S 5S 6S | 6C 6D 6H", "With this on the table…"),
            ("3S 4S 5S | 6C 6D 6S | 6H +7H +8H", "…you can lay the 7 and 8 of hearts"),
        ),
    ),
    HelpPage(
        "Jokers",
        "A joker is any card you like when you lay it. After that it keeps standing for that card, "
        "unless the real one is on the table when your turn ends: then it is free to be another. "
        "It never goes back to a hand.",
        picture=_examples(
            ("TH JK QH", "This joker is the jack of hearts"),
            ("TH +JH QH | +KD +KS JK", "The real jack frees it"),
        ),
    ),
    HelpPage(
        "Moving cards",
        "Drag a card onto a meld or the free felt. Or tap one or more cards, and then tap where "
        "they should go; you can drag them together too. Rest a finger on a meld to lift it from "
        "that card on. Runs put themselves in order, and part in two when they must. Melds stay "
        "where they are put, until Tidy sorts them. Cards that are new since your last turn have "
        "a dot. You can put your hand in order while others move.",
        at=0.75,
    ),
    HelpPage(
        "The Rummikub variant",
        "You get 14 cards, the ace is only low, and jokers on the table may be used freely. Your "
        "first play is new melds from your hand alone, worth at least 30 points, and it ends your "
        "turn. An ace counts 1, a king 13, and a joker what it stands for.",
        picture=_examples(
            ("TS TD JK", "10 + 10 + 10 = 30 points"),
            ("2C 3C 4C | 7D 7H 7S", "9 + 21 = 30 points"),
        ),
    ),
    HelpPage(
        "Getting better",
        "Hint first says whether there is a play, then names a card, and then makes the play one "
        "move at a time. After a game, Review lists the turns in which you could have laid more. "
        "In a puzzle you lay your whole hand in one turn. Its grade is the number of melds that "
        "you must break up: that earns 100 points, and each one more costs 10.",
        picture=_examples(
            ("+3H 4H 5H 6H 7H", "Making a meld longer does not break it up"),
            ("4H 5H 6H | +7C 7H +7S", "Taking a card from it does"),
        ),
    ),
)


def _laid(cards: str) -> Callable[[VatikanState], bool]:
    def done(state: VatikanState) -> bool:
        in_order = all(meld_or_none(meld, state.variant) for meld in state.table)
        return in_order and set(cards.split()).isdisjoint(state.hands[0])

    return done


def _ended_turn_without(cards: str) -> Callable[[VatikanState], bool]:
    return lambda state: _laid(cards)(state) and state.table == state.begun.table


LESSON = Lesson(
    settings={
        "players": [{"name": "Player"}, {"name": "Ada", "kind": "computer", "level": "easy"}],
        "position": {
            "table": [["3C", "4C", "5C", "6C", "7C"], ["9D", "9H", "9S"], ["TH", "JK", "QH"]],
            "hands": [["5C", "9C", "KD", "4H", "5H", "6H", "JH", "KS"], ["2C", "8D", "2H", "QS"]],
            "opened": [False, True],
            "stock": ["AS", "TC", "4D", "7S", "JD", "AH", "3S", "QC", "6D", "8S", "2D", "7H"],
        },
    },
    seed=1,
    steps=(
        Step(
            "Lay all your cards to win. A first play needs a run: drag the 4, 5 and 6 of hearts "
            "together on the felt. By keyboard: arrows move, Space picks, N lays a new meld.",
            _laid("4H 5H 6H"),
        ),
        Step(
            "You may add to any meld. Tap your 9 of clubs, and then tap the nines. By keyboard: "
            "Tab goes to the hand and back, and Enter puts the card down.",
            _laid("9C"),
        ),
        Step(
            "You may rearrange, too. Drop your 5 of clubs on the run of clubs: it parts in two.",
            _laid("5C"),
        ),
        Step("Every card on the table is in a meld. Press Done (E).", _ended_turn_without("5C")),
        Step(
            "The joker stands for the jack of hearts. On your turn, add the real jack to that run, "
            "and the joker is free.",
            _laid("JH"),
        ),
        Step("Lay your two kings as a new meld, and move the joker to them.", _laid("KD KS")),
        Step("Press Done (E) once more.", _ended_turn_without("KD KS")),
        Step(
            "The first empty hand wins. When you cannot lay a card, press Draw; and if you are "
            "not sure, Hint helps a little more with each press."
        ),
    ),
)
