"""The colours. A terminal with fewer of them gets the nearest."""

GROUND = "#0b1026"
PANEL = "#161e3f"
RAISED = "#242f5c"
LINE = "#39467f"
TEXT = "#f3f0e8"
MUTED = "#a9b2d6"
ACCENT = "#ffb547"
ON_ACCENT = "#231703"
GOOD = "#63d9a2"
BAD = "#ff8a8a"
CURSOR = "#6fd3ff"
CARD = "#fbf8f0"

TONES = {"plain": TEXT, "muted": MUTED, "accent": ACCENT, "good": GOOD, "bad": BAD}
