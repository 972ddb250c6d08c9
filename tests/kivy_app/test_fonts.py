from pathlib import Path

import pytest

from tests.support.programs import lacking
from ticktape_kivy.drawing import fonts
from ticktape_kivy.drawing.textures import text_texture
from ticktape_kivy.widgets import Text, TextField


@pytest.fixture
def japanese_font():
    if not any(ord("山") in fonts._glyphs(font) for font in fonts._system_fonts()):
        lacking("this test needs a font for Japanese, such as fonts-droid-fallback")


def test_each_stretch_of_a_sentence_gets_a_font_that_has_it(japanese_font):
    stretches = list(fonts._stretches("Zoë, Дима, 山田さん and ليلى علي win"))
    assert [text for text, _ in stretches] == [
        "Zoë, Дима, ",
        "山田さん",
        " and ",
        "ليلى علي",
        " win",
    ]
    assert [font.get("font_direction") for _, font in stretches] == [None, "ltr", None, "rtl", None]
    for text, font in stretches[1::2]:
        assert set(map(ord, text)) <= fonts._glyphs(Path(font["font_name_r"]))


def by_widget(text):
    label = Text(text, fit=True)
    label.texture_update()
    label.texture.bind()
    return label.texture


@pytest.mark.parametrize(
    "draw",
    [
        by_widget,
        lambda text: text_texture(text, 16),
        lambda text: TextField(text)._input._lines_labels[0],
    ],
)
def test_neither_script_of_a_mixed_text_is_drawn_as_boxes(japanese_font, draw):
    """Boxes would look the same whatever the letters."""
    pictures = {draw(text).pixels for text in ("山田 wins", "山田 lost", "川口 wins")}
    assert len(pictures) == 3
