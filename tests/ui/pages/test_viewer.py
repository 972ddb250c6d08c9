import attrs
import pytest

from tests.support.logs import bot_game, verdict_of
from tests.support.toys import CRATES
from ticktape import installed_games
from ticktape.engine import TICK
from ticktape.games.set_puzzle.describe import card_name
from ticktape.replay.format import Note, Run
from ticktape.replay.log import Log
from ticktape_ui import Box, Text, theme


def watch(pages, game=CRATES, at=None):
    pages.app.watch(Log.parse(bot_game(game)), at)
    pages.until(lambda: pages.page.playback.timeline.complete)
    return pages.page.playback


def test_keys_and_touches_are_shown_as_they_happen(pages):
    pages.play("crates")
    pages.run(2)
    pages.touch("down", "Dig")
    pages.touch("up", "Dig")
    position = pages.page.match.position
    pages.run(3)
    pages.app.watch(pages.page.recording.log(), position)
    pages.frames(3)
    commentary = pages.page.commentary
    assert (commentary.inputs, len(commentary.touches)) == (["dig"], 1)
    pages.key("end")
    assert (commentary.inputs, commentary.touches) == ([], [])


@pytest.mark.parametrize(("key", "labels"), [("raw:_", ["_"]), ("raw: ", [" "]), ("raw:", [])])
def test_an_unbound_key_of_any_name_is_shown(pages, key, labels):
    lines = ['{"ticktape":1,"game":"crates","rules":1,"seed":1}']
    lines += [f'{{"event":"key_down","key":"{key}"}}']
    pages.app.watch(Log.parse("\n".join(lines).encode()), 1)
    pages.frames(3)
    assert (pages.page.commentary.inputs, pages.app.dialogs) == (labels, [])


@pytest.mark.parametrize(
    ("width", "words"),
    [(1000, ["Ada opens with 6 cards", "move", "done"]), (260, ["Ada opens with 6 cards", "done"])],
)
def test_keys_and_a_short_caption_share_the_strip_below_the_board(pages, width, words):
    watch(pages)
    commentary, area = pages.page.commentary, Box(0, 0, width, 600)
    commentary.inputs, commentary.caption = ["move", "done"], words[0]
    caption, *chips = texts = [node for node in commentary.draw(area) if isinstance(node, Text)]
    assert [text.words for text in texts] == words
    assert min(text.box.y for text in texts) >= area.bottom - theme.INPUTS_STRIP
    assert chips[-1].box.right < caption.box.x

    commentary.caption = "Bug report: " + "it broke " * 30
    caption, *chips = (node for node in commentary.draw(area) if isinstance(node, Text))
    assert (caption.words, caption.wrap, len(chips)) == (commentary.caption, True, 2)


def test_play_from_here_makes_a_branch_and_comes_back(pages):
    playback = watch(pages, at=100)
    pages.press("Play from here")
    pages.key("left")
    assert pages.says("Crates · Branched")
    assert (pages.state.walker, pages.state.finds) == (0, playback.state.finds)
    recording = pages.page.recording
    pages.app.back()
    assert pages.page.playback is playback
    assert verdict_of(recording.path).state == recording.match.state


def test_a_replay_shows_all_hands_or_one_seats_view(pages):
    vatikan = installed_games()["vatikan"]
    playback = watch(pages, vatikan, at=0)
    assert pages.page.board.state == playback.state
    pages.press("All seats")
    assert pages.page.board.state == vatikan.view(playback.state, 0) != playback.state


@pytest.mark.parametrize(
    ("typed", "position", "complaint"),
    [
        ("42", 42, ""),
        ("0:01", 12, ""),
        ("999", 7, "The last position is 360."),
        ("x", 7, "neither"),
    ],
)
def test_go_to_takes_a_position_or_a_time(pages, typed, position, complaint):
    playback = watch(pages, at=7)
    pages.key("g")
    pages.part("Go to").change(typed)
    pages.press("Go")
    assert (playback.position, bool(pages.app.dialogs)) == (position, bool(complaint))
    assert pages.says(complaint)


def test_the_inspectors_tree_opens_and_follows_the_position(pages):
    playback = watch(pages, at=100)
    pages.key("i")
    inspector = pages.page.inspector

    def values_under_finds():
        return [node.value for node in inspector.nodes if node.path[:-1] == ("finds",)]

    assert values_under_finds() == []
    inspector.tree.parts[0].open([node.path for node in inspector.nodes].index(("finds",)))
    assert len(values_under_finds()) == len(playback.state.finds) == 7
    pages.key("end")
    assert len(values_under_finds()) == len(playback.state.finds) == 29


def choose(pages, *path):
    inspector = pages.page.inspector
    inspector.tree.parts[0].open([node.path for node in inspector.nodes].index(path))


@pytest.mark.parametrize("path", [("score",), ("finds",), ("walker",)])
def test_a_chosen_value_leads_to_each_of_its_changes_either_way(pages, path):
    playback = watch(pages, at=0)
    values = [getattr(playback.timeline.state_at(at), path[0]) for at in range(361)]
    changes = [at for at in range(1, 361) if values[at] != values[at - 1]]
    pages.key("i")
    choose(pages, *path)

    def visit(key):
        while True:
            was = playback.position
            pages.key(key)
            pages.until(lambda: "Searching" not in pages.page.inspector.finder().parts[1].text)
            pages.frames()
            if playback.position == was:
                return
            yield playback.position

    assert list(visit("c")) == changes
    assert pages.page.inspector.finder().parts[1].text == "No later change"
    pages.key("end")
    assert list(visit("x")) == changes[::-1]


def test_the_inspector_spells_cards_as_the_presenter_does(pages):
    watch(pages, installed_games()["set"], at=0)
    pages.key("i")
    choose(pages, "cards")
    card = pages.page.playback.state.table[0]
    (first,) = (node for node in pages.page.inspector.nodes if node.path == ("cards", 0))
    assert first.value == f"{card} {card_name(card)}"


def test_a_report_has_a_mark_of_its_own(pages):
    log = Log.parse(bot_game(CRATES))
    entries = [*log.entries_until(90), Note("report", {"text": "Odd"}), Run(TICK, 10)]
    pages.app.watch(Log(log.header, entries))
    assert pages.page.controls.reports == (0.9,)


def test_next_moment_plays_on_from_just_before_it_or_stands_at_it(pages):
    game = attrs.evolve(CRATES, moment=lambda _, after: "Noon" if after.tick % 100 == 0 else None)
    pages.app.watch(Log.parse(bot_game(game), game=game))
    playback = pages.page.playback
    playback.timeline.index()
    for tick in (80, 180):
        pages.key("n")
        assert (playback.state.tick, playback.playing) == (tick, True)
    pages.key("space", "n")
    assert (playback.state.tick, playback.playing) == (200, False)
