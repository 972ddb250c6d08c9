"""Lemmings in 3D."""

from ticktape_ui.boards.lemmings.view import LemmingsView

__all__ = ["LemmingsView"]
