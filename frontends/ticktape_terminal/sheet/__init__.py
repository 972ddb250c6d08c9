"""Draws any page's parts as lines of text, and works their controls."""
