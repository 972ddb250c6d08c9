"""Lays pages out. Most are a plain sheet, and a few look better by hand."""
