"""A score server's routes as methods. They believe nothing that they are told."""

from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import attrs

from ticktape.engine import DataError, JsonObject, from_json
from ticktape.engine.schema import fields_of
from ticktape.play.text import printable
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log
from ticktape.replay.strict_json import parse_json
from ticktape.scores.protocol import (
    BoardQuery,
    Claim,
    Code,
    LinkCode,
    Page,
    Placing,
    Receipt,
    RefusalError,
)
from ticktape.scores.transport import Answer, Request, ServerError, Transport, Waiting, tidy_address

T = TypeVar("T")

_LONGEST_REASON = 200
_POST_PATIENCE = 20
"""A post takes this many times as long as a read may: the server re-runs the whole game."""


class Client:
    """Methods raise RefusalError if the server says no, and ServerError if it says nothing sane."""

    def __init__(self, address: str, transport: Transport, patience_s: float = 15) -> None:
        """Raises DataError if `address` is none."""
        self.address = tidy_address(address)
        self._transport = transport
        self._patience_s = patience_s

    def post(self, name: str, replay: bytes, key: str | None = None) -> Waiting[Receipt]:
        url = self._url("scores", {"name": name})
        headers = {"Content-Type": "application/octet-stream"} | _bearing(key)
        request = Request(url, self._patience_s * _POST_PATIENCE, replay, headers)
        return _read(_object_in((yield from self._ask(request))), Receipt)

    def look_up(self, name: str, key: str | None) -> Waiting[Claim]:
        request = Request(self._url("names", {"name": name}), self._patience_s, None, _bearing(key))
        return _read(_object_in((yield from self._ask(request))), Claim)

    def claim(self, name: str, key: str | None) -> Waiting[Claim]:
        return _read((yield from self._post_about(name, "names", _bearing(key))), Claim)

    def new_code(self, name: str, key: str | None) -> Waiting[LinkCode]:
        code = _read((yield from self._post_about(name, "names/codes", _bearing(key))), LinkCode)
        return attrs.evolve(code, code=_short(code.code))

    def link(self, name: str, key: str | None, code: str) -> Waiting[Claim]:
        headers = _bearing(key) | {"Link-Code": code}
        return _read((yield from self._post_about(name, "names/devices", headers)), Claim)

    def board(self, query: BoardQuery) -> Waiting[Page]:
        asked = attrs.asdict(query)
        page = yield from self._get(f"scores/{quote(asked.pop('game'), safe='')}", asked)
        placings = [_known_part(one, Placing) for one in _list_in(page, "scores")]
        return _read(page | {"scores": placings}, Page)

    def replay(self, score_id: str) -> Waiting[Log]:
        url = self._url(f"replays/{quote(score_id, safe='')}", {})
        headers = {"Accept-Encoding": "gzip"}
        body = yield from self._ask(Request(url, self._patience_s, headers=headers))
        try:
            return Log.parse(body, "World replay")
        except ReplayError as error:
            raise ServerError(f"That replay cannot be opened: {_short(error.cause)}.") from None

    def levels(self, game: str) -> Waiting[list[JsonObject]]:
        """Not yet checked."""
        return _list_in((yield from self._get("tiles", {"game": game})), "tiles")

    def _get(self, route: str, query: Mapping[str, Any]) -> Waiting[JsonObject]:
        request = Request(self._url(route, query), self._patience_s)
        return _object_in((yield from self._ask(request)))

    def _post_about(self, name: str, route: str, headers: dict[str, str]) -> Waiting[JsonObject]:
        request = Request(self._url(route, {"name": name}), self._patience_s, b"", headers)
        return _object_in((yield from self._ask(request)))

    def _ask(self, request: Request) -> Waiting[bytes]:
        return _accepted((yield from self._transport.exchange(request)))

    def _url(self, route: str, query: Mapping[str, Any]) -> str:
        given = {name: value for name, value in query.items() if value is not None}
        return f"{self.address}/v1/{route}?{urlencode(given, errors='replace')}"


def _bearing(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def _accepted(answer: Answer) -> bytes:
    if answer.status in (200, 201):
        return answer.body
    if 300 <= answer.status < 400:
        raise ServerError(f"The server has moved to {_short(answer.headers.get('location', '?'))}")
    if answer.status == 407:
        raise ServerError("The proxy asks for a name and a password.")
    try:
        refusal = _object_in(answer.body)
        code, reason = Code(refusal["code"]), from_json(refusal["reason"], str)
    except (ServerError, KeyError, ValueError):
        if answer.status >= 500:
            raise ServerError("The server is out of order.") from None
        raise ServerError from None
    wait = answer.headers.get("retry-after", "")
    raise RefusalError(code, _short(reason), int(wait[:4]) if wait.isdecimal() else None)


def _object_in(body: bytes) -> JsonObject:
    try:
        data = parse_json(body.decode())
    except ValueError:
        raise ServerError from None
    if not isinstance(data, dict):
        raise ServerError
    return data


def _list_in(data: JsonObject, name: str) -> list[JsonObject]:
    members = data.get(name)
    if not isinstance(members, list) or not all(isinstance(one, dict) for one in members):
        raise ServerError
    return members


def _known_part(data: JsonObject, kind: type) -> JsonObject:
    """A newer server may say more."""
    return {name: value for name, value in data.items() if name in fields_of(kind)}


def _read(data: JsonObject, kind: type[T]) -> T:
    try:
        return from_json(_known_part(data, kind), kind)
    except DataError:
        raise ServerError from None


def _short(text: str) -> str:
    return printable(" ".join(text.split()))[:_LONGEST_REASON]
