import gzip
import html
import quopri
import random
import textwrap
from base64 import urlsafe_b64decode
from pathlib import Path
from urllib.parse import quote

import attrs
import pytest

from tests.support.boards import Table
from tests.support.logs import verdict_of
from ticktape.engine import KeyDown
from ticktape.play.launch import new_meta
from ticktape.replay.format import ReplayError
from ticktape.replay.links import LinkTooLongError, link_to, read_link
from ticktape.replay.log import Log
from ticktape.replay.writer import encode

REPLAYS = Path(__file__).parents[2] / "replays"
SITE = "https://example.org/ticktape/"
STROKES = {"left": (-60, 0), "right": (60, 0), "up": (0, -60), "down": (0, 60)}


@pytest.fixture(scope="module")
def log():
    return Log.load(REPLAYS / "pacman/chase-caught.jsonl.gz")


def events_of(log):
    return list(log.events())


def unpacked(link):
    data = link.partition("#replay=")[2].partition("&")[0]
    return gzip.decompress(urlsafe_b64decode(data + "=="))


@pytest.mark.parametrize(
    "file",
    [*sorted(REPLAYS.glob("set/*.jsonl")), REPLAYS / "vatikan/vatikan-by-drags.jsonl"],
    ids=lambda file: file.name,
)
def test_a_link_holds_every_event_and_verifies(file):
    whole = Log.load(file)
    link = link_to(whole, site=SITE, at=1)
    linked, at = read_link(link)
    assert link.startswith(f"{SITE}#replay=")
    assert (at, linked.header, events_of(linked)) == (1, whole.header, events_of(whole))
    verdict = verdict_of(unpacked(link))
    assert (verdict.failure, verdict.state) == (None, verdict_of(file).state)


def test_a_minute_of_pacman_by_swipes_is_under_2000_characters():
    """Two or three swipes a second, at uneven times, each held for a moment."""
    table, chance = Table("pacman", mode="still", ghosts=0, time_limit_s=120), random.Random(1)
    while table.state.tick < 60 * 60:
        (dx, dy), x, y = chance.choice(list(STROKES.values())), *chance.sample(range(200, 500), 2)
        table.touch("down", x, y)
        table.touch("move", x + dx, y + dy)
        table.frames(chance.randint(3, 12), 1 / 60)
        table.touch("up", x + dx, y + dy)
        table.frames(chance.randint(3, 16), 1 / 60)
        assert not table.state.finished
    played = Log.parse(table.match.log_bytes())
    played.header = attrs.evolve(played.header, meta=new_meta(played.header.game))
    assert sum(isinstance(event, KeyDown) for event in played.events()) > 150
    link = link_to(played, site=SITE, at=played.length)
    assert len(link) < 2000
    assert verdict_of(unpacked(link)).state == table.state


def test_touches_are_left_out_checks_are_thinned_and_a_report_stays(log):
    notes = b'{"note":"touch","x":1,"y":2}\n{"note":"report","text":"Odd"}\n'
    linked, _ = read_link(link_to(Log.parse(encode(log.header, log.entries) + notes)))
    assert [note.kind for _, note in linked.notes] == ["report"]
    assert len(list(log.records())) > len(list(linked.records())) == 3


def wrapped(link, start=""):
    return "\r\n".join(start + link[at : at + 72] for at in range(0, len(link), 72))


TREATED = {
    "in a sentence": lambda link: f"Look at this: {link}. 3 ghosts got me!",
    "in brackets": lambda link: f"(see <{link}>)",
    "in Markdown": lambda link: f"[my game]({link})",
    "escaped for Markdown": lambda link: link.replace("_", r"\_").replace("-", r"\-"),
    "wrapped": wrapped,
    "wrapped and quoted": lambda link: f"Ann wrote:\n{wrapped(link, '> > ')}\n\nWell played",
    "with its line breaks as spaces": lambda link: " ".join(wrapped(link).split()),
    "quoted-printable": lambda link: quopri.encodestring(link.encode()).decode(),
    "in HTML": lambda link: f'<a href="{html.escape(link)}">{html.escape(link[:60])}…</a>',
    "with soft breaks": lambda link: "\u200b".join(textwrap.wrap(link, 30, break_on_hyphens=False)),
    "behind a link checker": lambda link: f"https://safe.example/?url={quote(link, safe='')}&d=0",
    "with a tracker": lambda link: link.replace("#", "?utm_source=chat#"),
}


@pytest.mark.parametrize("treat", TREATED.values(), ids=TREATED)
@pytest.mark.parametrize("site", [SITE, ""])
def test_a_link_survives_mail_and_chat(log, treat, site):
    text = treat(link_to(log, site=site, at=120))
    linked = Log.parse(text.encode())
    assert (events_of(linked), linked.opens_at, linked.warnings) == (events_of(log), 120, [])


def test_a_link_cut_anywhere_says_that_it_is_cut_off(log):
    link = link_to(log)
    for length in range(len("ticktape:#replay="), len(link)):
        for text in (link[:length], f"{link[:length]}… Read more"):
            with pytest.raises(ReplayError, match="cut off"):
                Log.parse(text.encode())


def test_of_two_links_the_first_is_read_with_a_warning(log):
    other = link_to(Log.load(REPLAYS / "set/puzzle-won.jsonl"))
    linked = Log.parse(f"Mine: {link_to(log)}\nYours: {other}".encode())
    assert linked.header == log.header
    assert linked.warnings == ["it holds several links; only the first is read"]


def test_a_changed_link_is_refused(log):
    link = link_to(log)
    with pytest.raises(ReplayError, match="a part of it was changed"):
        read_link(link[:200] + link[200:210].swapcase() + link[210:])


def test_a_position_past_the_end_is_the_end(log):
    assert read_link(link_to(log, at=10**9))[1] == log.length


def test_a_long_game_is_refused_with_advice(log):
    chance = random.Random(1)
    lines = (
        b'{"event":"key_down","key":"up"}\n{"event":"tick","count":%d}\n' % chance.randint(1, 500)
        for _ in range(15_000)
    )
    with pytest.raises(LinkTooLongError, match="send the file"):
        link_to(Log.parse(encode(log.header, ()) + b"".join(lines)))
