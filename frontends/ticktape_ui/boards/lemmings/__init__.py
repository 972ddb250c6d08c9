"""Lemmings in 3D."""

from ticktape_ui.boards.lemmings.presenter import LemmingsPresenter

__all__ = ["LemmingsPresenter"]
