"""Plays clips through Web Audio. They are synthesised one after another, between frames."""

from collections.abc import Iterable

from pyodide.ffi import to_js
from ticktape_js import audio

from ticktape.play.background import Job, Steps
from ticktape_ui.sound.speaker import gain_of
from ticktape_ui.sound.tones import SAMPLES_PER_S, Clip
from ticktape_web.browser.background import BrowserBackground


class WebSpeaker:
    def __init__(self) -> None:
        self._has_device = bool(audio.open(SAMPLES_PER_S))
        self._sound_gain = self._music_gain = 0.0
        self._ids: dict[Clip, int] = {}
        self._music: Clip | None = None
        self._unmixed = list[Clip]()
        self._background = BrowserBackground()
        self._mixing: Job[None] | None = None

    def set_volumes(self, sound_percent: int, music_percent: int) -> None:
        self._sound_gain, self._music_gain = gain_of(sound_percent), gain_of(music_percent)
        self._send_music()

    def prepare(self, clips: Iterable[Clip]) -> None:
        for clip in clips:
            if self._has_device and clip not in self._ids:
                self._ids[clip] = len(self._ids) + 1
                self._unmixed.append(clip)
        if self._unmixed and (self._mixing is None or self._mixing.done):
            self._mixing = self._background.run(self._mix())

    def play(self, clip: Clip, volume: float = 1.0) -> None:
        """A clip that is not ready yet is skipped: late, it would only confuse."""
        self.prepare([clip])
        if self._has_device and self._sound_gain:
            audio.play(self._ids[clip], self._sound_gain * volume)

    def loop(self, music: Clip | None) -> None:
        if music is not self._music:
            self._music = music
            self._send_music()

    def _send_music(self) -> None:
        if self._has_device and self._music and self._music_gain:
            self.prepare([self._music])
            audio.loop(self._ids[self._music], self._music_gain)
        else:
            audio.loop(0, 0)

    def _mix(self) -> Steps[None]:
        from ticktape_ui.sound.synth import mixing

        while self._unmixed:
            clip = min(self._unmixed, key=self._may_wait)
            job = Job(mixing(clip))
            while job.step():
                yield None
            self._unmixed.remove(clip)
            if job.error is None:  # A plug-in's faulty clip is silent, and the others are not.
                audio.keep(self._ids[clip], to_js(job.result()))

    def _may_wait(self, clip: Clip) -> tuple[bool, bool]:
        """Effects are short, and come first. The music of a page that has been left comes last."""
        return clip.loop_s is not None, clip.loop_s is not None and clip != self._music
