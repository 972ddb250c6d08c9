"""Pac-Man in a window."""

from ticktape_ui.boards.pacman.view import PacmanView

__all__ = ["PacmanView"]
