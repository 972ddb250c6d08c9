"""How Vatikan is shown and touched."""

from ticktape_ui.boards.vatikan.presenter import VatikanPresenter

__all__ = ["VatikanPresenter"]
