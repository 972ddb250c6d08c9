"""The browser's motion sensor."""

import json

from ticktape_js import tilt

from ticktape_ui.live_host import TiltSensor
from ticktape_ui.tilt.sensor import Reading
from ticktape_ui.tilt.steering import Tilt
from ticktape_web.browser.poses import reading_of


def open_tilt() -> TiltSensor | None:
    return Tilt(_Sensor) if tilt.isPossible() else None


class _Sensor:
    def __init__(self) -> None:
        tilt.open()

    def read(self) -> Reading | None:
        return reading_of(*json.loads(tilt.read()))

    def close(self) -> None:
        tilt.close()
