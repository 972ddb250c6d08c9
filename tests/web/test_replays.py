"""The browser's Python has 32 bits, and gets what a 64-bit one gets."""

import io
import json
import zipfile
from pathlib import Path

from tests.packaging import word_size
from tests.support.browser import chromium
from tests.support.compiled_site import run_python

ROOT = Path(__file__).parents[2]
SCRIPTS = "tests/packaging/word_size.py", "tests/games/lemmings/worlds.py"
EVERY = "**/*.jsonl*"
RUN = f"""
import importlib, pyodide.http
await (await pyodide.http.pyfetch("work.zip")).unpack_archive()
importlib.import_module("tests.packaging.word_size").findings("{EVERY}")
"""


def test_every_replay_verifies_and_the_lemmings_bot_plays_alike(site):
    with zipfile.ZipFile(work := io.BytesIO(), "w") as archive:
        for name in (*SCRIPTS, *(f"replays/{name}" for name in word_size.replays(EVERY))):
            archive.write(ROOT / name, name)
    with chromium(optimising=True) as browser:
        found = json.loads(run_python(browser, {**site, "work.zip": work.getvalue()}, RUN))

    assert found["bits"] == 32
    assert found["failures"] == dict.fromkeys(word_size.replays(EVERY))
    assert "lemmings/thousands-on-an-extreme-tile.jsonl.gz" in found["failures"]
    assert found["lemmings"] == word_size.lemmings_results()
