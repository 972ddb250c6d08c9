"""SET on any screen."""

from ticktape_ui.boards.set_puzzle.presenter import SetPresenter

__all__ = ["SetPresenter"]
