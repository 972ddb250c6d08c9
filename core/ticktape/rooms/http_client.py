"""A server's routes for rooms, as methods."""

import json
from contextlib import suppress
from typing import Any

from ticktape.engine import to_json
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log
from ticktape.rooms.invitations import Invitation
from ticktape.rooms.protocol import NewRoom, NewSeat, tidy_code
from ticktape.rooms.tickets import Ticket
from ticktape.scores.client import Client
from ticktape.scores.protocol import RefusalError
from ticktape.scores.transport import Request, ServerError, Waiting

_NO_ROUTE = "there is no such route"
_TOO_OLD = "There are no rooms at this address. If it is the right one, upgrade the server."


class RoomRoutes(Client):
    def make_room(self, room: NewRoom) -> Waiting[Invitation]:
        if (code := tidy_code((yield from self._post_for("code", "rooms", room)))) is None:
            raise ServerError
        return Invitation(code, self.address)

    def take_seat(self, code: str, name: str) -> Waiting[Ticket]:
        token = yield from self._post_for("token", f"rooms/{code}/seats", NewSeat(name))
        return Ticket(Invitation(code, self.address), token)

    def look_for(self, code: str) -> Waiting[None]:
        """Raises unless the room is there."""
        yield from self._ask(Request(self._url(f"rooms/{code}", {}), self._patience_s))

    def replay_of(self, code: str, round_number: int) -> Waiting[Log]:
        url = self._url(f"rooms/{code}/replay", {"round": round_number})
        body = yield from self._ask(Request(url, self._patience_s))
        try:
            return Log.parse(body, f"Room {code}")
        except ReplayError as error:
            raise ServerError(f"The replay cannot be opened: {error.cause}.") from None

    def _ask(self, request: Request) -> Waiting[bytes]:
        try:
            return (yield from super()._ask(request))
        except RefusalError as refusal:
            if refusal.reason == _NO_ROUTE:
                raise ServerError(_TOO_OLD) from None
            raise

    def _post_for(self, field: str, route: str, asked: Any) -> Waiting[str]:
        body, headers = json.dumps(to_json(asked)).encode(), {"Content-Type": "application/json"}
        answer = yield from self._ask(
            Request(self._url(route, {}), self._patience_s, body, headers)
        )
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            if isinstance(value := json.loads(answer)[field], str):
                return value
        raise ServerError
