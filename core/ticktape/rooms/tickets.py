"""What brings a player back to their seat, kept in the data folder."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import attrs

from ticktape.engine import from_json, to_json
from ticktape.play.locks import close_locked, open_locked
from ticktape.replay.files import remove, write_atomically
from ticktape.rooms.invitations import Invitation

T = TypeVar("T")

_OFFERED_FOR_S = 24 * 60 * 60  # A server usually deletes an unused room by then.


@attrs.frozen
class Ticket:
    room: Invitation
    token: str = attrs.field(repr=False)


@attrs.frozen
class Usual:
    """What was typed for the last room. It is no option, so no score is posted because of it."""

    name: str = ""
    server: str = ""


class Tickets:
    """A ticket that another app holds is not found, so two on one machine get a seat each."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "rooms"
        self._held: tuple[Path, IO[bytes]] | None = None

    def find(self, room: Invitation) -> Ticket | None:
        """On any server, if the invitation names none."""
        for _, ticket in self._free():
            if ticket.room.code == room.code and room.server in ("", ticket.room.server):
                return ticket
        return None

    def latest(self) -> Ticket | None:
        recent = (one for used_s, one in self._free() if time.time() - used_s < _OFFERED_FOR_S)
        return next(recent, None)

    def hold(self, ticket: Ticket) -> None:
        """Keep it, as this app's. Raises OSError."""
        self.let_go()
        name = hashlib.sha256(ticket.token.encode()).hexdigest()[:12]
        self._write(path := self._folder / f"{ticket.room.code}-{name}.ticket", ticket)
        self._held = path, open_locked(path, "rb")

    def let_go(self, *, for_good: bool = False) -> None:
        if self._held:
            (path, file), self._held = self._held, None
            close_locked(file)
            with suppress(OSError):
                remove(path) if for_good else path.touch()

    def usual(self) -> Usual:
        with suppress(OSError, ValueError):
            return _read((self._folder / "usual.json").read_bytes(), Usual)
        return Usual()

    def remember(self, usual: Usual) -> None:
        with suppress(OSError):
            self._write(self._folder / "usual.json", usual)

    def _free(self) -> Iterator[tuple[float, Ticket]]:
        """With the time of its last use, the latest first."""
        found = []
        for path in self._folder.glob("*.ticket"):
            with suppress(OSError, ValueError):
                file = open_locked(path, "rb")
                try:
                    found.append((path.stat().st_mtime, _read(file.read(), Ticket)))
                finally:
                    close_locked(file)
        return iter(sorted(found, key=lambda one: -one[0]))

    def _write(self, path: Path, value: Any) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, json.dumps(to_json(value)).encode())


def _read(content: bytes, kind: type[T]) -> T:
    return from_json(json.loads(content), kind)
