import subprocess
import sys
from importlib.util import find_spec
from zipfile import ZipFile

import pytest

from tests.packaging.touring import PROJECT, ROOT
from tests.support.programs import lacking


@pytest.mark.install
def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(tmp_path):
    if find_spec("pip") is None:
        lacking("this test needs pip")
    build = sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT
    subprocess.run(build, check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}

    assert packed == {
        file.relative_to(package.parent).as_posix()
        for package in (ROOT / "core/ticktape", *ROOT.glob("frontends/ticktape_*"))
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    assert packed >= {
        "ticktape/py.typed",
        "ticktape/games/lemmings/pool_1/meadow.json",
        "ticktape_ui/boards/lemmings/shaders/terrain.frag",
        "ticktape_ui/icon.png",
        *(
            f"{place.partition(':')[0].replace('.', '/')}/demo.jsonl.gz"
            for place in PROJECT["entry-points"]["ticktape.presenters"].values()
        ),
    }
