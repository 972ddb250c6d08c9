"""What the board shows, and how it moves and sounds."""

from itertools import combinations

import attrs
import numpy as np
import pytest

from tests.games.set_puzzle.tables import (
    MISS,
    SETS,
    THREE_SETS,
    TWENTY_WITH_NO_SET,
    full,
    give_up,
    pick,
    press,
    puzzle,
    take_a_set,
    wait,
    whole_deck,
)
from tests.support.boards import Listener, Table, nodes_in, render
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.cards import DECK, FEATURES, face, flaw, triple
from ticktape.play.launch import Launch
from ticktape.play.preferences import Preferences
from ticktape.play.simulate import bot_steps
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape_ui import Box, Frame, Group, Host, Image, Rect, Rival, Role, Text, theme
from ticktape_ui.boards.set_puzzle import SetPresenter, palette, shapes, sounds

FOURTEEN_SETS = [a + b + "00" for a in "012" for b in "012"] + ["0010", "0020", "1010"]
SIZES = [(1024, 712), (800, 1224), (1920, 1024), (640, 424), (512, 712), (390, 788)]


class Shown:
    """A presenter that is fed states by hand."""

    def __init__(self, state, size=(1024, 712), role=Role.WATCH, **preferences):
        speaker, header = Listener(), Header(GAME, 0, GAME.settings())
        self.presenter = SetPresenter(Host(header, role, Preferences(**preferences), speaker))
        self.heard, self.area = speaker.heard, Box(0, 0, *size)
        self.seek(state)

    @property
    def sprites(self):
        return self.presenter.table.sprites

    @property
    def confetti(self):
        return [group for group in nodes_in(self.scene, Group) if group.key == "confetti"]

    def seek(self, state):
        self.state = state
        self.scene = list(self.presenter.draw(Frame(state, state, area=self.area)))

    def go(self, state=None, elapsed_s=0.0):
        before, self.state = self.state, state or self.state
        frame = Frame(self.state, before, 1.0, before, elapsed_s, area=self.area)
        self.scene = list(self.presenter.draw(frame))

    def cards(self, chosen):
        return {place for place, sprite in self.sprites.items() if chosen(sprite)}

    def displaced(self):
        return self.cards(lambda sprite: sprite.box != sprite.home)


def distance(a, b):
    """Between their edges. It is negative if they overlap."""
    return max(abs(a.centre[n] - b.centre[n]) - (a[n + 2] + b[n + 2]) / 2 for n in (0, 1))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("settings", "rows"),
    [
        ({"cards": FOURTEEN_SETS}, 14),
        ({"mode": "full", "players": 4, "cards": whole_deck(TWENTY_WITH_NO_SET)}, 6),
        ({"mode": "full", "players": 4, "seats": ["slow", "slow", "slow"]}, 6),
        ({"mode": "full", "players": 3, "seats": ["slow"]}, 6),
    ],
)
def test_everything_fits_and_nothing_overlaps(size, settings, rows):
    plan = Table("set", size=size, **settings).presenter.plan
    touchable = [*plan.slots, *(box for box, _ in plan.seats), *plan.panel.buttons]
    small_cards = [box for row in plan.rows for box in row]
    boxes = [*touchable, *small_cards, plan.panel.message, plan.deck]
    boxes.append(plan.panel.heading._replace(width=100))
    assert len(plan.rows) == rows
    for box in boxes:
        assert 0 <= box.x < box.x + box.width <= size[0]
        assert 0 <= box.y < box.y + box.height <= size[1]
    assert all(distance(*pair) > -0.01 for pair in combinations(boxes, 2))
    assert all(distance(plan.panel.buttons[-1], box) >= 64 for box, _ in plan.seats)
    if min(size) > 700:
        assert min(min(box.width, box.height) for box in touchable) >= 48
        assert small_cards[0].width >= 30


@pytest.mark.parametrize("role", list(Role))
@pytest.mark.parametrize("size", [(1, 1), (96, 72), (900, 40), (40, 900)])
def test_a_tiny_view_still_has_every_card(size, role):
    state = take_a_set(press(full(players=2), "claim_0"))
    shown = Shown(state, size, role, colour_blind=True)
    shown.go(give_up(give_up(state)), 0.1)
    assert {card for row, card in shown.sprites if row is None} == set(state.table)


