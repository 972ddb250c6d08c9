"""Keeps home folders and login names out of files that people share."""

import getpass
import re
from contextlib import suppress
from pathlib import Path

_TRACEBACK_FOLDERS = re.compile(r'(?<=File ")[^"\n]*[/\\](?=[^"/\\\n]+[/\\][^"/\\\n]+", line )')


def anonymous(text: str) -> str:
    """`text` with traceback paths cut to their last two parts, and the user's folders as ~."""
    if not ("/" in text or "\\" in text or "@" in text):  # Each touch is noted: spare it the rest.
        return text
    text = _TRACEBACK_FOLDERS.sub("", text)
    with suppress(RuntimeError):
        home = str(Path.home())
        if len(home) > len("C:/"):
            for spelling in (home, home.replace("\\", "\\\\"), home.replace("\\", "/")):
                text = text.replace(spelling, "~")
    with suppress(OSError, KeyError, ImportError):
        login = re.escape(getpass.getuser())
        text = re.sub(rf"(?<=[/\\]){login}\b|\b{login}(?=[/\\@])", "~", text)
    return text
