"""Keeps a sensor that may block away from the frames."""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event, Thread

from ticktape_ui.tilt.sensor import SAMPLE_EVERY_S, Reading, Sensor

STALE_AFTER_S = 1.0


class Threaded:
    """Opens, reads and closes a sensor in a thread of its own. No method here waits for it."""

    def __init__(self, open_sensor: Callable[[], Sensor]) -> None:
        self._latest: tuple[Reading | None, float] = None, 0.0
        self._closed = Event()
        Thread(target=self._run, args=[open_sensor], name="sensor", daemon=True).start()

    def read(self) -> Reading | None:
        reading, taken_at_s = self._latest
        return reading if time.monotonic() - taken_at_s < STALE_AFTER_S else None

    def close(self) -> None:
        self._closed.set()

    def _run(self, open_sensor: Callable[[], Sensor]) -> None:
        try:
            with closing(open_sensor()) as sensor:
                while not self._closed.wait(SAMPLE_EVERY_S):
                    with suppress(OSError, ValueError):  # A busy bus may answer next time.
                        self._latest = sensor.read(), time.monotonic()
        except Exception:
            logging.getLogger(__name__).info("No tilt", exc_info=True)
        self._latest = None, 0.0
