import re
import subprocess
from importlib import resources

import pytest

from tests.support.programs import require
from ticktape_ui.boards.lemmings import programs

UNIFORM_VECTORS_ON_ANY_DEVICE = 128


def validate(folder, vertex, fragment):
    files = [folder / "program.vert", folder / "program.frag"]
    for file, source in zip(files, (vertex, fragment), strict=True):
        file.write_text(f"#version 100\n{source}", encoding="utf-8")
    command = [require("glslangValidator"), "-l", *files]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_shader_file_belongs_to_a_program():
    folder = resources.files(programs.__package__) / "shaders"
    staged = {f"{name}.{stage}" for name in programs.PROGRAMS for stage in ("vert", "frag")}
    staged.remove("ghost.vert")  # It has that of "solid".
    assert {file.name for file in folder.iterdir()} == staged | {"common.glsl", "vertex.glsl"}


@pytest.mark.parametrize("name", programs.PROGRAMS)
def test_a_program_is_valid_glsl_es_and_fits_any_device(name, tmp_path):
    vertex, fragment = programs.program(name).sources
    result = validate(tmp_path, vertex, fragment)
    assert result.returncode == 0, result.stdout
    uniforms = re.findall(r"^uniform (\w+) \w+(?:\[(\d+)\])?;", vertex, re.MULTILINE)
    vectors = sum(int(count or 1) * (4 if kind == "mat4" else 1) for kind, count in uniforms)
    assert 0 < vectors <= UNIFORM_VECTORS_ON_ANY_DEVICE


def test_the_validator_refuses_what_only_a_desktop_accepts(tmp_path):
    vertex, fragment = programs.program("solid").sources
    assert validate(
        tmp_path, vertex, fragment.replace("v_colour, 1.0", "v_colour * 2, 1.0")
    ).returncode
