"""One blocking HTTP exchange by urllib3, through the system's proxy if it has one."""

import ipaddress
import socket
import ssl
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import exceptions

from ticktape.scores.transport import (
    MAX_ANSWER_BYTES,
    SLOW,
    UNREACHABLE,
    Answer,
    Request,
    ServerError,
)
from ticktape.version import VERSION

_CONNECT_S = 10
_FAILURES: tuple[tuple[type[Exception], str], ...] = (
    (exceptions.ProxyError, "The server cannot be reached through the system's proxy."),
    (exceptions.SSLError, "No secure connection to the server could be made."),
    (exceptions.ConnectTimeoutError, UNREACHABLE),
    (exceptions.NewConnectionError, UNREACHABLE),
    (exceptions.TimeoutError, SLOW),
)


class HttpCall:
    """One thread calls `run`, which sets `outcome`. Another may `hang_up` at any time."""

    def __init__(self, request: Request) -> None:
        self.outcome: Answer | ServerError = ServerError()
        self._request = request
        self._socket: socket.socket | None = None
        self._hung_up = False

    def run(self) -> None:
        try:
            with _manager_for(self._request.url) as manager:
                self.outcome = self._ask(manager)
        except ServerError as error:
            self.outcome = error
        except (exceptions.HTTPError, OSError, ValueError) as error:
            self.outcome = _worded(error)

    def hang_up(self) -> None:
        self._hung_up = True
        if isinstance(self._socket, socket.socket):
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _ask(self, manager: urllib3.PoolManager) -> Answer:
        request = self._request
        self._watch(manager.connection_from_url(request.url))
        with manager.request(
            "GET" if request.body is None else "POST",
            request.url,
            body=request.body,
            headers={"User-Agent": f"ticktape/{VERSION}", **request.headers},
            timeout=urllib3.Timeout(connect=_CONNECT_S, read=request.within_s),
            retries=False,
            redirect=False,
            preload_content=False,
            decode_content=False,
        ) as response:
            body = response.read(MAX_ANSWER_BYTES + 1)
            if len(body) > MAX_ANSWER_BYTES or response.length_remaining:
                raise ServerError
            headers = {name.lower(): value for name, value in response.headers.items()}
            return Answer(response.status, headers, body)

    def _watch(self, pool: Any) -> None:
        """urllib3 offers no way to end a request from outside, so note the socket that it opens."""
        call = self

        class Watched(pool.ConnectionCls):  # type: ignore[misc]
            def connect(self) -> None:
                super().connect()
                call._socket = self.sock
                if call._hung_up:
                    call.hang_up()

        pool.ConnectionCls = Watched


def _manager_for(url: str) -> urllib3.PoolManager:
    proxy = proxy_for(url)
    tls = tls_context() if url.startswith("https:") or proxy.startswith("https:") else None
    if not proxy:
        return urllib3.PoolManager(ssl_context=tls)
    try:
        login = urllib3.util.parse_url(proxy).auth
        headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
        return urllib3.ProxyManager(
            proxy, proxy_headers=headers, ssl_context=tls, proxy_ssl_context=tls
        )
    except ValueError:
        raise ServerError("The system's proxy is not an HTTP or HTTPS address.") from None


def proxy_for(url: str) -> str:
    """Its URL, or nothing. This machine has none: a proxy would take it to mean itself."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or _is_this_machine(parts.hostname or "") or proxy_bypass(parts.netloc):
        return ""
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _worded(error: Exception) -> ServerError:
    for kind, sentence in _FAILURES:
        if isinstance(error, kind):
            return ServerError(sentence)
    broke = any(isinstance(cause, OSError) for cause in (error, *error.args))
    return ServerError("The connection to the server broke.") if broke else ServerError()


@cache
def tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    with suppress(ImportError, OSError):  # Python on Android and macOS has no roots of its own.
        context.load_verify_locations(import_module("certifi").where())
    return context
