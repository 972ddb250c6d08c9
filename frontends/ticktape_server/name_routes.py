"""The routes that claim a name, and link devices to it."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import attrs
from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import JSONResponse

from ticktape.engine import DataError
from ticktape.scores.names import tidy_name
from ticktape.scores.protocol import Claim, Code, RefusalError
from ticktape_server.admission import Admission
from ticktape_server.claims import Claims
from ticktape_server.limits import Limits

_BEARER = re.compile(r"(?i:bearer) +([\w-]{32,200})", re.ASCII)
_YOURS = attrs.asdict(Claim(claimed=True, yours=True))


def player_name(text: str) -> str:
    try:
        return tidy_name(text)
    except DataError as error:
        raise RefusalError(Code.BAD_NAME, str(error)) from None


def device_key(request: Request) -> str | None:
    """Any other kind of Authorization may be meant for a proxy in front."""
    found = _BEARER.fullmatch(request.headers.get("Authorization", ""))
    return found[1] if found else None


def name_routes(claims: Claims, limits: Limits, now: Callable[[], datetime]) -> APIRouter:
    routes = APIRouter(prefix="/v1/names")
    admission = Admission(attrs.evolve(limits, posts_per_minute=limits.name_posts_per_minute))

    async def admitted_key(request: Request) -> str:
        with admission.post_from(request.client.host if request.client else ""):
            if key := device_key(request):
                return key
        reason = "send the device's key, of 32 to 200 letters and digits, as Authorization: Bearer"
        raise RefusalError(Code.BAD_TOKEN, reason)

    @routes.get("")
    def get_claim(request: Request, name: str = "") -> Response:
        claim = claims.look_up(player_name(name), device_key(request))
        return JSONResponse(attrs.asdict(claim), headers={"Cache-Control": "no-store"})

    @routes.post("")
    def post_claim(key: Annotated[str, Depends(admitted_key)], name: str = "") -> Response:
        return JSONResponse(_YOURS, 201 if claims.claim(player_name(name), key) else 200)

    @routes.post("/codes")
    def post_code(key: Annotated[str, Depends(admitted_key)], name: str = "") -> Response:
        return JSONResponse(attrs.asdict(claims.new_code(player_name(name), key, now())), 201)

    @routes.post("/devices")
    def post_device(
        key: Annotated[str, Depends(admitted_key)],
        link_code: Annotated[str, Header()],
        name: str = "",
    ) -> Response:
        claims.link(player_name(name), key, link_code, now())
        return JSONResponse(_YOURS)

    return routes
