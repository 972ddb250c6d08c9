"""The viewport node, drawn by Kivy, on a scene of its own: a cube with a colour on each face."""

import gc
import weakref
from array import array
from itertools import product
from math import cos, pi, sin

import numpy as np
import pytest

from tests.support.boards import render
from tests.support.opengl import require_opengl
from ticktape_ui import Box, DrawCall, Group, Mesh, Pass, Program, Rect, Texture, Viewport
from ticktape_ui.scene.space import ShaderError

SIZE = 100, 100
WHOLE = Box(0, 0, *SIZE)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE, CYAN, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255), (255, 255, 0)

# Kivy has uniforms of its own that are called color and opacity.
PAINT = Program(
    "paint",
    """attribute vec3 corner, paint;
    uniform mat4 turn;  // uniform int commented_out;
    uniform mediump vec3 shift, color;
    varying vec3 shade;
    void main() {
        shade = paint * color;
        gl_Position = vec4(((turn * vec4(corner, 1.0)).xyz + shift) * vec3(1.0, 1.0, -0.5), 1.0);
    }""",
    "uniform float opacity; varying vec3 shade; void main() {gl_FragColor = vec4(shade, opacity);}",
)
FLAT = "attribute vec2 at; varying vec2 st; void main() {st = at; gl_Position = vec4(at, 0., 1.);}"
SQUARE = Mesh(
    (("at", 2),),
    array("f", (-1, -1, 1, -1, 1, 1, -1, 1)).tobytes(),
    array("H", (0, 1, 2, 0, 2, 3)).tobytes(),
)


def cube():
    """Red to the right, green on top and blue in front; cyan, magenta and yellow opposite."""
    vertices, triangles = array("f"), array("H")
    for face, (axis, side) in enumerate(product(range(3), (1, -1))):
        paint = [(channel == axis) == (side > 0) for channel in range(3)]
        for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))[::side]:
            vertices.extend((*np.roll((side, u, v), axis) * 0.4, *paint))
        triangles.extend(4 * face + corner for corner in (0, 1, 2, 0, 2, 3))
    return Mesh((("corner", 3), ("paint", 3)), vertices.tobytes(), triangles.tobytes())


CUBE = cube()


def call(shift=(0, 0, 0), yaw=0, color=(1, 1, 1), opacity=1, mesh=CUBE):
    turn = (cos(yaw), 0, -sin(yaw), 0, 0, 1, 0, 0, sin(yaw), 0, cos(yaw), 0, 0, 0, 0, 1)
    return DrawCall(mesh, {"turn": turn, "shift": shift, "color": color, "opacity": opacity})


def opaque(*calls):
    return Pass(PAINT, calls)


def glass(*calls):
    return Pass(PAINT, calls, translucent=True)


def view(*passes, box=WHOLE, **options):
    return Viewport(box, passes, background=(0, 0, 0, 1), **options)


def flat(fragment, *calls, **uniforms):
    program = Program("flat", FLAT, f"varying vec2 st; {fragment}")
    return view(Pass(program, calls or (DrawCall(SQUARE),)), uniforms=uniforms)


def colours(nodes, *places):
    picture = render(nodes, SIZE)
    return [picture.getpixel(place) for place in places or [(50, 50)]]


class Screen:
    """One renderer for a series of scenes. `drawings` counts those of the viewport's Fbo."""

    def __init__(self, viewport):
        require_opengl()
        from ticktape_kivy.drawing.snapshot import Snapshot
        from ticktape_kivy.drawing.space import ViewportDrawing

        self.drawing, self.drawings, self._shown = ViewportDrawing(1), 0, None
        start = self.drawing._timer.start

        def counted(callback):
            self.drawings += 1
            start(callback)

        self.drawing._timer.start = counted
        self._snapshot = Snapshot(self.drawing.instructions, SIZE)
        self.show(viewport)

    def show(self, viewport):
        self.drawing.show(self._shown, viewport)
        self._shown = viewport
        return self.colour()

    def colour(self, x=50, y=50):
        self._snapshot._fbo.ask_update()
        return tuple(self._snapshot.pixels()[4 * (y * SIZE[0] + x) :][:3])


def test_a_matrix_turns_the_cube_column_by_column():
    faces = [colours([view(opaque(call(yaw=quarter * pi / 2)))])[0] for quarter in range(4)]
    assert faces == [BLUE, CYAN, YELLOW, RED]


@pytest.mark.parametrize("density", [1, 2])
def test_the_picture_fills_its_box_with_y_up(density):
    viewport = view(opaque(call((0.5, 0.5, 0))), box=Box(10, 20, 40, 40))
    picture = render([Group((viewport,), 10, 0)], SIZE, density, (1, 1, 1, 1))
    places = [(50, 30), (50, 50), (30, 30), (15, 30), (50, 65)]
    found = [picture.getpixel((x * density, y * density)) for x, y in places]
    assert found == [BLUE, BLACK, BLACK, WHITE, WHITE]


