"""The transport where there is `fetch`."""

import json
import time

from pyodide.ffi import to_js
from ticktape_js import network

from ticktape.scores.transport import (
    MAX_ANSWER_BYTES,
    SLOW,
    UNREACHABLE,
    Answer,
    Request,
    ServerError,
    Waiting,
)

_FAILURES = {
    "unreachable": UNREACHABLE,
    "redirected": "The server has moved.",
}
_BLOCKED = "A page that came by https cannot reach a server whose address begins with http://."


class FetchTransport:
    def __init__(self, page_address: str) -> None:
        self._is_https = page_address.startswith("https:")

    def exchange(self, request: Request) -> Waiting[Answer]:
        headers, body = json.dumps(dict(request.headers)), to_js(request.body)
        exchange = network.Exchange.new(request.url, headers, body, MAX_ANSWER_BYTES)
        deadline = time.monotonic() + request.within_s
        try:
            while not (exchange.status or exchange.failure):
                if time.monotonic() > deadline:
                    raise ServerError(SLOW)
                yield
        finally:
            exchange.hangUp()
        if exchange.failure and self._is_https and request.url.startswith("http:"):
            raise ServerError(_BLOCKED)
        if exchange.failure in _FAILURES:
            raise ServerError(_FAILURES[exchange.failure])
        if exchange.failure:
            raise ServerError
        return Answer(exchange.status, json.loads(exchange.headers), exchange.body.to_bytes())
