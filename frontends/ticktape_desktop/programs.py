"""The system's own programs for the file manager and the clipboard."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

_COPY_WITHIN_S = 2
_QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def show_in_folder(path: Path) -> None:
    """Raises OSError where there is no file manager to ask."""
    command: str | list[str]
    if sys.platform == "win32":
        command = f'explorer /select,"{path}"'  # It does not take the quotes around both.
    elif sys.platform == "darwin":
        command = ["open", "-R", str(path)]
    elif shutil.which("xdg-open") and (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        command = ["xdg-open", str(path.absolute().parent)]
    else:
        raise OSError(errno.ENOENT, "there is no file manager to ask")
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **_QUIET)
    Thread(target=process.wait, daemon=True).start()


def copy_to_clipboard(text: str) -> bool:
    """Whether a program was found that took it."""
    commands = [["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "-ib"], ["pbcopy"]]
    data = text.encode(errors="replace")
    if sys.platform == "win32":
        commands, data = [["clip"]], text.encode("utf-16", errors="replace")
    for command in commands:
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(command, input=data, timeout=_COPY_WITHIN_S, check=True, **_QUIET)
            return True
    return False
