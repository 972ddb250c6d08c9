"""Puts the app on a port."""

import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from ticktape.engine import DataError
from ticktape_server.garbage import with_short_pauses

_SHUTDOWN_S = 10
_LONGEST_FRAME_BYTES = 256 << 10
_UNREAD_MS = 60_000


def listen(host: str, port: int) -> socket.socket:
    """Raises DataError. Port 0 is any that is free."""
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise DataError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Inherited by each connection. Without it, an answer's body waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Or closing waits for ever on one who reads nothing.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MS)
    return listener


def allow_open_files(count: int) -> None:
    """Each connection is an open file, and many systems begin by allowing only 1,024 or 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if most == resource.RLIM_INFINITY else min(count, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(
    app: FastAPI, trusted_proxies: str | None = None, *, is_alone: bool = False
) -> uvicorn.Server:
    """Only `trusted_proxies` may say who the client is, or anyone could dodge the rate limit.

    One that `is_alone` in its process decides when garbage is collected.
    """
    config = uvicorn.Config(
        app,
        lifespan="on",
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies or "",
        log_level="warning",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=_LONGEST_FRAME_BYTES,
        ws_ping_interval=None,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_SHUTDOWN_S,
    )
    return _ServerAlone(config) if is_alone else uvicorn.Server(config)


class _ServerAlone(uvicorn.Server):
    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        await with_short_pauses(super().serve(sockets))
