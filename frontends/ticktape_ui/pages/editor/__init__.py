"""The level editor, and the list of the levels that the player has made."""
