"""Rooms of a real server, through its routes and real sockets."""

from contextlib import contextmanager

from websockets.sync.client import connect

from ticktape.rooms import protocol, views

WAIT_S = 60
TWO_PEOPLE = {"players": [{"name": "A"}, {"name": "B"}]}
TWO_AT_SET = {"mode": "full", "players": 2, "claim_s": 60}
DRAW = {"event": "draw"}


class Table:
    """One room. `on(server)` is the same room through another server."""

    def __init__(self, server, code, tokens):
        self.server, self.code, self.tokens = server, code, tokens
        self.path = f"/v1/rooms/{code}"

    def on(self, server):
        return Table(server, self.code, self.tokens)

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def join(self, name):
        answer = self.server.http.post(f"{self.path}/seats", json={"name": name})
        if answer.status_code == 201:
            self.tokens[answer.json()["seat"]] = answer.json()["token"]
        return answer

    def show(self, seat=None):
        return self.server.http.get(self.path, headers=self.headers(seat)).raise_for_status().json()

    def send(self, seat, event, key=None):
        headers = self.headers(seat) | ({"Idempotency-Key": key} if key else {})
        return self.server.http.post(f"{self.path}/events", json=event, headers=headers)

    def replay(self, **query):
        return self.server.get(f"{self.path}/replay", **query)

    @contextmanager
    def socket(self, seat=None, hello=True):
        url = self.server.url.replace("http", "ws") + protocol.socket_path(self.code)
        with connect(url, proxy=None, open_timeout=WAIT_S) as socket:
            line = Line(socket)
            if hello:
                line.say(protocol.Hello(self.tokens.get(seat)))
            yield line


def open_table(server, game="vatikan", settings=TWO_PEOPLE, names=("Ann", "Bo"), **more):
    answer = server.http.post("/v1/rooms", json={"game": game, "settings": settings, **more})
    assert answer.status_code == 201, answer.text
    table = Table(server, answer.json()["code"], {})
    for name in names:
        table.join(name).raise_for_status()
    return table


class Heard:
    """All that one client has been told."""

    def __init__(self):
        self.texts, self.acknowledged, self.refused = [], [], []
        self.welcome = self.lobby = self.view = self.timer = self.closed = None

    def hear(self, text):
        self.texts.append(text)
        match message := protocol.read_from_server(text):
            case protocol.View(whole=whole, patch=patch):
                self.acknowledged += message.acknowledged
                if whole or patch:
                    self.view = views.codec_for(self.welcome).read(whole or patch, self.view)
            case protocol.Refused():
                self.refused.append(message)
            case _:
                setattr(self, type(message).__name__.lower(), message)


class Line(Heard):
    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    def say(self, message):
        self.socket.send(protocol.write_from_client(message))

    def until(self, holds):
        while not (found := holds(self)):
            self.hear(self.socket.recv(WAIT_S))
        return found
