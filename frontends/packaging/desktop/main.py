"""Where a desktop bundle starts. Its helper processes are this same program, started again."""

import ctypes
import io
import multiprocessing
import sys
from collections.abc import Callable

_ERROR_ICON = 0x10


def show_error(text: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, "Ticktape", _ERROR_ICON)


def run_without_console(run: Callable[[], None]) -> None:
    """With nowhere to print, the reason for a failure goes into a message box."""
    sys.stderr = complaints = io.StringIO()
    try:
        run()
    except SystemExit as leaving:
        if leaving.code and complaints.getvalue():
            show_error(complaints.getvalue().strip())
        raise


def main() -> None:
    multiprocessing.freeze_support()  # A worker of `verify` does not return from this.
    if sys.argv[-1].endswith("rerun_worker.py"):  # `fuzz` and `verify --deep` take us for Python.
        from ticktape.debug.rerun_worker import serve as run
    else:
        from ticktape_cli import main as run
    if sys.stderr is None:
        run_without_console(run)
    else:
        run()


if __name__ == "__main__":
    main()
