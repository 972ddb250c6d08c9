"""A 32-bit machine, such as an older tablet, gets what a 64-bit one gets."""

import json
import os
import platform
import subprocess
from importlib import metadata
from pathlib import Path

import pytest

from tests.packaging import word_size
from tests.support.programs import lacking

ROOT = Path(__file__).parents[2]
PURE_PACKAGES = "attrs", "cattrs", "platformdirs", "typing_extensions"


def i386(folder):
    libraries = [*folder.glob("**/lib/i386-linux-gnu"), *folder.glob("usr/lib/i386-linux-gnu/*/")]
    loader = next(folder.glob("**/i386-linux-gnu/ld-linux.so.2"))
    path = os.pathsep.join(map(str, libraries))
    return [loader, "--library-path", path, folder / "usr/bin/python3", "-Bsm"]


def copy_pure_packages(site):
    for name in PURE_PACKAGES:
        for file in metadata.files(name):
            if file.suffix == ".py":
                (site / file).parent.mkdir(parents=True, exist_ok=True)
                (site / file).write_bytes(file.read_binary())


def test_replays_verify_and_the_lemmings_bot_plays_alike(tmp_path):
    folder, pattern = ROOT / "build/i386", "lemmings/thousands-*"
    if platform.machine() != "x86_64":
        pytest.skip("it needs Linux on x86-64")
    if not (folder / "installed-by").exists():
        lacking("this test needs a 32-bit Python: run .ci/python-32-bit")
    copy_pure_packages(tmp_path)
    path = os.pathsep.join(map(str, (ROOT, ROOT / "core", tmp_path)))
    done = subprocess.run(
        [*i386(folder), "tests.packaging.word_size", pattern],
        env=os.environ | {"PYTHONPATH": path, "PYTHONHOME": str(folder / "usr")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]

    found = json.loads(done.stdout)
    assert found["bits"] == 32
    assert found["failures"] == dict.fromkeys(word_size.replays(pattern))
    assert "lemmings/thousands-on-an-extreme-tile.jsonl.gz" in found["failures"]
    assert found["lemmings"] == word_size.lemmings_results()