@pytest.mark.parametrize("shape", FEATURES["shape"])
@pytest.mark.parametrize("width", [24, 64, 200])
def test_shadings_are_solid_truly_striped_and_open(shape, width):
    size = width, round(0.46 * width)
    middles = {
        shading: shapes.symbol(*size, shape, shading)[size[1] // 2, width // 3 : -width // 3]
        for shading in FEATURES["shading"]
    }
    assert set(middles["solid"]) == {1}
    assert set(middles["open"]) == {0}
    assert set(middles["striped"]) == {0, 1}
    assert np.count_nonzero(np.diff(middles["striped"])) >= 4


def test_the_shapes_have_their_own_outlines():
    oval, diamond, squiggle = (shapes.symbol(100, 46, s, "solid") for s in FEATURES["shape"])
    assert diamond.mean() == pytest.approx(0.5, abs=0.01)
    assert oval.mean() > 0.8
    assert np.allclose(squiggle, squiggle[::-1, ::-1], atol=0.01)
    assert np.abs(squiggle - squiggle[::-1]).mean() > 0.2


@pytest.mark.parametrize("density", [1, 2])
@pytest.mark.parametrize("colour_blind", [False, True])
def test_each_card_on_screen_has_its_colour_and_for_the_colour_blind_its_name(
    colour_blind, density
):
    table = Table("set", cards=THREE_SETS, density=density, options={"colour_blind": colour_blind})
    table.run(1)
    pixels = np.array(table.picture())
    for card, box in zip(THREE_SETS, table.presenter.plan.slots, strict=True):
        patch = cut_out(pixels, box.inset(8), density)
        assert inks_in(patch, colour_blind) == [face(card).colour]
        assert (patch[: 20 * density].max(axis=2) < 0.25).any() == colour_blind


def cut_out(pixels, box, density=1):
    x, y, width, height = (round(density * length) for length in box)
    return pixels[y : y + height, x : x + width] / 255


def inks_in(patch, colour_blind=False):
    inks = palette.inks(colour_blind)
    return [name for name, ink in inks.items() if (abs(patch - ink[:3]) < 0.01).all(2).any()]


@pytest.mark.parametrize("size", [(1024, 712), (640, 424)])
@pytest.mark.parametrize("touch_pad", [False, True])
def test_the_cards_show_their_keys_with_or_without_the_pad(size, touch_pad):
    table = Table("set", size=size, options={"touch_pad": touch_pad})
    assert set("QWERASDFZXCV") <= set(table.texts())


def test_the_longest_message_is_not_made_small_in_a_small_window():
    table = Table("set", size=(640, 424), cards=THREE_SETS)
    table.key(*(f"slot_{slot}" for slot in MISS))
    (line,) = (text for text in nodes_in(table.draw().children, Text) if "Not a set" in text.words)

    def ink(text):
        return np.array(render([text], (1024, 424), ground=theme.CLEAR)).sum()

    assert ink(line) > 0.85 * ink(line._replace(box=Box(0, 0, 1024, 100), size=theme.BODY))


def test_a_new_game_is_dealt_but_a_replay_opens_at_rest():
    assert len(Shown(puzzle(), role=Role.PLAY).displaced()) == 12
    assert not Shown(puzzle()).displaced()


def test_a_taken_set_flies_to_its_row_and_three_cards_are_dealt():
    shown = Shown(full())
    dealt = shown.state.deck[:3]
    shown.go(pick(shown.state, *SETS[0]))
    taken = shown.state.found[0].cards
    assert shown.displaced() == {(0, card) for card in taken} | {(None, card) for card in dealt}
    assert shown.heard == [sounds.VERDICTS["set"], sounds.DEAL]
    shown.go(elapsed_s=1)
    assert not shown.displaced()


def test_the_same_miss_shakes_its_cards_each_time():
    shown = Shown(puzzle())
    for _ in range(2):
        shown.go(pick(shown.state, *MISS))
        assert shown.cards(lambda sprite: sprite.moving) == {(None, c) for c in THREE_SETS[:3]}
        shown.go(elapsed_s=1)
        assert not shown.cards(lambda sprite: sprite.moving)
    assert shown.heard == [sounds.VERDICTS["miss"]] * 2


def test_reduced_motion_has_no_flight_and_no_confetti():
    shown = Shown(puzzle(), role=Role.PLAY, reduced_motion=True)
    shown.go(pick(shown.state, *SETS[0], *SETS[1], *SETS[2]))
    assert not shown.displaced()
    assert not shown.confetti
    assert shown.heard[-1] == sounds.WIN


def test_a_seek_snaps_in_silence_to_what_a_fresh_view_shows():
    shown = Shown(puzzle())
    earlier = pick(shown.state, *SETS[0], 4)
    shown.go(pick(shown.state, *SETS[0], *SETS[1], *SETS[2]))
    shown.heard.clear()
    shown.seek(earlier)
    sought, fresh = (
        {place: (sprite.box, sprite.look, sprite.moving) for place, sprite in sprites.items()}
        for sprites in (shown.sprites, Shown(earlier).sprites)
    )
    assert sought == fresh
    assert (shown.heard, shown.confetti) == ([], [])


def test_after_giving_up_each_missed_set_lights_up_in_turn():
    shown = Shown(take_a_set(puzzle()))
    shown.go(give_up(shown.state))
    assert len(shown.state.missed) == 2
    for row, cards in enumerate(shown.state.missed, start=1):
        lit = shown.cards(lambda sprite: sprite.look.ring)
        assert lit == {(place, card) for card in cards for place in (None, row)}
        shown.go(elapsed_s=2)


def test_a_claim_sounds_counts_down_and_runs_out():
    shown = Shown(full(players=2))
    shown.go(press(shown.state, "claim_0"))
    for _ in range(60):
        shown.go(wait(shown.state, 1))
    assert shown.heard == [sounds.CLAIM, *[sounds.COUNTDOWN] * 2, sounds.VERDICTS["late"]]


def cards_drawn(nodes):
    """Each card and its box, read back from the symbols on it."""
    names = {ink: name for name, ink in palette.inks(False).items()}
    for paper in (rect.box for rect in nodes_in(nodes, Rect) if rect.colour == palette.PAPER):
        symbols = [image for image in nodes_in(nodes, Image) if paper.holds(*image.box.centre)]
        ((shape, shading), ink), *others = {(image.art.args, image.colour) for image in symbols}
        seen = FEATURES["number"][len(symbols) - 1], names[ink], shading, shape
        assert not others
        yield next(card for card in DECK if face(card) == seen), paper


@pytest.mark.parametrize("area", [Box(30, 20, 480, 560), Box(0, 0, 360, 300)])
@pytest.mark.parametrize("page", [0, 1])
def test_the_help_pictures_draw_what_their_captions_say(page, area):
    nodes = list(SetPresenter.help_pages[page].picture(area))
    cards, boxes = zip(*cards_drawn(nodes), strict=True)
    captions = [text for text in nodes_in(nodes, Text) if " set: " in text.words]
    assert (len(cards), len(captions)) == (6, 2)
    for row, caption in zip((cards[:3], cards[3:]), captions, strict=True):
        fault = flaw(triple(row))
        said = f"No set: two are {fault.pair}, one is {fault.odd}" if fault else "A set"
        assert caption.words.startswith(said)
        assert (bool(fault), caption.colour) == (page, theme.BAD if page else theme.GOOD)
    parts = [*boxes, *(caption.box for caption in captions)]
    assert all(area.holds(box.x, box.y) and area.holds(box.right, box.bottom) for box in parts)
    assert all(distance(*pair) > -0.01 for pair in combinations(parts, 2))
    pixels = np.array(render(nodes, (540, 600)))
    for card, box in zip(cards, boxes, strict=True):
        assert inks_in(cut_out(pixels, box)) == [face(card).colour]
    assert all(cut_out(pixels, caption.box).max() > 0.7 for caption in captions)


def test_a_quiet_frame_changes_nothing():
    table = Table("set", mode="full", players=2)
    table.run(2)
    first = table.board.scene
    table.run(0.5)
    assert table.board.scene == first


def test_the_demo_is_shown_to_its_end():
    log = Log.load(SetPresenter.demo)
    shown = Shown(log.header.start())
    for event in log.events():
        shown.go(log.header.game.apply(shown.state, event), 0.1)
    assert shown.heard.count(sounds.VERDICTS["set"]) == len(shown.state.found) > 0


@pytest.mark.parametrize("stride", [3, 150])
def test_the_board_keeps_up_with_a_whole_game_at_any_speed(stride):
    header = Launch(GAME, {"mode": "full", "players": 2, "seats": ["fast", "fast"]}, 8).header()
    states = [state for _, state in bot_steps(header, GAME.bot())]
    shown = Shown(states[0])
    for state in [*states[::stride], states[-1]]:
        shown.go(state, 0.05)
        sprites = shown.sprites
        assert [sprites[None, card].home for card in state.table] == shown.presenter.plan.slots
        assert len(sprites) == len(state.table) + 3 * len(state.found + state.unfound)
    assert shown.heard[-1] == sounds.WIN


def test_a_replay_lists_the_sets_that_were_there_and_each_sets_time_but_play_does_not():
    state = pick(attrs.evolve(puzzle(), tick=70), *SETS[0])
    state = pick(attrs.evolve(state, tick=200), *SETS[1])

    def listed(shown):
        words = [text.words for text in nodes_in(shown.scene, Text) if text.words.endswith(" s")]
        return {row for row, _ in shown.sprites} - {None}, words

    assert listed(Shown(state)) == ({0, 1, 2}, ["7 s", "13 s"])
    assert listed(Shown(state, role=Role.PLAY)) == ({0, 1}, [])
    ended = Shown(pick(attrs.evolve(state, tick=1500), *SETS[2]), role=Role.PLAY)
    assert listed(ended) == ({0, 1, 2}, ["7 s", "13 s"])
    assert ended.presenter.tally(ended.state)[:2] == [("Quickest set", "7 s"), ("Slowest", "2:10")]

    following = Shown(state)
    following.presenter.host.rivals = [Rival("Ann", state, state, 1, "level")]
    following.seek(state)
    assert listed(following) == ({0, 1}, [])
