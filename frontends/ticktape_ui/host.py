"""A presenter's way out: to the game, the speaker and the user's options."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any

from ticktape.engine import Event
from ticktape.play.preferences import Preferences
from ticktape.replay.format import Header
from ticktape_ui.keys import KeyMap
from ticktape_ui.rival import Rival
from ticktape_ui.sound.speaker import Silence, Speaker
from ticktape_ui.sound.tones import Clip


class Role(StrEnum):
    PLAY = "play"
    WATCH = "watch"  # In the viewer or an export. Touches arrive, but events go nowhere.
    PICTURE = "picture"  # A card, a thumbnail or a preview: the board alone, silent, maybe tiny.


class Host:
    """This one, for replays and pictures, ignores input.

    `seat` is whose view the presenter is given, or None for a view of everything. With
    `shared_device`, several people play at this one screen, and `seat` goes from one to the next.
    With `in_room`, each has a device of their own, and an onlooker's `seat` is None.
    In a race, `rivals` are the others as of this frame.
    """

    def __init__(
        self, header: Header, role: Role, preferences: Preferences, speaker: Speaker | None = None
    ) -> None:
        self.game, self.settings = header.game, header.settings
        self.role, self.preferences = role, preferences
        self.seat: int | None = None
        self.shared_device = self.in_room = False
        self.rivals: Sequence[Rival[Any]] = ()
        self.key_caps: Mapping[str, str] = {}
        self.speaker = speaker or Silence()

    def send(self, event: Event) -> None:
        """Apply and log an input, from `seat` unless it names another person's."""

    def press(self, action: str) -> None:
        """As if the key for `action` went down."""

    def release(self, action: str) -> None:
        """As if it came up again."""

    def tap(self, action: str) -> None:
        self.press(action)
        self.release(action)

    def hint(self, answer: Callable[[Sequence[Event]], None]) -> None:
        """Ask the best bot for the seat's move. `answer` is called in a later frame.

        The game is then marked as one with hints.
        """

    def restart(self) -> None:
        """Leave this game for a new one. If it is under way, the player is asked first."""

    def tilt(self) -> tuple[int, int] | None:
        """The device's tilt from its pose at the start, -100 to 100 (y forward), if it can tell."""
        return None

    def sound(self, clip: Clip, volume: float = 1.0) -> None:
        self.speaker.play(clip, volume)

    def key_label(self, action: str) -> str:
        """What to call the first key bound to `action`."""
        return KeyMap(self.preferences, self.game, self.key_caps).label(action)
