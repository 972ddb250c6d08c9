"""The routes of rooms."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Annotated, Any, TypeVar

import sqlalchemy as sa
from fastapi import APIRouter, Query, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection

from ticktape.engine import DataError, from_json
from ticktape.replay.strict_json import parse_json
from ticktape.rooms.protocol import EventKey, NewRoom, NewSeat, socket_path
from ticktape.rooms.requests import seat_for
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.admission import client_at
from ticktape_server.bodies import body_of
from ticktape_server.limits import Limits
from ticktape_server.rooms.conversation import Conversation
from ticktape_server.rooms.hub import Hub, hash_of, new_token
from ticktape_server.rooms.live_room import LiveRoom
from ticktape_server.rooms.pacer import Services
from ticktape_server.rooms.store import RoomStore
from ticktape_server.rooms.workers import RoomWorkers

T = TypeVar("T")

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_EVENT_KEY: Any = EventKey

room_routes = APIRouter()


@asynccontextmanager
async def serving_rooms(
    engine: sa.Engine, limits: Limits, today: Callable[[], datetime]
) -> AsyncIterator[Hub]:
    store, workers = RoomStore(engine), RoomWorkers(limits)
    hub = Hub(Services(store, workers, limits, today))
    try:
        yield hub
    finally:
        await hub.close()
        workers.close()
        await store.close()


@room_routes.post("/v1/rooms")
async def post_room(request: Request) -> Response:
    wish = _read(await _json_of(request), NewRoom)
    code = await _hub(request).open(wish, _client(request))
    return JSONResponse({"code": code}, 201, _PRIVATE)


@room_routes.post("/v1/rooms/{code}/seats")
async def post_seat(request: Request, code: str) -> Response:
    wish, token = _read(await _json_of(request), NewSeat), new_token()
    live = await _hub(request).find(code, _client(request))
    seat = await live.take_seat(wish.name, hash_of(token) or "")
    return JSONResponse({"seat": seat, "token": token}, 201, _PRIVATE)


@room_routes.get("/v1/rooms/{code}")
async def get_room(request: Request, code: str) -> Response:
    live = await _find(request, code)
    await live.bring_clock_up()
    return _view(request, live)


@room_routes.post("/v1/rooms/{code}/events")
async def post_event(request: Request, code: str) -> Response:
    live, token_hash = await _find(request, code), _token_hash(request)
    seat_for(live.room, token_hash)
    key = request.headers.get("Idempotency-Key")
    key = _read(key, _EVENT_KEY, "Idempotency-Key: ") if key else None
    await live.move(token_hash, await _json_of(request), key)
    return _view(request, live)


@room_routes.get("/v1/rooms/{code}/replay")
async def get_replay(
    request: Request,
    code: str,
    number: Annotated[int | None, Query(alias="round", ge=1)] = None,
    seat: int | None = None,
) -> Response:
    data = await (await _find(request, code)).replay(number, seat)
    headers = _PRIVATE | {"Content-Disposition": 'attachment; filename="ticktape-room.jsonl"'}
    return Response(data, 200, headers, "application/jsonl")


@room_routes.websocket(socket_path("{code}"))
async def talk(socket: WebSocket, code: str) -> None:
    await socket.accept()
    conversation = Conversation(_hub(socket), _Socket(socket), _client(socket))
    # In a task of its own, each message need not pass down through all the middleware's frames.
    await asyncio.create_task(conversation.run(code))


class _Socket:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] != "websocket.receive":
            raise ConnectionError
        text: str | None = message.get("text")
        return message["bytes"].decode(errors="replace") if text is None else text

    async def send(self, text: str) -> None:
        try:
            await self._socket.send_text(text)
        except (WebSocketDisconnect, RuntimeError) as error:
            raise ConnectionError from error

    async def close(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close()


def _hub(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def _client(connection: HTTPConnection) -> str:
    return client_at(connection.client.host if connection.client else "")


def _token_hash(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return hash_of(token.strip()) if scheme.lower() == "bearer" else None


async def _find(request: Request, code: str) -> LiveRoom:
    return await _hub(request).find(code, _client(request), _token_hash(request))


def _view(request: Request, live: LiveRoom) -> Response:
    if (seat := live.room.seat_of(_token_hash(request))) is not None:
        live.was_asked_by(seat)
    return JSONResponse(live.shown_to(seat), 200, _PRIVATE)


async def _json_of(request: Request) -> Any:
    limits = _hub(request).limits
    most, limit = limits.message_kib * 1024, f"{limits.message_kib} KiB"
    data = await body_of(request, "the body", most, limit, limits.silence_s)
    try:
        return parse_json(data.decode("utf-8-sig", "surrogateescape"))
    except DataError as error:
        raise RefusalError(Code.BAD_REQUEST, str(error)) from None


def _read(data: Any, kind: type[T], where: str = "") -> T:
    try:
        return from_json(data, kind)
    except DataError as error:
        raise RefusalError(Code.BAD_REQUEST, f"{where}{error}") from None
