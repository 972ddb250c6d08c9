"""One tune gives way to the next by fading, as a speaker loops only one at a time."""

from ticktape.play.preferences import Preferences
from ticktape_ui.sound.speaker import Speaker
from ticktape_ui.sound.tones import Clip

FADE_S = 1.5


class Fader:
    def __init__(self) -> None:
        self._playing: Clip | None = None
        self._level = 1.0

    def follow(
        self, wanted: Clip | None, elapsed_s: float, speaker: Speaker, preferences: Preferences
    ) -> None:
        """Call this each frame. Music starts and stops at once, as it does for a pause."""
        was, step = self._level, elapsed_s / FADE_S
        if wanted is None or self._playing is None:
            self._playing, self._level = wanted, 1.0
        elif wanted == self._playing:
            self._level = min(was + step, 1.0)
        else:
            speaker.prepare([wanted])
            self._level = max(was - step, 0.0)
            self._playing = self._playing if was else wanted
        speaker.loop(self._playing)
        if self._level != was:
            music_percent = round(preferences.music_volume * self._level)
            speaker.set_volumes(preferences.sound_volume, music_percent)
