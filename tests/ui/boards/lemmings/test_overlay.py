from itertools import groupby

import attrs
import pytest

from tests.games.lemmings.worlds import flock_of, start, states, thing, tile
from tests.support.boards import Table, nodes_in
from tests.ui.boards.lemmings.scenes import BROOK
from ticktape.games.lemmings.formations import Formation
from ticktape_ui import Box, Group, Image, Rival, Role, Text, theme
from ticktape_ui.boards.lemmings import prompts, sounds
from ticktape_ui.boards.lemmings.badges import ICONS

GAP = "aaa55555" + "a" * 13
THINGS = {
    "Lay a ladder": BROOK,
    "Lower the drawbridge": tile(GAP, thing("drawbridge", 4, (0, 4), (0, 16))),
    "Take the ladder": tile("a" * 21, thing("ladder", 1, (4, 4))),
    "Open the cage": tile("a" * 21, thing("cage", 5, (-4, 4))),
    "Scare the wolf": tile("a" * 21, thing("predator", 2, (6, 6), (6, 8))),
    "Chock the boulder": tile("a" * 21, thing("boulder", 2, (6, 4), (12, 20))),
    "Open the sluice": tile(GAP, thing("sluice", 1, (4, 2)), water=9),
    "Cast off": tile("aaa55555" + "a" * 13, thing("raft", 8, (0, 0), (0, 16)), water=9),
    "Heave a stone off": tile(GAP, thing("seesaw", 4, (0, 4), (0, 16))),
}


def on(track, **settings):
    return Table("lemmings", **{"tiles": [track], "flock": 12, "lava_cm_s": 0} | settings)


def groups(table):
    return [node for node in table.board.scene.children if type(node) is Group]


def badge_colours(table):
    badges = (one for one in groups(table) if one.key == ("badge", 1))
    return {image.colour for one in badges for image in nodes_in(one.children, Image)}


@pytest.mark.parametrize("verb", THINGS)
def test_each_thing_is_tapped_by_its_badge_and_the_work_is_seen_and_heard(verb):
    table = on(THINGS[verb])
    if verb == "Cast off":
        assert theme.ACCENT not in badge_colours(table)
        table.host.press("up")
        table.run(0.8)
        table.host.release("up")
    assert table.says(f"{verb}: tap, or press Space")
    assert theme.ACCENT in badge_colours(table)
    table.heard.clear()
    table.press(verb)
    assert table.state.work.target == 1
    assert theme.GOOD in badge_colours(table)
    while table.state.work:
        table.frames()
    begun, done = sounds.TAPS[table.state.obstacles[0].kind]
    assert table.heard.index(begun) < table.heard.index(done)
    assert len(THINGS) == len(ICONS) == len(sounds.TAPS)


@pytest.mark.parametrize(("tick", "shown"), [(1890, "1:03/1:03"), (1891, "1:04/1:03")])
def test_the_clock_reads_as_par_only_if_par_is_beaten(tick, shown):
    state = attrs.evolve(start(mode="campaign", par_s=63), tick=tick)
    assert ("Time", shown) in prompts.status(state)


def test_a_thing_out_of_reach_is_announced_and_its_badge_says_why_it_does_nothing():
    table = on(tile("a" * 21, thing("predator", 2, (0, 26), (4, 26))))
    assert table.says("Wolf: scare it")
    assert theme.ACCENT not in badge_colours(table)
    table.tap(*next(one for one in groups(table) if one.key == ("badge", 1))[1:3])
    assert table.state.notice.code == "too_far"
    assert table.says(table.game.explain(table.state.notice))
    assert sounds.REFUSED in table.heard


def test_a_ladder_is_counted_out_and_offered_back_only_once_it_is_behind():
    table = on(BROOK, ladders=1)
    table.press("Tap")
    table.run(1)
    assert table.area("Ladders in hand: 0")
    assert "Pick up the ladder" not in [area.label for area in table.areas()]
    table.host.press("up")
    while table.state.heart[1] < 15_000:
        table.frames()
    table.host.release("up")
    table.press("Pick up the ladder")
    table.run(0.7)
    assert table.area("Ladders in hand: 1")


def test_the_formation_is_set_by_buttons_and_by_the_wheel():
    table, seen = on(tile()), []
    for label in ("Tight", "Spread", "Spread"):
        table.press(label)
        seen.append(table.state.formation)
    for notch in ("scrollup", "scrollup", "scrolldown", "scrolldown"):
        table.board.spare_key(notch)
        table.frames()
        seen.append(table.state.formation)
    tight, loose, spread = Formation
    assert seen == [tight, spread, loose, tight, tight, loose, spread]
    assert table.state.tilt == (0, 0)


def test_a_replay_and_rules_1_have_no_buttons():
    old = Table(on(tile()).game.under_rules(1))
    for table in (old, on(BROOK, role=Role.WATCH)):
        assert not [area for area in table.areas() if area.action and area.label != "Lay a ladder"]


@pytest.mark.parametrize("size", [(1024, 712), (390, 788), (844, 334)])
def test_no_message_or_badge_covers_a_lemming(size):
    track = tile("a" * 21, thing("predator", 9, (0, 6), (2, 6)), thing("cage", 9, (0, 10)))
    table, shown = on(track, size=size, flock=60), set()
    table.key("spread")
    table.host.press("up")
    for _ in range(20):
        ahead = attrs.evolve(table.state, heart=(0, table.state.heart[1] - 2000, 0))
        table.host.rivals = [Rival("Ann", ahead, ahead, 1, "2 m behind")]
        table.frames(4)
        places = (flock_of(table.state).rows[1:4].T / 1000 + (0, 0, 0.3)).tolist()
        points = [table.presenter.point_of(place) for place in places]
        for group in (one for one in groups(table) if one.key != "buttons"):
            first = group.children[0]
            shown.add(first.words if type(first) is Text else "a badge")
            box = Box(*first.box).moved(group.x, group.y)
            assert not any(box.holds(*point) for point in points), first
    assert {"Ann", "a badge"} < shown
    assert any("eaten" in words for words in shown)


def test_on_a_seesaw_the_player_is_told_when_to_wait_and_when_to_run():
    run = states(start(mode="journey", opening="seesaw", flock=40), seconds=13, bot=True)
    said = [words for words, _ in groupby(prompts.warning(state)[1] for state in run)]
    waiting = said.index("Wait: it is tipping")
    assert said[waiting - 1].startswith("It tips with")
    assert said[waiting + 1] == "It has tipped: run"
