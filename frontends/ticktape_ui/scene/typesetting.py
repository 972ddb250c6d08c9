"""The proportions of a Text, which every renderer keeps to."""

from ticktape_ui.scene.nodes import Text

LONGEST_LINE = 400
LONGEST_PASSAGE = 50_000
ICON_SIDE, ICON_GAP, PLATE_MARGIN = 1.375, 0.5, 0.4  # In sizes of the text.
SHARE_TO_THE_LEFT = {"left": 0, "centre": 0.5, "right": 1}


def is_passage(text: Text) -> bool:
    return text.wrap or text.monospaced or "\n" in text.words


def words_shown(text: Text) -> str:
    return text.words[: LONGEST_PASSAGE if is_passage(text) else LONGEST_LINE]


def room_for_words(text: Text, density: float) -> float:
    """The width in pixels that its icon and its plate leave."""
    beside = (ICON_SIDE + ICON_GAP) * bool(text.icon) + 4 * PLATE_MARGIN * bool(text.plate)
    return max(1, text.box.width * density - beside * max(1, round(text.size * density)))
