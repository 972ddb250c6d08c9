"""How Pac-Man looks, sounds and answers a finger."""

from ticktape_ui.boards.pacman.presenter import PacmanPresenter

__all__ = ["PacmanPresenter"]
