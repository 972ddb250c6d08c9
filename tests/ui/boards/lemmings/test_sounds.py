from itertools import pairwise

import attrs

from tests.games.lemmings.worlds import FORWARD, start, states, tile, world
from tests.support.boards import Table
from tests.ui.boards.lemmings.scenes import BROOK
from ticktape.engine import Status
from ticktape.games.lemmings.state import Fate
from ticktape_ui.boards.lemmings import sounds


def heard(run):
    return [clip for pair in pairwise(run) for clip, _ in sounds.effects_between(*pair)]


def test_what_happens_is_heard():
    journey = {"mode": "journey", "journey_m": 1, "flock": 20}
    clips = heard(states(start(rules=1, opening="gauntlet", **journey), seconds=25, bot=True))
    assert [clips.count(clip) for clip in (sounds.RATCHET, sounds.WON)] == [1, 1]
    assert {sounds.THUD, sounds.HOWL, sounds.FATES[Fate.EATEN]} <= set(clips) <= set(sounds.EFFECTS)
    run = list(states(world(tile("kkk" + "a" * 18), rules=1), FORWARD, seconds=9))
    assert run[-1].status is Status.LOST
    assert set(heard(run)) == {sounds.FATES[Fate.FALL], sounds.LOST}


def test_the_lava_rumbles_louder_as_it_nears():
    def rumble(lava_y):
        return dict(sounds.atmosphere(attrs.evolve(start(), lava_y=lava_y), 0))[sounds.RUMBLE[0]]

    assert rumble(-7000) > 4 * rumble(-30_000) > 0


def test_the_presenter_plays_effects_and_the_valley_but_not_while_paused():
    table = Table("lemmings", tiles=[BROOK], flock=5)
    table.key("open")
    table.run(1.5)
    assert {sounds.KNOCKS, sounds.THUD, sounds.RUMBLE[0]} <= set(table.heard)
    table.heard.clear()
    table.match.pause()
    table.run(2)
    assert table.heard == []
