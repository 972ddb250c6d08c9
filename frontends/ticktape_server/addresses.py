"""How another device finds this server."""

import ipaddress
import socket
from contextlib import suppress

import segno

_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
"""Addresses that are set aside for examples."""
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"
_HALVES = " ▄▀█"


def url_for_others(listener: socket.socket) -> str | None:
    """None if only this machine can reach it."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _own_address(listener.family)
    if not host or ipaddress.ip_address(host).is_loopback:
        return None
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def qr_code(text: str, encoding: str = "utf-8") -> str:
    """For a terminal. It brings its own colours, since a camera wants dark on light."""
    rows = [list(row) for row in segno.make_qr(text).matrix_iter(border=2)]
    try:
        _HALVES.encode(encoding)
    except UnicodeError:
        lines = ["".join(f"\x1b[{40 if dark else 107}m  " for dark in row) for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
        lines = ["".join(_HALVES[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_PLAIN}" for line in lines)


def _own_address(family: socket.AddressFamily) -> str | None:
    """Connecting a UDP socket sends nothing, but makes the system choose an address for it."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_ELSEWHERE[family], 9))
        return str(probe.getsockname()[0])
    return None
