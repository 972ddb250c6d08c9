"""A room's code and its server, as people pass them on."""

from urllib.parse import parse_qs, quote

import attrs

from ticktape.engine import DataError
from ticktape.engine.schema import quoted
from ticktape.rooms.protocol import CODE_LENGTH, tidy_code
from ticktape.scores.transport import tidy_address

_APP_FOLDER = "/app/"


@attrs.frozen
class Invitation:
    code: str
    server: str = ""
    """A tidy address, or nothing if the invitation does not say."""

    def link(self, site: str = "") -> str:
        """It opens in the browser app at `site`, or else in the server's own."""
        if not site or _server_behind(site) == self.server:
            return f"{self.server}{_APP_FOLDER}#room={self.code}"
        return f"{site}#room={self.code}&server={quote(self.server, safe=':/')}"


def read_invitation(text: str) -> Invitation:
    """A code, or a link as it may come out of a chat. Raises DataError."""
    before, mark, after = text.partition("#room=")
    if not mark:
        return Invitation(_code(text))
    fields = parse_qs("room=" + "".join(after.split()[:1]).rstrip(".,;!>)\"'"))
    site = "".join(before.split()[-1:]).lstrip("<(\"'")
    server = tidy_address(fields["server"][0]) if "server" in fields else _server_behind(site)
    return Invitation(_code(fields.get("room", [""])[0]), server)


def _code(text: str) -> str:
    if not text.strip():
        raise DataError("a room's code or link is needed")
    if (code := tidy_code(text)) is None:
        letters = f"{CODE_LENGTH} letters and digits, without 0, 1, I, L and O"
        raise DataError(f"{quoted(text.strip())} is no room's code, which has {letters}")
    return code


def _server_behind(site: str) -> str:
    server, folder, page = site.rpartition(_APP_FOLDER.rstrip("/"))
    is_the_app = folder and page.partition("?")[0] in ("", "/", "/index.html")
    return tidy_address(server) if server and is_the_app else ""
