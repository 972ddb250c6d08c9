"""The clients of one room on this server. Every view that leaves by a socket is made here."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import attrs

from ticktape.engine import GameState
from ticktape.rooms import views
from ticktape.rooms.protocol import FromServer, View, write_from_server
from ticktape.rooms.room import Room
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.limits import RoomLimits
from ticktape_server.rooms.outbox import Outbox


@attrs.frozen(eq=False)
class Client:
    """An onlooker has neither seat nor token."""

    seat: int | None
    token_hash: str | None
    outbox: Outbox


class Audience:
    """`on_fault` is told when the game cannot make a view."""

    def __init__(self, limits: RoomLimits, on_fault: Callable[[Exception], None]) -> None:
        self._limits, self._on_fault = limits, on_fault
        self._clients: dict[int | None, list[Client]] = {}
        self._shown: dict[int | None, tuple[int, GameState]] = {}

    def __bool__(self) -> bool:
        return bool(self._clients)

    @property
    def seats(self) -> set[int]:
        return {seat for seat in self._clients if seat is not None}

    @property
    def onlookers(self) -> int:
        return len(self._clients.get(None, ()))

    def add(self, client: Client) -> None:
        """Raises RefusalError."""
        limits, others = self._limits, self._clients.get(client.seat, [])
        if client.seat is None and len(others) >= limits.onlookers:
            raise RefusalError(Code.FULL, f"a room has at most {limits.onlookers} onlookers")
        if client.seat is not None and len(others) >= limits.sockets_per_seat:
            reason = f"this seat is open in more than {limits.sockets_per_seat} places"
            self.dismiss(others[0], RefusalError(Code.FULL, reason))
        self._clients.setdefault(client.seat, []).append(client)

    def remove(self, client: Client) -> None:
        if client in (others := self._clients.get(client.seat, [])):
            others.remove(client)
            if not others:
                del self._clients[client.seat]
                self._shown.pop(client.seat, None)

    def dismiss(self, client: Client, why: RefusalError) -> None:
        client.outbox.close(why)
        self.remove(client)

    def at(self, seat: int) -> list[Client]:
        return list(self._clients.get(seat, ()))

    def tell_all(self, message: FromServer) -> None:
        for seat in self._clients:
            self._tell(seat, message)

    def show_whole(self, client: Client, room: Room, acknowledged: Collection[str]) -> None:
        if room.play:
            change = self._change(None, self._note_view(room, client.seat))
            keys = tuple(acknowledged)
            client.outbox.send(View(round=room.round, at=room.play.at, acknowledged=keys, **change))

    def show_change(self, room: Room, mover: int | None, key: str | None) -> None:
        """A seat is told nothing of an event that changes nothing in its view."""
        if room.play is None:
            return
        view_at = partial(View, round=room.round, at=room.play.at)
        for seat in sorted(self._clients, key=lambda seat: (seat is None, seat == mover)):
            shown_round, last = self._shown.get(seat, (0, None))
            states = last if shown_round == room.round else None, self._note_view(room, seat)
            if key and seat == mover:  # It has shown its own move already, so it can wait.
                write = partial(self._written, partial(view_at, acknowledged=(key,)), *states)
                for client in self._clients[seat]:
                    client.outbox.send_when_written(write)
            elif change := self._change(*states):
                self._tell(seat, view_at(**change))

    def _note_view(self, room: Room, seat: int | None) -> GameState | None:
        try:
            seen = views.view_for(room.game, room.play.state, seat) if room.play else None
        except Exception as error:
            self._on_fault(error)
            return None
        if seen is not None:
            self._shown[seat] = room.round, seen
        return seen

    def _written(
        self, view: Callable[..., View], last: GameState | None, seen: GameState | None
    ) -> str:
        return write_from_server(view(**self._change(last, seen)))

    def _change(self, last: GameState | None, seen: GameState | None) -> dict[str, Any]:
        """A `View`'s whole or its patch, or nothing."""
        if seen is None:
            return {}
        try:
            data = views.whole(seen) if last is None else views.patch_between(last, seen)
        except Exception as error:
            self._shown.clear()  # No patch may build on what was never sent.
            self._on_fault(error)
            return {}
        return {} if data is None else {"whole" if last is None else "patch": data}

    def _tell(self, seat: int | None, message: FromServer) -> None:
        text = write_from_server(message)
        for client in self._clients[seat]:
            client.outbox.send_text(text)
