"""What the viewer's buttons and keys do."""

from kivy.metrics import dp

from ticktape_ui import theme
from ticktape_kivy.screens.viewer.transport import LEAP_S
from ticktape_kivy.widgets import Column, Icon, Row, Text

_LINES = (
    ("play reverse", "Play or pause; play backward", "Space, B"),
    ("step_back step", "Step by a tick", "Left, Right"),
    ("input_back input", "Step by an input", "Comma, full stop"),
    ("moment_back moment", "Previous or next moment", "[ ], N"),
    ("minus plus", "Slower or faster", "Down, Up"),
    ("inspect", "Inspector", "I"),
    ("branch", "Play from here", "P"),
    ("", f"Back or on by {LEAP_S} seconds", "PgUp, PgDn"),
    ("", "Start or end", "Home, End"),
    ("", "Skip idle time", "K"),
    ("", "Whose view, if there are secrets", "V"),
    ("", "Reach the buttons", "Tab"),
)


def legend() -> Column:
    return Column(*(_line(*line) for line in _LINES), gap=0)


def _line(icons: str, meaning: str, keys: str) -> Row:
    faces = Row(*(Icon(name, 20) for name in icons.split()), tall=None, size_hint_x=None)
    faces.width = dp(56)
    words = Text(meaning, theme.BODY - 1, single_line=True)
    return Row(faces, words, Text(keys, theme.BODY - 1, theme.ACCENT, fit=True, bold=True), tall=30)
