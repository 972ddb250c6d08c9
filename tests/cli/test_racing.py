import pytest

from tests.support.cli import ticktape
from ticktape import Frontend


class Printer(Frontend):
    menu = watch = None

    def play(self, launch):
        header = launch.header()
        print(header.seed, header.settings.mode, launch.rival.length)


PRINTER = Printer()


@pytest.fixture
def rival(install, tmp_path):
    install("ticktape.frontends", printer=f"{__name__}:PRINTER")
    path = tmp_path / "rival.jsonl"
    header = '{"ticktape":1,"game":"pacman","rules":2,"seed":7,"settings":{"mode":"still"}}'
    path.write_text(header + '\n{"event":"tick","count":9}\n')
    return str(path)


def test_a_race_has_the_files_seed_and_settings(rival):
    assert ticktape("play", "pacman", "--race", rival, "--frontend", "printer").out == "7 still 9\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["lemmings"], "a replay of pacman, and not of lemmings"),
        (["pacman", "--seed", "0"], "leave out --seed and --set"),
        (["pacman", "--set", "mode=chase"], "leave out --seed and --set"),
    ],
)
def test_what_is_no_race_is_refused(rival, words, cause):
    done = ticktape("play", *words, "--race", rival, "--frontend", "printer")
    assert (done.status, cause in done.err) == (2, True)
