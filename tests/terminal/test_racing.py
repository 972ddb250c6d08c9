"""The terminal's boards show the rivals of a race."""

from ticktape.engine import TICK, KeyDown
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.replay.format import Run
from ticktape.replay.log import Log


def raced(terminal, game, key, ticks, **settings):
    """The player stands still, and the rival has gone on for all of its `ticks`."""
    header = Launch(GAMES.get(game), settings, 1).header()
    header.meta["players"] = ["Zoe"]
    rival = Log(header, [Run(KeyDown(key)), Run(TICK, ticks)])
    shown = terminal(Launch.against(rival), size=(100, 24))
    assert shown.says("Race against Zoe")
    shown.key("enter")
    shown.page.hold_s = 0
    while shown.page.host.rivals[0].state.tick < ticks:
        shown.run(0.5)
    return shown


def test_a_rival_pacman_is_an_initial_and_a_mouth(terminal):
    maze = ["#######", "#P...##", "#.#####", "#.....#", "#######"]
    shown = raced(terminal, "pacman", "right", 60, mode="still", maze=maze, ghosts=0)
    assert shown.says("30 points behind Zoe")
    assert shown.says("Z<")


def test_a_rival_flock_has_its_name(terminal):
    shown = raced(terminal, "lemmings", "up", 45, flock=30)
    assert shown.says("m behind Zoe")
    assert "Zoe" in shown.text.partition("\n")[2]
