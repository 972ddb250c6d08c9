import pytest

from ticktape_ui.scene.render_scale import RenderScale


def settled(quality, full_size_s, other_s=0.002):
    scale = RenderScale(quality)
    for _ in range(600):
        drawing_s = full_size_s * scale.scale**2
        scale.note_frame(max(drawing_s + other_s, 1 / 60), drawing_s)
    return scale.scale


def test_the_render_scale_settles_on_the_best_that_is_quick_enough():
    assert [settled("auto", seconds) for seconds in (0.002, 0.012, 0.025, 0.06)] == [1.5, 1, 1, 0.6]
    assert settled("auto", 0.002, other_s=0.04) == 1
    assert (settled("low", 0.002), settled("high", 0.06)) == (0.5, 2)


def test_a_small_picture_is_not_made_coarser_nor_a_huge_one_finer():
    assert RenderScale("low").size_for(1000, 800) == (500, 400)
    assert RenderScale("low").size_for(300, 200) == (300, 200)
    assert RenderScale("high").size_for(3840, 2160) == (3840, 2160)


def test_an_unknown_quality_is_refused():
    with pytest.raises(ValueError, match="'best' is none of auto, low, medium, high"):
        RenderScale("best")


def test_a_dense_screen_begins_coarse_and_a_very_slow_one_is_relieved_at_once():
    assert [RenderScale("auto", density).scale for density in (0.5, 1, 2, 3)] == [1, 1, 0.5, 0.33]
    scale = RenderScale("auto")
    for _ in range(3):
        scale.note_frame(0.5, 0.49)
    assert scale.scale == 0.33
