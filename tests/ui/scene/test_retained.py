"""Only what has changed crosses to a renderer, and what it holds is always the last scene."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ticktape_ui import Area, Box, Group, Rect, Sprite, Text, theme
from ticktape_ui.scene.retained import Retained
from ticktape_ui.scene.touch import area_at

BOX = Box(0, 0, 10, 20)


class Copyist:
    def __init__(self):
        self.calls = []

    def make(self, node):
        self.calls.append("make")
        return {"node": node, "children": []}

    def change(self, drawing, old, new):
        self.calls.append("change")
        drawing["node"] = new

    def arrange(self, group, children):
        self.calls.append("arrange")
        group["children"] = list(children)


def held(drawing):
    node = drawing["node"]
    is_group = type(node) is Group
    return node._replace(children=tuple(map(held, drawing["children"]))) if is_group else node


def cards(*names, x=0):
    return Group(tuple(Group((Text(name, BOX),), x * (name == "a"), key=name) for name in names))


leaves = st.builds(Rect, st.just(BOX), st.sampled_from([theme.GOOD, theme.BAD])) | st.builds(
    Text, st.sampled_from("ab"), st.just(BOX)
)


def groups(children):
    keys = st.sampled_from([None, 1, 2])
    return st.builds(Group, st.lists(children, max_size=4).map(tuple), st.integers(0, 1), key=keys)


@given(st.lists(groups(st.recursive(leaves, groups, max_leaves=8)), min_size=2, max_size=5))
def test_the_renderer_ends_with_the_last_scene(scenes):
    retained = Retained(Copyist(), scenes[0])
    for scene in scenes:
        retained.show(scene)
        assert held(retained.drawing) == scene


def test_nothing_is_made_again_for_a_move_a_new_order_or_an_equal_scene():
    renderer = Copyist()
    retained = Retained(renderer, cards("a", "b"))
    calls = []
    for scene in (cards("a", "b"), cards("a", "b", x=5), cards("b", "a", x=5)):
        renderer.calls.clear()
        retained.show(scene)
        calls.append(list(renderer.calls))
    assert calls == [[], ["change"], ["arrange"]]


def test_an_area_moves_and_turns_with_its_group():
    scene = [Area(Box(0, 0, 500, 500), "felt"), Group((Area(BOX, "card"),), 100, 100, 90, 2)]
    assert [area_at(scene, *at).label for at in ((70, 110), (110, 110))] == ["card", "felt"]


def test_a_sprite_glides_home_and_then_costs_nothing():
    sprite, face, home = Sprite(BOX), (Rect(BOX, theme.TEXT),), BOX.moved(100, 0)
    sprite.glide(home, 1)
    sprite.advance(0.5)
    assert 50 < sprite.place(face).x < 100
    sprite.advance(0.5)
    assert sprite.place(face).x == 100
    assert sprite.place(face) is sprite.place(face)


def test_what_is_no_node_is_refused_before_a_renderer_sees_it():
    with pytest.raises(TypeError, match="a scene cannot hold a str"):
        Retained(Copyist(), Group(("words",)))
