"""Builds the browser app as a static site."""
