from pathlib import Path
from unittest import mock

import pytest

from tests.support.cli import ticktape
from ticktape.play.preferences import PreferenceStore

GAME = Path(__file__).parents[2] / "replays/pacman/chase-caught.jsonl.gz"


@pytest.fixture
def link():
    done = ticktape("link", GAME, "--at", 40)
    assert (done.status, done.err) == (0, "")
    return done.out.strip()


def test_commands_take_a_link_as_a_file(link, tmp_path):
    assert ticktape("show", link, "--json").json == ticktape("show", GAME, "--json").json
    assert ticktape("verify", link).out.startswith("the link: ok: pacman, lost")
    assert ticktape("verify", "-", stdin=link.encode()).status == 0
    assert ticktape("diff", link, GAME).status == 0
    assert ticktape("hint", link).json == {"events": []}
    (out := tmp_path / "small.jsonl").touch()
    assert ticktape("minimize", link, "--keep", "score=10", "--out", out).status == 0
    assert ticktape("show", out, "--json").json["score"] == 10


@pytest.mark.parametrize(("options", "at"), [((), 40), (("--at", 0), 0)])
def test_watch_stands_at_the_links_position(link, options, at):
    with mock.patch("ticktape_cli.playing.choose_frontend") as chosen:
        assert ticktape("watch", link, *options).status == 0
    assert chosen().watch.call_args.args[1] == at


def test_the_site_is_the_option_or_else_the_preference(link, ticktape_home):
    held = link.removeprefix("ticktape:")
    PreferenceStore(ticktape_home).change(site="example.org/games")
    assert ticktape("link", link).out == f"https://example.org/games/{held}\n"
    page = "http://tablet.local:8000/app/index.html"
    assert ticktape("link", link, "--site", f"{page}#play=set").out == f"{page}{held}\n"


def test_what_cannot_be_linked_or_read_is_named(link):
    for arguments, cause in (
        (("link", GAME, "--at", 10**6), "past the end"),
        (("link", GAME, "--site", "my site"), "not an address"),
        (("show", link[:-40]), "the link: it is cut off"),
        (("verify", link[:-40]), "the link: it is cut off"),
    ):
        done = ticktape(*arguments)
        assert (done.status, done.out) == (2, "")
        assert cause in done.err
