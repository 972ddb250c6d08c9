"""The words for each refusal."""

import re

from ticktape.engine import Notice
from ticktape.games.vatikan.cards import PACK, card_text

_CARD = "|".join(PACK)
_LONG_HEAP = re.compile(rf"((?:(?:{_CARD}),? ){{13}})(?:(?:{_CARD}),? )+")

_WORDS = {
    "too_short": "{0} is too short: a meld has at least three cards.",
    "suit_twice": "{0} is no group: it has a suit twice.",
    "group_too_long": "{0} is no group: a group has at most four cards.",
    "mixed_suits": "{0} is no meld: a run has one suit, and a group has one rank.",
    "not_in_sequence": "{0} is no run: its ranks must go up one by one.",
    "run_too_long": "{0} is no run: a run has at most 13 cards.",
    "round_the_corner": "{0} is no run: an ace can only begin or end one.",
    "ace_is_low": "{0} is no run: runs go from the ace up to the king, and no further.",
    "not_held": "{0} needs a {1} that is not in your hand or on the table.",
    "left_the_table": "The {1} of {0} must stay on the table.",
    "nothing_added": "Add at least one card from your hand to the table.",
    "joker_is_bound": "The joker of {0} must stand for {1} until that card is on the table.",
    "opening_needs_a_run": "{0} cannot open: your first play must include a run of three.",
    "opening_from_hand_alone": "Leave {0} as it was: your first play is from your hand alone.",
    "opening_too_low": "{0} makes {1} points: your first play needs {2}.",
    "no_such_place": "There is no such place on the table or in your hand.",
    "nothing_selected": "Pick up a card first.",
    "nothing_to_undo": "There is nothing to undo.",
    "only_the_hand": "It is not your turn: you can only put your hand in order.",
    "lay_them_all": "Lay your whole hand to solve the puzzle.",
    "no_drawing": "There is no drawing in a puzzle.",
    "stock_is_empty": "The stock is empty.",
    "card_was_seen": "You have seen the card, so you must draw it.",
    "deal_is_over": "This deal is over.",
    "gave_up": "You have given up.",
}


def explain(notice: Notice) -> str:
    words = _LONG_HEAP.sub(r"\1… ", explain_as_spelt(notice))
    return re.sub(rf"\b({_CARD})\b", lambda card: card_text(card[0]), words)


def explain_as_spelt(notice: Notice) -> str:
    """With the cards as they are in a file, for a fault in one."""
    return _WORDS[notice.code].format(
        *(arg if arg != "" else "An empty meld" for arg in notice.args)
    )
