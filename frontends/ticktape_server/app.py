"""The routes."""

import gzip
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

import attrs
from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse, JSONResponse

from ticktape.engine import DataError
from ticktape.engine.schema import quoted
from ticktape.scores.levels import game_with_levels
from ticktape.scores.protocol import LONGEST_PAGE, BoardQuery, Code, Page, RefusalError
from ticktape.scores.ranking import Levels
from ticktape_server import page
from ticktape_server.admission import Admission
from ticktape_server.boards import board_for, is_withheld, ranked_games
from ticktape_server.bodies import body_of
from ticktape_server.limits import MIB, Limits
from ticktape_server.name_routes import device_key, name_routes, player_name
from ticktape_server.refusals import answer_refusals, status_of
from ticktape_server.rooms.routes import room_routes, serving_rooms
from ticktape_server.site import site_routes
from ticktape_server.store import Store
from ticktape_server.traces import ID_LENGTH
from ticktape_server.workers import Workers

_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")

routes = APIRouter()


@attrs.frozen
class Services:
    store: Store
    workers: Workers
    admission: Admission
    limits: Limits
    now: Callable[[], datetime]
    serves_app: bool = False

    def today(self) -> date:
        return self.now().date()

    def page(self, query: BoardQuery) -> Page:
        today = self.today()
        name = player_name(query.name) if query.name and query.name.strip() else None
        return self.store.page(board_for(query, today), attrs.evolve(query, name=name), today)

    async def trace_older_scores(self, deal: str, levels: Mapping[str, Levels]) -> None:
        """One that cannot be re-run is left out, as a copy of it would not pass either."""
        for score_id in await run_in_threadpool(self.store.untraced, deal):
            try:
                if replay := await run_in_threadpool(self.store.replay_to_trace, score_id):
                    proof = await self.workers.judge((replay, levels, self.today()))
                    await run_in_threadpool(self.store.keep_trace, score_id, proof.trace)
            except RefusalError as refusal:
                if refusal.code is Code.UNAVAILABLE:
                    raise

    def replay(self, score_id: str) -> bytes:
        """Gzipped."""
        found = self.store.replay(score_id) if _ID.fullmatch(score_id) else None
        if found is None:
            raise RefusalError(Code.NOT_FOUND, f"there is no score {quoted(score_id)}")
        data, day = found
        if day and is_withheld(day, self.today()):
            left = datetime.combine(day + timedelta(days=1), time(), UTC) - self.now()
            reason = "the replays of a daily game are withheld until its day ends, at midnight UTC"
            raise RefusalError(Code.WITHHELD, reason, int(left.total_seconds()) + 1)
        return data


def create_app(
    store: Store,
    limits: Limits,
    now: Callable[[], datetime] = lambda: datetime.now(UTC),
    *,
    site: Mapping[str, bytes] | None = None,
) -> FastAPI:
    """`site` is the browser app's files."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        workers = Workers(limits)
        app.state.services = Services(store, workers, Admission(limits), limits, now, bool(site))
        try:
            ranked_games()  # Loads the games now, so that the first reader need not wait.
            async with serving_rooms(store.engine, limits, now) as app.state.hub:
                yield
        finally:
            workers.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.include_router(routes)
    app.include_router(name_routes(store.claims, limits, now))
    app.include_router(room_routes)
    if site:
        app.include_router(site_routes(site))
    # The browser app may be hosted anywhere. No route trusts a cookie, so any origin may ask.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
    )
    answer_refusals(app)
    return app


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def _board_query(
    game: str,
    mode: str | None = None,
    rules: int | None = None,
    day: str | None = None,
    name: str | None = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = BoardQuery("").limit,
) -> BoardQuery:
    return BoardQuery(game, mode, rules, day, name, offset, limit)


Served = Annotated[Services, Depends(_services)]


@routes.post("/v1/scores")
async def post_score(request: Request, services: Served, name: str = "") -> Response:
    with services.admission.post_from(request.client.host if request.client else "") as account:
        player, key = player_name(name), device_key(request)
        data = await _body_of(request, services.limits)
        await run_in_threadpool(services.store.claims.check, player, key)
        async with services.admission.turn(account):
            levels = await run_in_threadpool(services.store.levels)
            proof = await services.workers.judge((data, levels, services.today()))
            await services.trace_older_scores(proof.trace.deal, levels)
        add, now = services.store.add, services.now()
        receipt, is_new = await run_in_threadpool(add, proof, player, now, key)
    return JSONResponse(attrs.asdict(receipt), 201 if is_new else 200)


@routes.get("/v1/scores/{game}")
def get_board(services: Served, query: Annotated[BoardQuery, Depends(_board_query)]) -> Response:
    return JSONResponse(attrs.asdict(services.page(query)))


@routes.get("/v1/replays/{score_id}")
def get_replay(request: Request, services: Served, score_id: str) -> Response:
    data = services.replay(score_id)
    headers = {
        "Content-Disposition": f'attachment; filename="ticktape-{score_id[:8]}.jsonl"',
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(data, 200, headers | {"Content-Encoding": "gzip"}, "application/jsonl")
    return Response(gzip.decompress(data), 200, headers, "application/jsonl")


@routes.get("/v1/tiles")
def get_tiles(services: Served, game: str | None = None) -> Response:
    try:
        name = game_with_levels(game).name
    except DataError as error:
        raise RefusalError(Code.NOT_FOUND, str(error)) from None
    return JSONResponse({"game": name, "tiles": services.store.levels().get(name, [])})


@routes.api_route("/healthz", methods=["GET", "HEAD"])
def get_health(services: Served) -> Response:
    services.store.ping()
    return JSONResponse({"status": "ok"})


@routes.get("/")
def get_page(
    services: Served,
    game: str = "",
    mode: str | None = None,
    rules: int | None = None,
    day: str | None = None,
    name: str | None = None,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    score: str | None = None,
) -> Response:
    query = BoardQuery(game or ranked_games()[0].name, mode, rules, day, name, offset)
    try:
        if score is not None:
            return HTMLResponse(page.of_replay(score, services.replay(score)), 200, page.HEADERS)
        board, today = services.page(query), services.today()
        html, status = page.of_board(board, query, today, serves_app=services.serves_app), 200
    except RefusalError as refusal:
        html, status = page.of_trouble(refusal.reason), status_of(refusal)
    return HTMLResponse(html, status, page.HEADERS)


async def _body_of(request: Request, limits: Limits) -> bytes:
    limit = f"{limits.body_mib} MiB; it may be sent gzipped"
    return await body_of(request, "the replay", limits.body_mib * MIB, limit, limits.upload_s)
