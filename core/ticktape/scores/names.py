"""Players' names: any script, a limited length, and nothing that steers a screen."""

import re
import unicodedata

from ticktape.engine import DataError
from ticktape.play.text import printable

LONGEST_NAME = 40

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_INVISIBLE_MARK = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy_name(text: str) -> str:
    """The name as boards show it. Raises DataError if it cannot be one."""
    if printable(text) != text or "\n" in text:
        raise DataError("a name cannot hold a line break or a control character")
    if "\ufffd" in text:
        raise DataError("a name must be sent as UTF-8")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not any(map(_leaves_ink, name)):
        raise DataError("a name cannot be blank")
    if len(name) > LONGEST_NAME:
        raise DataError(f"a name has at most {LONGEST_NAME} characters, not {len(name)}")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or width, as keyboards make them."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def claim_key(name: str) -> str:
    """As `name_key`, and also the same for names that differ only in what cannot be seen."""
    spaced = "".join(" " if char in _BLANK_LETTERS else char for char in name)
    return name_key("".join(char for char in spaced if not _is_invisible(char)))


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or bool(_INVISIBLE_MARK.match(char))


def _leaves_ink(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] not in "MZ" and category != "Cf" and char not in _BLANK_LETTERS
