"""The suite's check of a presenter can fail."""

import pytest

from tests.support.toys import CRATES
from ticktape.testing import conformance
from ticktape_ui import Area, Art, Box, Group, HelpPage, Image, Presenter, Rect, Text, theme

BOX = Box(0, 0, 10, 10)


def check(**members):
    kind = type("Tried", (Presenter,), {"draw": lambda self, frame: (), **members})
    conformance(CRATES, presenter=kind)().test_the_presenter_draws_every_seat()


def drawing(*nodes):
    return {"draw": lambda self, frame: nodes}


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"draw": lambda self, frame: [][0] if frame.state.finds else ()}, "raised IndexError"),
        ({"draw": lambda self, frame: [1 / (frame.area.width > 200)][:0]}, "ZeroDivision"),
        ({"draw": lambda self, frame: [1 / (self.host.seat is None)][:0]}, "ZeroDivision"),
        ({"status": lambda self, state: state.lives}, "raised AttributeError"),
        ({"touched": lambda self, touch: touch.z}, "raised AttributeError"),
        (drawing(Group(("text",))), "is no node"),
        (drawing(Rect(BOX._replace(x=float("nan")), theme.TEXT)), "nan"),
        (drawing(Rect(BOX, (1, 0, 0))), "the view drew"),
        (drawing(Area(BOX, "")), "no label"),
        (drawing(Text("", BOX, icon="spade")), "no icon 'spade'"),
        (drawing(Image(Art(lambda width, height: b"\0"), BOX)), "painted 1 values"),
        ({"help_pages": [HelpPage("", "", picture=lambda box: [None])]}, "is no node"),
    ],
)
def test_a_faulty_presenter_is_caught(members, words):
    with pytest.raises((AssertionError, ValueError), match=words):
        check(**members)


def test_a_sound_one_passes():
    drawn = []
    check(draw=lambda self, frame: drawn.append(frame.state) or [Rect(BOX, theme.TEXT)])
    assert len(set(drawn)) > 10
