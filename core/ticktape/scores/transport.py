"""How requests reach a server. Each platform brings its own `Transport`."""

import ipaddress
from collections.abc import Generator, Mapping
from contextlib import suppress
from typing import Protocol, TypeAlias, TypeVar
from urllib.parse import quote, urlsplit

import attrs

from ticktape.engine import DataError
from ticktape.engine.schema import quoted

T = TypeVar("T")

Waiting: TypeAlias = Generator[None, None, T]
"""Part of a background job: it yields until its result is there, and gives up if it is closed."""

MAX_ANSWER_BYTES = 8 << 20
UNREACHABLE = "The server cannot be reached."
SLOW = "The server is slow to answer."


class ServerError(Exception):
    """The server is down, slow or talking nonsense. The message is a sentence for the user."""

    def __init__(self, message: str = "The server's answer makes no sense.") -> None:
        super().__init__(message)


@attrs.frozen
class Request:
    """A GET, or a POST if it has a `body`. `within_s` is for the whole exchange."""

    url: str
    within_s: float
    body: bytes | None = None
    headers: Mapping[str, str] = attrs.field(factory=dict)


@attrs.frozen
class Answer:
    status: int
    headers: Mapping[str, str]
    """By their names in lower case."""
    body: bytes


class Transport(Protocol):
    def exchange(self, request: Request) -> Waiting[Answer]:
        """Raises ServerError, also for an answer that is late or longer than MAX_ANSWER_BYTES.

        A redirect is not followed: the user chose who gets their games.
        """


def tidy_address(text: str) -> str:
    """What a user typed, as a URL with no slash at its end. Raises DataError if it is none.

    Without a scheme, a machine nearby or a port of its own means http, and all else https.
    """
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or " " in host or not host.isprintable() or not text.isprintable():
        raise DataError(f"{quoted(text)} is not an address such as scores.example.org")
    if parts.scheme not in ("", "http", "https") or "@" in parts.netloc:
        raise DataError("a server's address begins with http:// or https://, and has no password")
    scheme = parts.scheme or ("http" if port != 443 and (port or _is_nearby(host)) else "https")
    place = (f"[{host}]" if ":" in host else host) + ("" if port is None else f":{port}")
    return f"{scheme}://{place}{quote(parts.path.rstrip('/'), safe='/%')}"


def tidy_site(text: str) -> str:
    """As `tidy_address`, for the browser app. A whole URL keeps its own end: "/" or a page."""
    text = text.partition("#")[0].strip()
    address = tidy_address(text)
    return quote(text, safe="%/:?&=[]~+,@") if "://" in text else f"{address}/"


def _is_nearby(host: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return "." not in host or host.endswith(".local")
