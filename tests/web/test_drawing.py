import json
from array import array

import numpy as np
import pytest

from tests.support.hands import attitude
from ticktape_ui import (
    DISC,
    Area,
    Art,
    Box,
    DrawCall,
    Group,
    Image,
    Mesh,
    Pass,
    Program,
    Rect,
    Text,
    Viewport,
    theme,
)
from ticktape_ui.scene.space import ShaderError
from ticktape_web.browser.drawing import areas
from ticktape_web.browser.drawing.changes import SceneChanges
from ticktape_web.browser.drawing.gallery import Gallery
from ticktape_web.browser.poses import reading_of

BOX = Box(0, 0, 40, 20)
PROGRAM = Program("flat", "attribute vec2 at; uniform vec2 shift;", "uniform float glow;")


class Page:
    """Painting takes a millisecond for 1,000 pixels."""

    def __init__(self, density=1):
        self.widths, self.now_s = {}, 0.0
        self.gallery = Gallery(self._fill, self.widths.pop, lambda: self.now_s)
        self._changes = SceneChanges(density, self.gallery, lambda: 0)

    def show(self, *nodes):
        text, self.data = self._changes.toward(Group(nodes)) or ("[]", b"")
        return json.loads(text)

    def _fill(self, number, width, rgba):
        self.widths[number] = width
        self.now_s += len(rgba) / 4e6


def blank(width, height, _=None):
    return bytes(width * height)


def triangle():
    return Mesh((("at", 2),), bytes(24), array("H", [0, 1, 2]).tobytes())


def viewport(mesh, glow=0.5):
    calls = (DrawCall(mesh, {"glow": glow}),)
    return Viewport(BOX, (Pass(PROGRAM, calls),), {"shift": (1, 2), "unused": 3})


def test_only_what_has_changed_is_sent():
    page, card = Page(), Group((Rect(BOX, theme.TEXT), Text("A", BOX)), key="card")
    page.show(Rect(BOX, theme.PANEL), card)
    assert page.show(Rect(BOX, theme.PANEL), card, Area(BOX, "Card")) == []
    ((kind, _, placing),) = page.show(Rect(BOX, theme.PANEL), card._replace(x=np.float32(5)))
    assert (kind, placing) == ("group", [5, 0, 0, 1, 1, True])


def test_art_is_painted_for_the_very_pixels_that_it_covers_and_only_once():
    page = Page(density=3)
    page.show(Image(DISC, BOX), Image(DISC, BOX.moved(7, 7)), Image(DISC, BOX, resolution=16))
    assert sorted(page.widths.values()) == [16, 120]


def test_art_that_would_stall_a_frame_is_drafted_and_finished_over_the_next_ones():
    page = Page(density=3)
    page.show(*(Image(Art(blank, (number,)), BOX) for number in range(100)))
    assert (set(page.widths.values()), page.now_s < 0.04) == ({32, 120}, True)
    while page.gallery.is_behind:
        began_s = page.now_s = page.now_s + 1 / 60
        for _view in range(4):
            page.gallery.work()
        assert page.now_s - began_s < 0.04
    assert list(page.widths.values()) == [120] * 100


def test_art_that_was_not_used_lately_is_forgotten():
    page = Page()
    first = page.gallery.id_of(DISC, 8, 8)
    for number in range(3000):
        page.gallery.id_of(Art(blank, (number,)), 4, 4)
        assert page.gallery.id_of(DISC, 8, 8) == first
        page.now_s += 1 / 60
        page.gallery.work()
    assert len(page.widths) <= 1024


def test_a_mesh_is_sent_when_it_comes_and_freed_when_it_goes():
    page, mesh = Page(), triangle()
    first = page.show(viewport(mesh))[0][2]
    ((_, _, second),) = page.show(viewport(mesh, glow=0.25))
    assert (len(first["added"]), second["added"], second["gone"]) == (2, [], [])
    ((_, _, shared, ((mesh_id, own),)),) = second["passes"]
    spans = (*shared.values(), *own.values())
    assert [list(array("f", page.data[at : at + size])) for at, size in spans] == [[1, 2], [0.25]]
    ((_, _, third),) = page.show(viewport(triangle()))
    assert (len(third["added"]), third["gone"]) == (1, [mesh_id])


@pytest.mark.parametrize(
    ("node", "error"),
    [
        ("words", TypeError),
        (Rect(BOX._replace(x=float("nan")), theme.TEXT), ValueError),
        (Text("", BOX, icon="no such icon"), ValueError),
        (viewport(triangle(), glow=(1, 2)), ShaderError),
    ],
)
def test_what_cannot_be_drawn_is_refused_before_it_is_sent(node, error):
    with pytest.raises(error):
        Page().show(node)


def test_a_screen_reader_is_offered_nothing_that_a_question_covers():
    card, answer = Area(BOX, "Card", print, "never"), Area(BOX, "Yes", print)
    view = Area(Box(0, 0, 500, 500), "View", on="never")
    assert [one.label for one in areas.in_reach(Group((card, view)))] == ["Card", "View"]
    offered = areas.in_reach(Group((card, Area(view.box, "Give up?"), Group((answer,), x=9))))
    assert json.loads(areas.described(offered)) == [
        ["Give up?", [0, 0, 500, 500], "button", False],
        ["Yes", [9, 0, 40, 20], "button", True],
    ]


def test_a_screen_reader_gets_the_twin_that_it_chose_and_nothing_that_has_gone():
    offered = [Area(BOX.moved(at, 0), label) for at, label in enumerate(["7", "8", "8", "7"])]
    assert areas.meant(offered, "7", 3) is offered[3]
    assert areas.meant(offered, "8", 3) is offered[2]
    assert areas.meant(offered, "9", 0) is None


@pytest.mark.parametrize(("beta", "gamma"), [(0, 0), (40, 0), (0, 25), (70, -30), (120, 10)])
def test_the_browsers_angles_say_which_way_is_up(beta, gamma):
    # They turn the device about its x, and then about its own y.
    up = (attitude(raised=beta) @ attitude(right=gamma))[2]
    assert reading_of((beta, gamma), (0, 0, 0), 0).up_g == pytest.approx(up)
    assert reading_of(None, list(up * 9.80665), -90).up_g == pytest.approx(up)
    assert reading_of(None, list(up), -90).turns == reading_of(None, list(up), 270).turns == 3
    assert reading_of(None, None, 0) is None