def test_what_is_nearer_hides_the_rest_in_any_order():
    near, far = call((0.3, 0, 1)), call((-0.3, 0, -1), yaw=pi)
    for passes in ([opaque(near, far)], [opaque(far, near)], [opaque(near), opaque(far)]):
        assert colours([view(*passes)], (25, 50), (50, 50), (75, 50)) == [YELLOW, BLUE, BLUE]


def test_a_triangle_is_not_seen_from_behind():
    backward = Mesh(SQUARE.layout, SQUARE.vertices, array("H", (0, 1, 2, 0, 3, 2)).tobytes())
    scene = flat("void main() {gl_FragColor = vec4(1.0);}", DrawCall(backward))
    assert colours([scene], (80, 80), (20, 20)) == [WHITE, BLACK]


def test_a_translucent_pass_blends_is_hidden_and_hides_nothing():
    solid, pane = call(), call((0, 0, 1), yaw=pi, opacity=0.25)
    assert colours([view(opaque(solid), glass(pane))])[0] == pytest.approx((64, 64, 191), abs=2)
    assert colours([view(opaque(solid), glass(call((0, 0, -1), yaw=pi)))]) == [BLUE]
    assert colours([view(glass(pane), opaque(solid))]) == [BLUE]


def test_flat_nodes_blend_over_a_viewport_and_two_viewports_keep_apart():
    left, right = WHOLE.side_by_side(2)
    veil = Rect(Box(0, 50, 100, 50), (1, 1, 1, 0.5))
    nodes = [view(opaque(call()), box=left), view(opaque(call(yaw=pi)), box=right), veil]
    blue, yellow, veiled = colours(nodes, (25, 40), (75, 40), (25, 60))
    assert (blue, yellow) == (BLUE, YELLOW)
    assert veiled == pytest.approx((128, 128, 255), abs=2)


@pytest.mark.parametrize("pack", [tuple, lambda numbers: array("f", numbers).tobytes()])
def test_an_array_is_given_flat_as_numbers_or_bytes(pack):
    fragment = (
        "uniform vec3 inks[2];void main() {gl_FragColor = vec4(st.x < 0. ? inks[0] : inks[1], 1.);}"
    )
    scene = flat(fragment, inks=pack((1, 0, 0, 0, 1, 0)), for_another_program=3)
    assert colours([scene], (20, 50), (80, 50)) == [RED, GREEN]


def textured(*, repeats):
    rows = Texture(1, 2, bytes((*RED, 255, *GREEN, 255)), repeats)
    fragment = """uniform sampler2D rows, tint;
    void main() {gl_FragColor = texture2D(rows, st) + texture2D(tint, st);}"""
    return flat(fragment, DrawCall(SQUARE, {"tint": Texture(1, 1, bytes((*BLUE, 255)))}), rows=rows)


def test_textures_begin_at_their_first_row_and_may_repeat():
    places = (50, 37), (50, 12), (50, 62)
    magenta = 255, 0, 255
    assert colours([textured(repeats=True)], *places) == [magenta, CYAN, CYAN]
    assert colours([textured(repeats=False)], *places) == [magenta, CYAN, magenta]


def test_each_change_is_shown_and_nothing_else_is_drawn_again():
    screen = Screen(view(opaque(call(), call((2, 0, 0)))))
    assert screen.show(view(opaque(call(), call((2, 0, 0), yaw=pi)))) == BLUE
    assert screen.show(view(opaque(call(), call((0, 0, 1), yaw=pi)))) == YELLOW
    assert screen.show(view(opaque())) == BLACK
    assert screen.show(view(glass(call(opacity=0)))) == BLACK
    assert screen.show(view(opaque(call(yaw=pi, color=(0, 1, 0))))) == GREEN
    assert screen.drawings == 6
    moved = view(opaque(call(yaw=pi, color=(0, 1, 0))), box=WHOLE.moved(40, 0))
    assert screen.show(moved) == BLACK
    assert (screen.colour(90, 50), screen.drawings) == (GREEN, 6)
    assert screen.show(view()._replace(background=(1, 0, 0, 1))) == RED


def test_a_mesh_is_uploaded_once_and_let_go_when_it_is_no_longer_drawn(monkeypatch):
    screen = Screen(view())
    from ticktape_kivy.drawing import passes

    uploads, upload = [], passes._uploaded

    def noted(mesh):
        uploads.append(weakref.ref(made := upload(mesh)))
        return made

    monkeypatch.setattr(passes, "_uploaded", noted)
    for count in (1, 3, 2):
        screen.show(view(opaque(*[call(yaw=count)] * count)))
    assert len(uploads) == 1
    screen.show(view(opaque(call(mesh=cube()))))
    gc.collect()
    assert [one() is None for one in uploads] == [True, False]
    screen.show(view())
    gc.collect()
    assert uploads[1]() is None


def test_the_picture_comes_back_after_a_lost_context():
    screen = Screen(textured(repeats=True))
    from kivy.graphics.context import get_context

    get_context().reload()
    assert [screen.colour(50, y) for y in (37, 12, 62)] == [(255, 0, 255), CYAN, CYAN]


