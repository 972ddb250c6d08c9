import pytest

from tests.support.logs import verdict_of
from tests.support.pages import Pages
from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.simulate import simulate
from ticktape.replay.links import read_link
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui import Group, Text, Viewport
from ticktape_ui.sharing import Sharing


def played(name, limit_s, rules=None, **settings):
    game = GAMES.get(name).under_rules(rules or GAMES.get(name).rules)
    header = Launch(game, settings, 5).header()
    return Log.parse(simulate(header, game.bot(), limit_s)[0])


def racing(home, rival):
    pages = Pages(home)
    pages.app.get_ready(Launch.against(rival))
    assert pages.says("Race against Bot")
    pages.press("Start")
    return pages


def everything_in(group):
    for node in group.children:
        yield from everything_in(node) if isinstance(node, Group) else [node]


def words_on(pages):
    return [node.words for node in everything_in(pages.page.board.scene) if isinstance(node, Text)]


def catch_up(pages):
    """With the player's clock stopped, since a busy machine makes a ghost lag."""
    pages.page.hold_s = 1e9
    pages.until(lambda: pages.page.host.rivals[0].state.tick == pages.state.tick)
    pages.frames()
    pages.page.hold_s = 0


def test_a_race_has_the_replays_rules_and_seed_its_ghost_and_a_result_for_both(tmp_path):
    rival = played("pacman", 9, rules=1, mode="still", time_limit_s=6)
    pages = racing(tmp_path, rival)
    assert pages.page.company().text == "Level with Bot"
    pages.run(2)
    catch_up(pages)
    (ghost,) = pages.page.host.rivals
    assert ghost.state.score > 0
    assert pages.page.company().text == f"{ghost.state.score} points behind Bot"
    assert "Bot" in words_on(pages)

    pages.until(lambda: pages.page.result and pages.page.tally)
    assert pages.page.result.headline == "Bot wins"
    theirs = f"{rival.last_record.score}, out at 0:06"
    assert pages.page.tally == [("You", "0, out at 0:06"), ("Bot", theirs)]
    own = Log.load(pages.page.recording.path)
    assert own.header.to_json() | {"meta": 0} == rival.header.to_json() | {"meta": 0}
    timeline = Timeline(own)
    timeline.index()
    assert timeline.state_at(own.length) == pages.state

    pages.press("Race again")
    assert (pages.page.match.header.seed, pages.page.company().text) == (5, "Level with Bot")


def test_a_rival_flock_is_translucent_and_its_lead_is_in_metres(tmp_path):
    pages = racing(tmp_path, played("lemmings", 3, flock=30))
    pages.frames(10, 0.25)
    catch_up(pages)
    metres = round((pages.page.host.rivals[0].state.heart[1] - pages.state.heart[1]) / 1000)
    assert metres > 2
    assert pages.page.company().text == f"{metres} m behind Bot"
    (valley,) = (one for one in pages.page.board.scene.children if isinstance(one, Viewport))
    last = valley.passes[-1]
    assert (last.program.name, last.translucent, len(last.calls)) == ("ghost", True, 1)
    assert any(words.startswith("Bot") for words in words_on(pages))


def test_in_set_only_the_pace_is_shown(tmp_path):
    rival = played("set", 600, mode="puzzle")
    pages, alone = racing(tmp_path / "race", rival), Pages(tmp_path / "alone")
    alone.get_ready("set", 5, mode="puzzle")
    alone.press("Start")
    while not pages.page.host.rivals[0].state.found:
        for one in (pages, alone):
            one.frames(1, 0.25)
        assert words_on(pages) == words_on(alone)
    assert pages.page.company().text == "1 set behind Bot"
    assert len([*everything_in(pages.page.board.scene)]) == len(
        [*everything_in(alone.page.board.scene)]
    )
    assert not pages.state.found


@pytest.mark.parametrize("copy", ["whole", "damaged"])
def test_a_race_that_is_continued_has_its_ghost_where_it_was(tmp_path, copy):
    rival = played("pacman", 9, mode="still", time_limit_s=6)
    pages = racing(tmp_path, rival)
    pages.key("left")
    pages.run(2)
    catch_up(pages)
    words, tick = pages.page.company().text, pages.state.tick
    pages.app.close()
    (kept,) = (tmp_path / "rivals").iterdir()
    if copy == "damaged":
        kept.write_text("?")

    pages = Pages(tmp_path)
    pages.press("Continue Pac-Man")
    pages.until(lambda: hasattr(pages.page, "match"))
    if copy == "damaged":
        assert (pages.state.tick, pages.page.company().text) == (tick, "")
        return
    assert (pages.page.host.rivals[0].state.tick, pages.page.company().text) == (tick, words)
    pages.until(lambda: pages.page.result and pages.page.tally)
    assert pages.page.result.headline == "Bot wins"
    pages.press("Race again")
    assert pages.page.company().text == "Level with Bot"
    pages.app.close()
    assert not list(kept.parent.iterdir())


def test_a_game_for_several_cannot_be_raced():
    with pytest.raises(DataError, match="only a game for one person can be raced"):
        Launch.against(Log(Launch(GAMES.get("vatikan")).header(), []))


def test_a_result_is_sent_back_as_a_challenge_that_opens_as_a_race(tmp_path, toy_games):
    copied = []
    ann = Pages(tmp_path / "ann", sharing=Sharing(copy=lambda text, told: copied.append(text)))
    ann.app.store.change(player_name="Ann")
    ann.app.watch(played("crates", 9, time_limit_s=5))
    ann.press("Race")
    ann.press("Start")
    ann.key(*["space"] * 7)
    ann.frames(30, 0.25)
    assert ann.page.result.headline == "You beat Bot!"
    assert verdict_of(ann.page.recording.path).state == ann.state
    ann.press("Send challenge")
    ann.press("Copy a link to the challenge")
    assert copied[0].startswith("Crates: 7 in 0:05.0. Can you beat that? ticktape:")

    bob = Pages(tmp_path / "bob")
    bob.app.watch(*read_link(copied[0]))
    assert bob.says("Race against Ann")
    bob.app.back()
    bob.frames(30, 0.25)
    assert (bob.page.players, bob.page.playback.state.score) == ("Ann", 7)

    ann.app.watch(*read_link(copied[0]))
    ann.press("Start")
    assert ann.page.company().text.endswith(" Ann's ghost")
