import pytest

from ticktape_ui import theme


def contrast(one, other):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    dark, light = sorted(map(luminance, (one, other)))
    return light / dark


def test_text_has_a_contrast_of_four_and_a_half_or_more():
    assert contrast((1, 1, 1), (0, 0, 0)) == pytest.approx(21)
    for ground in (theme.GROUND, theme.WELL, theme.PANEL, theme.RAISED):
        for ink in (theme.TEXT, theme.MUTED, theme.ACCENT, theme.GOOD, theme.BAD):
            assert contrast(ink, ground) >= 4.5
    assert contrast(theme.ON_ACCENT, theme.ACCENT) >= 4.5
