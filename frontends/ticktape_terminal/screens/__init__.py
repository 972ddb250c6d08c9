"""A screen for each page or dialog. Only the menu, Ready and the boards are laid out by hand."""
