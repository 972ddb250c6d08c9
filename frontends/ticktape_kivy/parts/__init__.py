"""Widgets for the parts that pages are made of."""
