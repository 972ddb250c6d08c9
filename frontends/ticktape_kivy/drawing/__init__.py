"""Draws any scene with Kivy's instructions. It knows no game and no page."""
