"""This device's secret keys. Each server gets one of its own, so none can pass for the device."""

import hashlib
import re
import secrets
from pathlib import Path

from ticktape.play.locks import updating
from ticktape.replay.files import make_folder, retrying, write_atomically

_KEY_BYTES = 32
_KEY = re.compile(rb"[\w-]{43}")


class DeviceKeys:
    """By a server's tidy address. Methods raise OSError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, address: str) -> str | None:
        try:
            found = _KEY.search(retrying(self._file(address).read_bytes))
        except (FileNotFoundError, NotADirectoryError):
            return None
        return found[0].decode() if found else None

    def find_or_make(self, address: str) -> str:
        """It is on disk before any server hears of it."""
        make_folder(self._folder.parent)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with updating(self._file(address)):
            if (key := self.find(address)) is None:
                key = secrets.token_urlsafe(_KEY_BYTES)
                write_atomically(self._file(address), f"{key}\n".encode())
        return key

    def _file(self, address: str) -> Path:
        return self._folder / f"{hashlib.sha256(address.encode()).hexdigest()}.key"
