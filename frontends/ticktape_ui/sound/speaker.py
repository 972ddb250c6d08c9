"""What a front end offers to play sound with."""

from collections.abc import Iterable
from typing import Protocol

from ticktape_ui.sound.tones import Clip


def gain_of(percent: int) -> float:
    """Squared, because loudness is heard on a curve."""
    return (percent / 100) ** 2


class Speaker(Protocol):
    def set_volumes(self, sound_percent: int, music_percent: int) -> None: ...

    def prepare(self, clips: Iterable[Clip]) -> None:
        """Synthesise these ahead of their use."""

    def play(self, clip: Clip, volume: float = 1.0) -> None: ...

    def loop(self, music: Clip | None) -> None: ...


class Silence:
    def set_volumes(self, sound_percent: int, music_percent: int) -> None:
        pass

    def prepare(self, clips: Iterable[Clip]) -> None:
        pass

    def play(self, clip: Clip, volume: float = 1.0) -> None:
        pass

    def loop(self, music: Clip | None) -> None:
        pass
