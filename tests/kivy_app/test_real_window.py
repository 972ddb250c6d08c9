import sys

import pytest

from tests.support.cli import ticktape_process
from tests.support.logs import notes_of, verdict_of
from tests.support.real_window import ObservedWindow


def test_from_the_menu_to_a_recorded_game_with_no_sound_device_and_not_a_word_on_stderr(tmp_path):
    with ObservedWindow(tmp_path, SDL_AUDIODRIVER="alsa", AUDIODEV="no-such-card") as window:
        window.start()
        window.click(*window.box_of("Pac-Man").centre)
        window.box_of("Just play")
        window.key("Return")
        window.box_of("Start")
        window.key("Return")
        (log,) = window.until(lambda: list(tmp_path.glob("replays/*.jsonl")))
        window.until(lambda: verdict_of(log).state.tick > 30)
        window.key("Left", "Escape")  # A game with no move in it would be dropped.
        window.until(lambda: notes_of(log, "pause"))
        assert window.stop() == ""
    verdict = verdict_of(log)
    assert (verdict.header.game.name, verdict.failure, verdict.warnings) == ("pacman", None, ())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("display", ["", "{}/gone"])
def test_with_no_screen_it_says_so_and_names_the_commands_that_need_none(
    display, monkeypatch, tmp_path
):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    done = ticktape_process("play", "pacman", DISPLAY=display.format(tmp_path), WAYLAND_DISPLAY="")
    assert done.status == 2
    assert "no screen to open" in done.err
    assert "verify, triage, show" in done.err
