"""The entry point. It imports without Textual, so that it can say how to install it."""

import os
import sys
from collections.abc import Callable
from importlib.util import find_spec

from ticktape.play.extras import how_to_install
from ticktape.play.frontend import FrontendError
from ticktape_ui.app import App
from ticktape_ui.frontend import AppFrontend


class TerminalFrontend(AppFrontend):
    def obstacle(self) -> str | None:
        if find_spec("textual") is None:
            return (
                f"The terminal front end needs the `terminal` extra. {how_to_install('terminal')}"
            )
        if not all(stream and stream.isatty() for stream in (sys.stdout, sys.stderr)):
            return "There is no terminal to play in (over SSH, use ssh -t)."
        if os.environ.get("TERM") == "dumb":
            return "This terminal cannot move its cursor (TERM is dumb)."
        if not sys.stderr.encoding.lower().startswith("utf"):
            return f"The terminal must use UTF-8, not {sys.stderr.encoding}: set LC_ALL=C.UTF-8."
        return None

    def run(self, begin: Callable[[App], object]) -> None:
        from ticktape_terminal.app import TerminalApp

        _take_keyboard()
        for stale in ("COLUMNS", "LINES"):  # Textual would believe them, and miss every resize.
            os.environ.pop(stale, None)
        app = TerminalApp(begin)
        try:
            app.run()
        finally:
            app.ui.close()
        if app.return_code:
            sys.exit(app.return_code)


def _take_keyboard() -> None:
    """After `watch -`, standard input is a spent pipe, and the keys are at the terminal itself."""
    if os.isatty(0):
        return
    try:
        terminal = os.open("CONIN$" if sys.platform == "win32" else os.ctermid(), os.O_RDWR)
    except OSError as error:
        raise FrontendError(f"the terminal's keyboard cannot be read: {error.strerror}") from None
    os.dup2(terminal, 0)
    os.close(terminal)


FRONTEND = TerminalFrontend()
