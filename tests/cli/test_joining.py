import pytest

from tests.support.cli import ticktape
from ticktape import Frontend


class Older(Frontend):
    menu = play = watch = None


class Printer(Older):
    def join(self, *given):
        print(given)


OLDER, PRINTER = Older(), Printer()


@pytest.fixture(autouse=True)
def _frontends(install):
    install("ticktape.frontends", older=f"{__name__}:OLDER", printer=f"{__name__}:PRINTER")


@pytest.mark.parametrize(
    ("words", "given"),
    [
        (["abc-234"], ("ABC234", "", "")),
        (["http://den:80/app/#room=ABC234", "--name", " Ann"], ("ABC234", "http://den:80", "Ann")),
        (["http://den/app/#room=ABC234", "--server", "attic:1"], ("ABC234", "http://attic:1", "")),
    ],
)
def test_the_front_end_is_given_the_room(words, given):
    assert ticktape("join", *words, "--frontend", "printer").out == f"{given}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ABC"], "is no room's code"),
        (["ABC234", "--server", "two words"], "is not an address"),
        (["ABC234", "--name", " "], "cannot be blank"),
        (["ABC234"], "this front end cannot join a room"),
    ],
)
def test_what_cannot_work_is_refused_before_a_window_opens(words, cause):
    done = ticktape("join", *words, "--frontend", "older")
    assert (done.status, cause in done.err) == (2, True)
