"""Whatever goes wrong, the answer has a status, a `code` for programs and a `reason` for people."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.exceptions import HTTPException

from ticktape.scores.protocol import Code, RefusalError

_STATUSES = {
    Code.BAD_TOKEN: 401,
    Code.FORBIDDEN: 403,
    Code.WITHHELD: 403,
    Code.NOT_FOUND: 404,
    Code.TOO_SLOW: 408,
    Code.FULL: 409,
    Code.NOT_NOW: 409,
    Code.TOO_LARGE: 413,
    Code.TOO_OFTEN: 429,
    Code.UNAVAILABLE: 503,
}
_DATABASE_RETRY_S = 10

_log = logging.getLogger(__name__)


class ClaimedNameError(RefusalError):
    """Its code is `bad_name`, on which every app shows the reason and keeps its score."""


def status_of(refusal: RefusalError) -> int:
    return 403 if isinstance(refusal, ClaimedNameError) else _STATUSES.get(refusal.code, 422)


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(_: Request, refusal: RefusalError) -> JSONResponse:
        return _response(refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return _response(RefusalError(Code.BAD_REQUEST, f"{first['loc'][-1]}: {first['msg']}"))

    @app.exception_handler(HTTPException)
    async def no_route(_: Request, error: HTTPException) -> JSONResponse:
        reason = "there is no such route" if error.status_code == 404 else error.detail
        body = {"code": Code.BAD_REQUEST, "reason": reason}
        return JSONResponse(body, error.status_code, error.headers)

    @app.exception_handler(OperationalError)
    @app.exception_handler(PoolTimeoutError)
    async def database_down(_: Request, error: Exception) -> JSONResponse:
        _log.error("the database failed: %s", getattr(error, "orig", error))
        reason = "the database is not answering"
        return _response(RefusalError(Code.UNAVAILABLE, reason, _DATABASE_RETRY_S))


def _response(refusal: RefusalError) -> JSONResponse:
    # A reason may quote a replay, and a replay may hold half of a surrogate pair.
    reason = refusal.reason.encode(errors="backslashreplace").decode()
    headers = {} if refusal.retry_after_s is None else {"Retry-After": str(refusal.retry_after_s)}
    if refusal.code is Code.BAD_TOKEN:
        headers = {"WWW-Authenticate": "Bearer"}
    return JSONResponse({"code": refusal.code, "reason": reason}, status_of(refusal), headers)
