"""Reads a request's body, within limits."""

import asyncio

from fastapi import Request
from starlette.requests import ClientDisconnect

from ticktape.scores.protocol import Code, RefusalError


async def body_of(request: Request, what: str, most: int, limit: str, within_s: float) -> bytes:
    """`limit` says `most` bytes in words."""
    too_large = RefusalError(Code.TOO_LARGE, f"{what} is larger than the limit of {limit}")
    if int(request.headers.get("Content-Length", 0)) > most:
        raise too_large
    data = bytearray()
    try:
        async with asyncio.timeout(within_s):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise RefusalError(Code.TOO_SLOW, f"{what} did not arrive within {within_s:g} s") from None
    return bytes(data)
