"""SET in the window."""

from ticktape_ui.boards.set_puzzle.view import SetView

__all__ = ["SetView"]
