"""Turns scenes into the changes that static/scene/ draws. Nothing here needs a browser."""
