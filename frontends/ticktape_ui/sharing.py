"""What a device can do to let replays in and out. Pages decide what is offered, and word it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import attrs

from ticktape.play.background import Steps
from ticktape_ui.reel import Take

_MEDIA_TYPES = {
    ".gif": "image/gif",
    ".gz": "application/gzip",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".webm": "video/webm",
    ".zip": "application/zip",
}


@attrs.frozen
class File:
    name: str
    data: bytes

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES.get(Path(self.name).suffix, "application/octet-stream")


@attrs.frozen
class Footage:
    """A picture or a clip: the `share` that is done, and in the end its data and a suffix: .png"""

    share: float
    data: bytes = b""
    suffix: str = ""


Camera: TypeAlias = Callable[[Take], Steps[Footage]]
"""The page takes one step in each frame, on the main thread, and closes the steps to cancel.

So a step does a frame's worth of work, or only looks whether work that goes on elsewhere is done.
It may raise OSError, or FilmError with a sentence for the user.
"""


@attrs.frozen(kw_only=True)
class Sharing:
    """Pages leave out what is None."""

    copy: Callable[[str, Callable[[bool], object]], object] | None = None
    """Put text on the clipboard, and tell, now or later, whether that worked."""
    paste: Callable[[], str] | None = None
    send_link: Callable[[str], object] | None = None
    """Open the system's share sheet."""
    hand_over: Callable[[File], Path | None] | None = None
    """By the share sheet, or else by saving it. Gives its path if it has one. Raises OSError."""
    show_in_folder: Callable[[Path], object] | None = None
    """Raises OSError."""
    picture: Camera | None = None
    clip: Camera | None = None
    choose_files: Callable[[Callable[[Sequence[Path]], object]], object] | None = None
    """Open the system's chooser. The paths must last until it is opened again."""
    site: str = ""
    """The address that the app itself is served from."""
    needs_touch: bool = False
    """Whether a file can be handed over only just after a touch or a key, as in a browser."""
