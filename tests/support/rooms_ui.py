"""Several whole apps and the real server's rooms, with no socket, thread or disk between them.

All share one clock, which runs only while some app takes frames.
"""

import httpx
from fastapi import FastAPI

from tests.server.rooms import virtual
from tests.support.pages import FRAME_S, Pages
from ticktape.scores.transport import UNREACHABLE, Answer, ServerError
from ticktape_server.refusals import answer_refusals
from ticktape_server.rooms.routes import room_routes

SERVER = "http://rooms.test"


class _Wire(virtual.Wire):
    def __init__(self, server, code):
        super().__init__(server, code)
        self.sent = []

    def send(self, text):
        self.sent.append(text)
        super().send(text)


class _NoWire:
    trouble, receive = UNREACHABLE, list

    def send(self, _=None):
        pass

    close = send


class Network(virtual.World):
    """Each message takes exactly `delay_s`, each way."""

    def __init__(self, folder):
        super().__init__()
        self.friends, self._folder, self.database_s = [], folder, 0
        self.dice.uniform = max
        self._app = FastAPI()
        self._app.include_router(room_routes)
        answer_refusals(self._app)

    def kill_server(self):
        self.servers[0].kill()

    def close(self):
        for friend in list(self.friends):
            friend.quit()
        super().close()
        assert not self.faults

    def friend(self, name, *, graphics=False, server=SERVER, **platform):
        """One of the same name as an earlier one has that one's data folder."""
        friend = Friend(self, name, self._folder / name, graphics=graphics, **platform)
        friend.app.store.change(server=server)
        friend.app.scores.close()
        self.friends.append(friend)
        Pages.frames(friend, 1, 0)
        return friend

    def step(self, elapsed_s):
        self.run(elapsed_s)
        for friend in self.friends:
            Pages.frames(friend, 1, elapsed_s)
            for fault in getattr(getattr(friend.page, "match", None), "faults", ()):
                raise fault

    def open_socket(self, url):
        *front, code, _ = url.split("/")
        is_there = self.servers and "/".join(front) == f"{SERVER}/v1/rooms"
        return _Wire(self.servers[0], code) if is_there else _NoWire()

    def exchange(self, request):
        if not self.servers:
            raise ServerError(UNREACHABLE)
        self._app.state.hub = self.servers[0].hub
        method = "GET" if request.body is None else "POST"
        asked = httpx.Request(method, request.url, content=request.body, headers=request.headers)
        answer = self.wait(httpx.ASGITransport(self._app).handle_async_request(asked))
        yield
        return Answer(answer.status_code, answer.headers, self.wait(answer.aread()))


class Friend(Pages):
    def __init__(self, network, name, home, **platform):
        self.network, self.name, self.wires = network, name, []
        super().__init__(home, transport=network, open_socket=self._open_socket, **platform)

    @property
    def visit(self):
        return self.app.pages[1].visit

    def frames(self, count=1, each_s=FRAME_S):
        for _ in range(count):
            self.network.step(each_s)

    def wait(self, seconds):
        """In long frames."""
        self.frames(round(seconds * 4), 0.25)

    def until(self, holds, within_s=20):
        """The limit is in the network's time."""
        for _ in range(within_s * 10):
            if holds():
                return
            self.frames(1, 0.1)
        raise AssertionError(f"{self.name} is still waiting, with these texts: {self.texts()}")

    def type(self, label, text):
        self.part(label).change(text)

    def make_room(self, game, choices=(), **settings):
        """Returns its code."""
        self.get_ready(game, **settings)
        self.press("Play with friends")
        self.type("Your name", self.name)
        for label, title in dict(choices).items():
            self.choose(label, title)
        self.press("Make the room")
        self.until(lambda: self.says(f"{self.name} (you, host)"))
        return self.visit.room.code

    def join(self, code, how="Join"):
        """Until the room is shown, or a complaint."""
        self.app.go_home()
        self.press("Join")
        page = self.page
        self.type("Code or link", code)
        self.type("Your name", self.name)
        self.press(how)
        self.until(lambda: page.complaint or (self.page is not page and self.visit.places))
        self.run(2 * self.network.delay_s + 0.1)
        return page.complaint

    def quit(self):
        self.network.friends.remove(self)
        self.app.close()

    def _open_socket(self, url):
        self.wires.append(self.network.open_socket(url))
        return self.wires[-1]
