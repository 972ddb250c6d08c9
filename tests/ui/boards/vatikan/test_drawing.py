from itertools import combinations
from pathlib import Path

import pytest

from tests.games.vatikan.positions import start
from tests.support.boards import Table, nodes_in, render
from tests.ui.boards.vatikan.tables import at, held, laid, on_show, sit_down
from ticktape.games.vatikan.cards import DECK, SUITS, card_of, spelt, without
from ticktape.games.vatikan.events import HAND
from ticktape.replay.log import Log
from ticktape.testing.properties import fold
from ticktape_ui import Box, Role, Text, theme
from ticktape_ui.boards.vatikan import VatikanPresenter, layout, palette

RECORDED = Path(__file__).parents[4] / "replays" / "vatikan" / "vatikan-by-drags.jsonl"
RUNS = [
    [card_of(low + step, suit) for step in range(3)] for suit in SUITS * 2 for low in (1, 4, 7, 10)
]


def crowded(melds, hand_size):
    """There are too few cards for 30 melds and a hand of 40 at once."""
    rest = without(DECK, [card for run in RUNS[:melds] for card in run])
    return start("|".join(map(spelt, RUNS[:melds])), spelt(rest[:hand_size]), rest[-1])


@pytest.mark.parametrize(("melds", "hand_size"), [(30, 15), (21, 40), (0, 14)])
@pytest.mark.parametrize("size", [(1024, 712), (800, 1224), (1920, 1024)])
def test_every_card_is_in_sight_and_a_finger_wide(melds, hand_size, size):
    state = crowded(melds, hand_size)
    plan = layout.one_hand_plan(state, Box(0, 0, *size), 0, buttons=True)
    for row in range(HAND, melds):
        for index, box in enumerate(plan.row(row, 0)):
            assert box.width + 1 >= theme.TOUCH
            corners = (box.x, box.y), (box.x + box.width - 1, box.y + box.height - 1)
            assert all((plan.tray if row == HAND else plan.felt).holds(*at) for at in corners)
            assert plan.card_at(*box.centre, 0) == (row, index)
    assert plan.gap_at(*plan.melds[-1][0].centre, 0) == (melds, 0)
    for one, other in combinations(
        [*plan.hands[0], *(box for row in plan.melds for box in row)], 2
    ):
        in_sight = one.height * (0.59 if one in plan.hands[0] else 1)  # The rank and suit show.
        assert abs(one.x - other.x) >= one.width or abs(one.y - other.y) >= in_sight


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (160, 120), (300, 2000), (2000, 90)])
def test_any_size_has_a_place_for_every_card(size):
    state, area = crowded(21, 40), Box(0, 0, *size)
    for plan in (
        layout.picture_plan(state, area, 0),
        layout.all_hands_plan(state, area),
        layout.one_hand_plan(state, area, 0, buttons=True),
    ):
        assert (len(plan.hands[0]), len(plan.melds)) == (40, 22)
        assert all(box.width >= 1 for row in (plan.hands[0], *plan.melds) for box in row)


def test_what_is_no_meld_is_outlined_as_it_is_made():
    def warning_pixels():
        bad = tuple(round(255 * part) for part in theme.BAD[:3])
        return {colour: count for count, colour in game.picture().getcolors(1 << 20)}.get(bad, 0)

    game = sit_down("3C 4C 5C", "6C 7C KS")
    assert warning_pixels() == 0
    game.drag(held(game, "7C"), at(game, 0))
    game.run(0.4)
    assert warning_pixels() > 500
    game.drag(held(game, "6C"), at(game, 0))
    game.run(0.4)
    assert warning_pixels() == 0


def test_the_options_change_the_inks_and_stop_the_gliding():
    game = sit_down("3C 4C 5C", "6C KD", options={"colour_blind": True, "reduced_motion": True})
    game.key("pick", "new")
    assert not game.presenter.cards.moving
    inks = {text.words: text.colour for text in nodes_in([game.board.scene], Text)}
    assert (inks["6"], inks["K"]) == (palette.ink("C", True), palette.ink("D", True))


def test_a_replay_shows_all_hands_or_one_and_follows_a_seek():
    game, states = Table("vatikan", role=Role.WATCH), fold(Log.load(RECORDED))
    for position in (400, 120, -1, 250):
        state = states[position]
        game.board.show(state, jumped=True)
        game.draw()
        assert on_show(game) == sorted(state.hands[0] + state.hands[1])
        places = zip(state.table, game.presenter.plan.melds, strict=False)
        shown = [(card.spot.look.card, card.sprite.box) for card in laid(game)]
        assert shown == [pair for row in places for pair in zip(*row, strict=True)]
    for seat in (0, 1):
        game.host.seat = seat
        game.draw()
        assert on_show(game) == sorted(state.hands[seat])


@pytest.mark.parametrize(
    ("page", "ranks"),
    [
        (0, "4 5 6 7 9 9 9 A 2 3 Q K A"),
        (1, "3 4 5 6 6 6 6 3 4 5 6 6 6 6 7 8"),
        (2, "10 J Q 10 J Q K K K"),
        (4, "10 10 10 2 3 4 7 7 7"),
        (5, "3 4 5 6 7 4 5 6 7 7 7"),
    ],
)
def test_the_help_pictures_show_their_cards_inside_their_box(page, ranks):
    nodes = list(VatikanPresenter.help_pages[page].picture(Box(50, 50, 500, 400)))
    assert [text.words for text in nodes_in(nodes, Text) if text.bold] == ranks.split()
    picture = render(nodes, (600, 500), ground=(0, 0, 0, 1))
    assert picture.getbbox() == (50, 50, 550, 450)
    counts = {colour: count for count, colour in picture.getcolors(1 << 20)}
    paper, paper_of_new_cards = counts[0xFB, 0xF8, 0xF0], counts.get((0xFF, 0xE9, 0xB8), 0)
    assert paper + paper_of_new_cards > 1500 * len(ranks.split())
