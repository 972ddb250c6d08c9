"""The presenters of the built-in games. They use only what `ticktape_ui` offers to any plug-in."""

BUILT_IN = {
    "pacman": "ticktape_ui.boards.pacman:PacmanPresenter",
    "set": "ticktape_ui.boards.set_puzzle:SetPresenter",
    "vatikan": "ticktape_ui.boards.vatikan:VatikanPresenter",
    "lemmings": "ticktape_ui.boards.lemmings:LemmingsPresenter",
}
"""The entry points again, for a bundle that has no package metadata."""
