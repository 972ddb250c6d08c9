"""Plays clips. They are synthesised in a thread, and a machine with no device stays silent."""

import io
import os
import struct
import tempfile
import wave
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ticktape_ui.sound.speaker import gain_of
from ticktape_ui.sound.tones import Clip

_STANDARD_ERROR = 2


class Mixer:
    def __init__(self) -> None:
        self.has_device = True
        self._sound_volume = self._music_volume = 0.0
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="synth")
        self._rendering: dict[Clip, Future[bytes]] = {}
        self._sounds: dict[Clip, Any] = {}
        self._wavs: dict[Clip, bytes] = {}
        self._music: Clip | None = None
        self._playing: _EndlessMusic | None = None

    def set_volumes(self, sound_percent: int, music_percent: int) -> None:
        self._sound_volume, self._music_volume = gain_of(sound_percent), gain_of(music_percent)
        if self._playing:
            self._playing.sound.volume = self._music_volume

    def prepare(self, clips: Iterable[Clip]) -> None:
        for clip in clips:
            if self.has_device and clip not in self._wavs and clip not in self._rendering:
                self._rendering[clip] = self._worker.submit(_render, clip)

    def play(self, clip: Clip, volume: float = 1.0) -> None:
        """A clip that is not ready yet is skipped: late, it would only confuse."""
        self.prepare([clip])
        if self._sound_volume and (sound := self._loaded(clip)):
            sound.stop()
            sound.volume = self._sound_volume * volume
            sound.play()

    def loop(self, music: Clip | None) -> None:
        if music == self._music:
            return
        if self._playing:
            self._playing.close()
        self._music, self._playing = music, None
        self.prepare([music] if music else [])
        self._start_music()

    def poll(self) -> None:
        """Load one finished clip. Call this each frame."""
        clip = next((clip for clip, work in self._rendering.items() if work.done()), None)
        if clip is None:
            return
        self._wavs[clip] = self._rendering.pop(clip).result()
        # Music is streamed. Loading it whole takes a frame, and only shows if there is a device.
        if self.has_device and (clip.loop_s is None or not self._sounds):
            self.has_device = bool(self._loaded(clip))
        if clip == self._music:
            self._start_music()

    def close(self) -> None:
        self.loop(None)
        for work in self._rendering.values():
            work.cancel()
        self._rendering.clear()

    def _loaded(self, clip: Clip) -> Any:
        is_due = self.has_device and clip in self._wavs and clip not in self._sounds
        if is_due and (sound := _load(self._wavs[clip])):
            self._sounds[clip] = sound
        return self._sounds.get(clip)

    def _start_music(self) -> None:
        if self._sounds and self._music in self._wavs:
            with suppress(OSError):  # On a full disk, the game goes on without music.
                self._playing = _EndlessMusic(self._wavs[self._music], self._music_volume)


class _EndlessMusic:
    """Music that SDL repeats by itself. Kivy's own `loop` polls for the end, and leaves a gap."""

    def __init__(self, wav: bytes, volume: float) -> None:
        from kivy.core.audio.audio_sdl2 import MusicSDL2

        self._folder = tempfile.TemporaryDirectory(prefix="ticktape-", ignore_cleanup_errors=True)
        file = Path(self._folder.name) / "music.wav"
        file.write_bytes(_marked_endless(wav))
        self.sound = MusicSDL2(source=str(file), volume=volume)
        self.sound.play()
        self._folder.cleanup()  # SDL holds the file open. Windows keeps it until `close`.

    def close(self) -> None:
        self.sound.unload()
        self._folder.cleanup()


def _marked_endless(wav: bytes) -> bytes:
    """The WAV file with a `smpl` chunk, which tells a player to repeat all of it for ever."""
    with wave.open(io.BytesIO(wav)) as reader:
        last_sample = reader.getnframes() - 1
    loop_count, forwards, first_sample, for_ever = 1, 0, 0, 0
    sampler = struct.pack(
        "<28x I 4x  4x 3I 4x I", loop_count, forwards, first_sample, last_sample, for_ever
    )
    body, chunk = memoryview(wav)[8:], b"smpl" + struct.pack("<I", len(sampler)) + sampler
    return b"".join((b"RIFF", struct.pack("<I", len(body) + len(chunk)), body, chunk))


def _render(clip: Clip) -> bytes:
    from ticktape_ui.sound.synth import render

    return render(clip)


def _load(wav: bytes) -> Any:
    try:
        with tempfile.TemporaryDirectory() as folder, _quiet_libraries():
            from kivy.core.audio import SoundLoader

            file = Path(folder) / "clip.wav"
            file.write_bytes(wav)
            sound = SoundLoader.load(str(file))
    except OSError:
        return None
    return sound if sound and sound.length else None


@contextmanager
def _quiet_libraries() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to standard error."""
    try:
        kept = os.dup(_STANDARD_ERROR)
    except OSError:  # A windowed app on Windows has no standard error.
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)


MIXER = Mixer()
