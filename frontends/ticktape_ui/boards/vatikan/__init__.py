"""Vatikan in the window."""

from ticktape_ui.boards.vatikan.view import VatikanView

__all__ = ["VatikanView"]
