"""A replay's title is its file's name, so it must be a name that every system allows."""

import re

from ticktape.engine import DataError

PLAIN = ".jsonl"
PACKED = ".jsonl.gz"

_LONGEST_TITLE = 60
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^\.')
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def check_title(title: str) -> None:
    """Raises DataError, with a sentence for the user."""
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise DataError(f"A name needs from 1 to {_LONGEST_TITLE} characters.")
    if _NOT_IN_NAMES.search(title):
        raise DataError('A name cannot hold any of < > : " / \\ | ? * or begin with a dot.')
    if device := _DEVICE_NAME.match(title):
        raise DataError(f"Windows keeps the name {device[1]} for a device.")


def usable_title(text: str, longest: int = _LONGEST_TITLE) -> str:
    title = _NOT_IN_NAMES.sub("_", text.strip()) or "Replay"
    return (f"_{title}" if _DEVICE_NAME.match(title) else title)[:longest]