def test_only_the_automatic_quality_depends_on_the_speed_of_the_machine(monkeypatch):
    def size_on_a_slow_machine(quality):
        screen = Screen(view(box=Box(0, 0, 800, 600), quality=quality))
        monkeypatch.setattr("time.perf_counter", iter(range(1000)).__next__)
        for frame in range(13):
            screen.show(view(opaque(call(yaw=frame)), box=Box(0, 0, 800, 600), quality=quality))
        monkeypatch.undo()
        return screen.drawing.fbo.size

    sizes = [size_on_a_slow_machine(quality) for quality in ("medium", "high", "auto")]
    assert sizes == [(800, 600), (1600, 1200), (490, 367)]


@pytest.mark.parametrize(
    ("vertex", "fragment", "words"),
    [
        ("void main() {oops;}", PAINT.fragment, "vertex shader of the program 'bad'.*oops"),
        (FLAT, "void main() {oops;}", "fragment shader of the program 'bad'.*oops"),
        (FLAT, "varying vec4 st; void main() {gl_FragColor = st;}", "'bad' do not link"),
        (FLAT, "uniform mat3 turn;", "uniform turn of the program 'bad' must be"),
        (FLAT, "uniform float many[3];", "uniform many of the program 'bad' must be"),
    ],
)
def test_a_bad_program_is_named_with_the_cause(vertex, fragment, words):
    with pytest.raises(ShaderError, match=words):
        render([view(Pass(Program("bad", vertex, fragment), ()))], SIZE)
    assert colours([view(opaque(call()))]) == [BLUE]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (call(shift=(0, 0)), r"shift of the program 'paint' is a vec3, and cannot be \(0, 0\)"),
        (call(shift=b"12345"), "shift .* is a vec3"),
        (call(shift=[0, 0, 0]), r"shift .* cannot be \[0, 0, 0\]"),
        (call(shift=()), "shift .* is a vec3"),
        (call(opacity="half"), "opacity .* is a float, and cannot be 'half'"),
        (call(opacity=Texture(1, 1, bytes(4))), "opacity .* is a float"),
        (DrawCall(CUBE, {"tunr": 1}), r"must give the uniforms \['color', .* gives \['tunr'\]"),
    ],
)
def test_a_wrong_uniform_is_named(wrong, words):
    with pytest.raises(ShaderError, match=words):
        render([view(opaque(wrong))], SIZE)


def test_an_array_takes_whole_vectors_and_a_sampler_a_texture():
    for declared, value in (("vec3 one[2]", (1, 0)), ("vec3 one[2]", b""), ("sampler2D one", 1)):
        with pytest.raises(ShaderError, match=r"uniform one of .* cannot be"):
            render([flat(f"uniform {declared}; void main() {{}}", one=value)], SIZE)


def test_a_mesh_that_lacks_an_attribute_is_named():
    with pytest.raises(ShaderError, match=r"'paint' needs the attribute corner.* has \['at'\]"):
        render([view(opaque(call(mesh=SQUARE)))], SIZE)


def test_a_mesh_may_be_empty_or_have_attributes_to_spare():
    assert colours([view(opaque(call(mesh=Mesh(CUBE.layout, b"", b"")), call()))]) == [BLUE]
    rows = np.column_stack((np.zeros(24), np.frombuffer(CUBE.vertices, "f").reshape(24, 6)))
    wider = Mesh((("spare", 1), *CUBE.layout), rows.astype("f").tobytes(), CUBE.triangles)
    assert colours([view(opaque(call(mesh=wider)))]) == [BLUE]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Mesh(SQUARE.layout, bytes(12), b""), "12 bytes are not rows of 2 float32"),
        (lambda: Mesh((("at", 5),), b"", b""), "1 to 4 numbers"),
        (lambda: Mesh(SQUARE.layout, bytes(8), bytes(4)), "uint16 in threes"),
        (lambda: Mesh(SQUARE.layout, bytes(8), bytes(6 * 22_000)), "up to 65,535"),
        (lambda: Mesh(SQUARE.layout, bytes(24), SQUARE.triangles), "vertex 3, in a mesh of 3"),
        (lambda: Texture(2, 2, bytes(4)), "4 bytes are not a texture of 2 x 2"),
        (lambda: Texture(3, 2, bytes(24), repeats=True), "not powers of two"),
    ],
)
def test_data_that_a_gpu_would_misread_is_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_a_viewport_is_clipped_like_any_other_node():
    require_opengl()
    from kivy.graphics import Fbo, Translate
    from kivy.uix.stencilview import StencilView

    from ticktape_kivy.drawing.renderer import SceneRenderer

    renderer, clipped = SceneRenderer(1), StencilView(size=(50, 100))
    renderer.show(Group((view(opaque(call())),)))
    clipped.canvas.add(Translate(0, 100))
    clipped.canvas.add(renderer.instructions)
    target = Fbo(size=SIZE, with_stencilbuffer=True)
    target.add(clipped.canvas)
    target.draw()
    assert [tuple(target.get_pixel_color(x, 50)[:3]) for x in (40, 60)] == [BLUE, BLACK]
