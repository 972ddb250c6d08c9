"""What a front end hands to the app: all that depends on the device."""

from collections.abc import Callable, Mapping
from pathlib import Path

import attrs

from ticktape.engine import AnyGame
from ticktape.play.background import Background
from ticktape.replay.seek_cache import USUAL_BYTES
from ticktape.rooms.sockets import OpenSocket
from ticktape.scores.transport import Transport
from ticktape_ui.live_host import TiltSensor
from ticktape_ui.presenters import PresenterClass, own_presenter
from ticktape_ui.sharing import Sharing
from ticktape_ui.sound.speaker import Speaker


@attrs.frozen(kw_only=True)
class Platform:
    """Pages leave out what it lacks. Without `graphics`, no scene is ever drawn."""

    toolkit: str
    home: Path
    background: Background
    transport: Transport
    quit: Callable[[], object] | None
    open_socket: OpenSocket | None = None
    remark: str = ""
    """What cannot be done here, and why, for the About page."""
    cache_bytes: int = USUAL_BYTES
    graphics: bool = True
    full_screen: bool = True
    speaker: Speaker | None = None
    sensor: TiltSensor | None = None
    sharing: Sharing = attrs.field(factory=Sharing)
    key_caps: Mapping[str, str] = attrs.field(factory=dict)
    """The name of the key that the user's keyboard has at each position."""
    find_presenter: Callable[[AnyGame], PresenterClass] = own_presenter

    @property
    def has_paths(self) -> bool:
        """Whether the user could go to a path that is named. In a browser, they could not."""
        return self.sharing.choose_files is None
