"""What pages share: the user's data, the stack of pages, and the messages over them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import attrs

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.library import Library
from ticktape.play.preferences import Preferences, PreferenceStore
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.scores.sync import ScoreSync
from ticktape_ui.keys import KeyMap, KeyPress
from ticktape_ui.pages.dialogs import Dialog
from ticktape_ui.pages.page import Layer, Page
from ticktape_ui.pages.parts import Action, Command
from ticktape_ui.platform import Platform
from ticktape_ui.presenters import PresenterClass, presenter_or_plain
from ticktape_ui.sound.speaker import Silence

_SAID_S, _UNDOABLE_S, _WARNED_S = 3.5, 8, 10
_DOUBLE_CLICK_S = 0.4


@attrs.frozen(eq=False)
class Toast:
    """A passing message. An urgent one stays when the page changes."""

    text: str
    until_s: float
    urgent: bool = False
    undo: Command | None = None

    @property
    def icon(self) -> str:
        return "warning" if self.urgent else "info"


class Session(ABC):
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.speaker = platform.speaker or Silence()
        self.store = PreferenceStore(platform.home)
        self.library = Library(platform.home, self._demos)
        self.seek_cache = SeekCache(platform.home / "cache" / "seek", platform.cache_bytes)
        self.scores = ScoreSync(platform.home, self.store, platform.background, platform.transport)
        self.pages: list[Page] = []
        self.toast: Toast | None = None
        self.now_s = 0.0
        self.by_keyboard = False
        self.held_keys: dict[str, KeyPress] = {}
        """Those that are down, by position, in the order that they went down."""
        self._dialogs: list[Dialog] = []
        self._wary_until_s = 0.0

    @property
    def preferences(self) -> Preferences:
        return self.store.current

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def dialogs(self) -> list[Dialog]:
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.closed]
        return self._dialogs

    @property
    def top_layer(self) -> Layer:
        return self.dialogs[-1] if self.dialogs else self.page

    @property
    def wary(self) -> bool:
        """Whether a tap or Enter is ignored now, as it was meant for what was here before."""
        return self.now_s < self._wary_until_s

    def be_wary(self) -> None:
        self._wary_until_s = self.now_s + _DOUBLE_CLICK_S

    def save_preferences(self, preferences: Preferences) -> None:
        self.store.save(preferences)
        self.obey_preferences()

    def obey_preferences(self) -> None:
        self.speaker.set_volumes(self.preferences.sound_volume, self.preferences.music_volume)
        if self.store.trouble:
            self.warn(self.store.trouble)

    def key_map(self, game: AnyGame) -> KeyMap:
        return KeyMap(self.preferences, game, self.platform.key_caps)

    def presenter_of(self, game: AnyGame) -> PresenterClass:
        return presenter_or_plain(game, self.platform.find_presenter, self.warn)

    def open(self, page: Page) -> None:
        self._turn(len(self.pages), page)

    def replace(self, page: Page) -> None:
        self._turn(len(self.pages) - 1, page)

    def back(self) -> None:
        self._turn(max(1, len(self.pages) - 1))

    def go_home(self) -> None:
        self._turn(1)

    @abstractmethod
    def once_shown(self, action: Action) -> None:
        """Do it now, unless it would hold up the app's first picture."""

    @abstractmethod
    def get_ready(self, launch: Launch, *, at_once: bool = False) -> None:
        """With `at_once`, the game starts too, if its settings allow."""

    @abstractmethod
    def watch(self, log: Log, at: int | None = None) -> None: ...

    @abstractmethod
    def review(self, log: Log) -> None: ...

    def load(self, path: Path) -> Log | None:
        """A replay, or else the user is told why not."""
        try:
            return Log.load(path)
        except ReplayError as error:
            self.tell("This replay cannot be opened", f"{path.name}: {error.line_and_cause}")
            return None

    def watch_file(self, path: Path) -> None:
        if log := self.load(path):
            self.watch(log)

    def ask(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def tell(self, title: str, text: str) -> None:
        self.page.suspend()
        self.ask(Dialog(title, self._plain(text)))

    def say(self, text: str, undo: Action | None = None) -> None:
        def take_back() -> None:
            if undo and self.toast is toast:
                self.toast = None
                undo()

        offer = Command("Undo", take_back, "undo", look="primary") if undo else None
        self.toast = toast = Toast(
            text, self.now_s + (_UNDOABLE_S if undo else _SAID_S), undo=offer
        )

    def warn(self, text: str) -> None:
        self.toast = Toast(self._plain(text), self.now_s + _WARNED_S, urgent=True)

    def undo(self) -> bool:
        """Take back what the toast tells of, if that can be done."""
        if run := self.toast and self.toast.undo and self.toast.undo.run:
            run()
        return bool(run)

    def _plain(self, text: str) -> str:
        """Where the user cannot go to a path, a file goes by its name."""
        folders = re.escape(self.platform.home.as_posix()) + r"(/\w+)*/"
        return text if self.platform.has_paths else re.sub(folders, "", text)

    def _turn(self, kept: int, *opened: Page) -> None:
        if self.pages:
            self.page.cancel_work()
            self.page.leave()
        while len(self.pages) > kept:
            self.pages.pop().close()
        self._dialogs = []
        self.toast = self.toast if self.toast and self.toast.urgent else None
        self.pages += opened
        if self.pages:
            self.page.enter()

    def _demos(self) -> Iterator[tuple[str, Callable[[], bytes | None]]]:
        def read(game: AnyGame) -> bytes | None:
            demo = presenter_or_plain(game, self.platform.find_presenter).demo
            return demo.read_bytes() if demo else None

        return ((f"{one.title} demo", partial(read, one)) for one in GAMES.load_all()[0].values())


class SessionPage(Page):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session.platform.background)
        self.session, self.title = session, title

    def back(self) -> None:
        self.session.back()
