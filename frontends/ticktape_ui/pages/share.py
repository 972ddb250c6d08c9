"""Shares one replay: as a link, a file, a picture or a clip."""

import gzip
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import attrs

from ticktape.play.listing import title_of
from ticktape.play.racing import Finish, can_race
from ticktape.play.titles import PACKED, usable_title
from ticktape.replay.format import End, Header, clock_text
from ticktape.replay.link_text import LINK_SOURCE
from ticktape.replay.links import LinkTooLongError, link_to
from ticktape.replay.log import Log
from ticktape.replay.writer import encode
from ticktape.scores.dailies import seed_of, today
from ticktape_ui.pages.handing_over import ProgressPage, copy, hand_over, hand_over_late, site_of
from ticktape_ui.pages.parts import Choice, Command, Line, Note, Part, Section, options_of
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.reel import Take
from ticktape_ui.scene.buttons import Look
from ticktape_ui.sharing import Camera, File, Footage
from ticktape_ui.standings import finish_text

_CLIP_LENGTHS = options_of({10: "10 s", 30: "30 s", 0: "Whole game"})
_TOO_LONG = "This game is too long for a link. Send the file instead."
_SPOILS = (
    "This gives today's puzzle away. To spoil nothing, share your result from the menu's calendar."
)
_NO_SITE = (
    "A friend pastes the link into Import. With a site set in Options, it opens in a browser."
)


class SharePage(SessionPage):
    """`at` is the moment that the user was looking at, if they were.

    A challenge is a copy of the replay that opens as a race, so that nothing is given away first.
    """

    def __init__(
        self, session: Session, log: Log, at: int | None = None, *, as_challenge: bool = False
    ) -> None:
        super().__init__(session, "Challenge" if as_challenge else "Share")
        self._dare = _dare(log) if as_challenge else ""
        self._can_dare = not as_challenge and can_race(log.header)
        self._spoils = not as_challenge and _is_todays_puzzle(log.header)
        if as_challenge:
            header = attrs.evolve(log.header, meta={**log.header.meta, "challenge": True})
            log = Log(header, log.entries, log.source)
        self._log, self._at, self._site = log, at, site_of(session)
        self._sharing, self._clip_s = session.platform.sharing, 10
        named = log.header.game.title if log.source == LINK_SOURCE else title_of(Path(log.source))
        self._name = usable_title(named)
        self._links: dict[str, str] = {}
        try:
            self._links["the challenge" if as_challenge else "the game"] = link_to(
                log, site=self._site
            )
            if at is not None:
                self._links["this moment"] = link_to(log, site=self._site, at=at)
        except LinkTooLongError:
            self._links.clear()

    def body(self) -> Sequence[Part]:
        ways = {"Link": self._link(), "File": self._file()}
        more = {"Picture and clip": self._film(), "Race": self._race()}
        words: list[Part] = [Note(self._dare)]
        columns = [{"Your words": words, **ways}] if self._dare else [ways, more]
        boxes = ([Section(*one, boxed=True) for one in side.items() if one[1]] for side in columns)
        shown = [Section("", sections) for sections in boxes if sections]
        if not shown:
            return [Note("This device has no way to share.")]
        return *[Note(_SPOILS, "accent", icon="warning")] * self._spoils, Line(shown, wraps=True)

    def _link(self) -> list[Part]:
        parts: list[Part] = []
        for what, link in self._links.items():
            if self._sharing.copy:
                run = partial(copy, self.session, f"{self._dare} {link}".lstrip(), "The link")
                look: Look = "plain" if parts else "primary"
                parts.append(Command(f"Copy a link to {what}", run, "link", look=look))
            if self._site and (send := self._sharing.send_link):
                parts.append(Command(f"Send a link to {what}", partial(send, link), "share"))
        if self._links and not parts:
            return []
        about = f"It holds the game itself, and opens at {self._site}" if self._site else _NO_SITE
        return [*parts, Note(about if parts else _TOO_LONG, "muted", "small")]

    def _file(self) -> list[Part]:
        about = Note("The whole replay, for Import or for any command.", "muted", "small")
        save = Command("Save the file", self._save, "import")
        return [save, about] if self._sharing.hand_over else []

    def _race(self) -> list[Part]:
        def challenge() -> None:
            self.session.open(SharePage(self.session, self._log, as_challenge=True))

        about = Note("It opens as a race against this game's ghost.", "muted", "small")
        can = self._can_dare and (self._link() or self._file())
        return [Command("Send as a challenge", challenge, "flag"), about] if can else []

    def _film(self) -> list[Part]:
        log, sharing, parts = self._log, self._sharing, list[Part]()
        at = log.length if self._at is None else self._at
        if sharing.picture:
            shoot = partial(self._shoot, "picture", sharing.picture, Take(log, at, at))
            parts.append(Command("Save a picture", shoot, "picture"))
        if sharing.clip:
            take = self._take(at)
            times = (log.ticks_at(position) for position in (take.start, take.stop))
            start, stop = (clock_text(ticks, log.header.game.ticks_per_s) for ticks in times)
            parts += (
                Command("Save a clip", partial(self._shoot, "clip", sharing.clip, take), "replays"),
                Choice(
                    "Length", _CLIP_LENGTHS, self._clip_s, partial(setattr, self, "_clip_s"), True
                ),
                Note(f"The clip goes from {start} to {stop}.", "muted", "small"),
            )
        return parts if sharing.hand_over else []

    def _take(self, at: int) -> Take:
        """What led up to `at`, or the opening if that is too early."""
        log, ticks = self._log, self._clip_s * self._log.header.game.ticks_per_s
        if not ticks:
            return Take(log, 0, log.length)
        if log.ticks_at(at) <= ticks:
            return Take(log, 0, log.position_at(ticks))
        return Take(log, log.position_at(log.ticks_at(at) - ticks), at)

    def _save(self) -> None:
        data = gzip.compress(encode(self._log.header, self._log.entries), 6, mtime=0)
        hand_over(self.session, File(self._name + PACKED, data))

    def _shoot(self, what: str, camera: Camera, take: Take) -> None:
        def done(footage: Footage) -> None:
            hand_over_late(session, File(self._name + footage.suffix, footage.data))

        session, steps = self.session, _shares_of(camera, take)
        session.open(ProgressPage(session, f"Making the {what}", steps, done, paced=True))


def _is_todays_puzzle(header: Header) -> bool:
    mode = header.game.mode_of(header.settings)
    return mode is not None and mode.daily and header.seed == seed_of(today())


def _dare(log: Log) -> str:
    header, end = log.header, log.last_record
    if not isinstance(end, End):
        return f"Race me at {header.game.title}."
    result = finish_text(Finish(end.status, end.score, end.tick), header.game)
    return f"{header.game.title}: {result}. Can you beat that?"


def _shares_of(camera: Camera, take: Take) -> Generator[float, None, Footage]:
    share = 0.0
    with closing(camera(take)) as steps:
        while True:
            try:
                so_far = next(steps)
            except StopIteration as end:
                footage: Footage = end.value
                return footage
            share = so_far.share if so_far else share
            yield share
