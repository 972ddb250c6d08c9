"""A presenter on a real match or a replay, with no page and no window.

    table = Table("set", seed=1); table.run(1); table.press("Hint"); table.picture().save(path)

Only `picture` needs Kivy, and draws offscreen at any size and density.
"""

from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape.play.preferences import Preferences
from ticktape_ui import Group, Role, Text, Touch, theme
from ticktape_ui.board import Board
from ticktape_ui.host import Host
from ticktape_ui.live_host import LiveHost
from ticktape_ui.presenters import own_presenter
from ticktape_ui.scene.touch import areas_in
from ticktape_ui.sound.speaker import Silence

FRAME_S = 1 / 30


class Listener(Silence):
    def __init__(self):
        self.heard = []

    def play(self, clip, volume=1.0):
        self.heard.append(clip)


def nodes_in(nodes, kind):
    for node in nodes:
        if type(node) is kind:
            yield node
        if type(node) is Group:
            yield from nodes_in(node.children, kind)


def render(scene, size, density=1, ground=theme.GROUND):
    """A scene, or a list of nodes, as a PIL image."""
    from tests.support.opengl import require_opengl

    require_opengl()
    from PIL import Image

    from ticktape_kivy.drawing.renderer import SceneRenderer
    from ticktape_kivy.drawing.snapshot import Snapshot

    renderer = SceneRenderer(density)
    renderer.show(scene if isinstance(scene, Group) else Group(tuple(scene)))
    pixels = tuple(round(side * density) for side in size)
    rgba = Snapshot(renderer.instructions, pixels, ground).pixels()
    return Image.frombytes("RGBA", pixels, rgba).convert("RGB")


def _raise(error):
    raise error


class Table:
    """A fault of the presenter or of the game fails the test.

    With another `role` than PLAY nothing ticks: give it states with `board.show` and `draw`.
    """

    def __init__(
        self, game, seed=1, *, size=(1024, 712), density=1, role=Role.PLAY, options=None, **settings
    ):
        self.game = GAMES.get(game) if isinstance(game, str) else game
        self.size, self.density = size, density
        self.match = Match(Launch(self.game, settings, seed).header())
        self.speaker, self.tilt = Listener(), None
        preferences = Preferences(**(options or {}))
        if role is Role.PLAY:
            self.host = LiveHost(self.match, preferences, self.speaker, self)
        else:
            self.host = Host(self.match.header, role, preferences, self.speaker)
        self.board = Board(own_presenter(self.game), self.host, self.match.state, _raise)
        self.draw()

    @property
    def state(self):
        return self.match.state

    @property
    def presenter(self):
        return self.board.presenter

    @property
    def heard(self):
        return self.speaker.heard

    def read(self, now_s, sensitivity):
        """As the tilt sensor."""
        return self.tilt

    def rest(self):
        pass

    def draw(self):
        return self.board.draw(*self.size, self.density)

    def frames(self, count=1, each_s=FRAME_S):
        match = self.match
        for _ in range(count):
            if isinstance(self.host, LiveHost):
                match.advance(each_s)
                self.host.poll(each_s)
                if match.crash:
                    raise match.crash.error
            self.board.show(match.state, match.previous, match.blend, each_s, paused=match.paused)
            self.draw()

    def run(self, seconds, each_s=FRAME_S):
        self.frames(round(seconds / each_s), each_s)

    def key(self, *actions):
        for action in actions:
            if not self.board.takes_key(action):
                self.host.tap(action)
            self.frames()

    def touch(self, phase, x, y, finger=0):
        self.board.touch(Touch(finger, phase, x, y))
        self.frames()

    def tap(self, x, y):
        self.touch("down", x, y)
        self.touch("up", x, y)

    def drag(self, start, *stops, steps=4):
        self.touch("down", *start)
        for stop in stops:
            for step in range(1, steps + 1):
                self.touch(
                    "move", *(a + (b - a) * step / steps for a, b in zip(start, stop, strict=True))
                )
            start = stop
        self.touch("up", *start)

    def areas(self):
        return list(areas_in(self.board.scene.children))

    def area(self, label):
        found = [area for area in self.areas() if area.label == label]
        assert found, f"no area {label!r} among {[area.label for area in self.areas()]}"
        return found[-1]

    def press(self, label):
        self.tap(*self.area(label).box.centre)

    def texts(self):
        return [text.words for text in nodes_in(self.board.scene.children, Text)]

    def says(self, words):
        return any(words in text for text in self.texts())

    def picture(self):
        return render(self.board.scene, self.size, self.density)
