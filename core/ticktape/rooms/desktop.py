"""Opens sockets where there are threads, without the cost of their import until then."""

from ticktape.rooms.sockets import Socket


def open_web_socket(url: str) -> Socket:
    from ticktape.rooms.web_socket import WebSocket

    return WebSocket(url)
