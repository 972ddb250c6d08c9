"""The browser's Python has 32 bits, and gets what a 64-bit one gets."""

import json
import shutil
from pathlib import Path

from tests.packaging import word_size
from tests.support.browser import built_site, new_profile, serving
from ticktape_web.site.folder import write_site

ROOT = Path(__file__).parents[2]
SCRIPTS = "tests/packaging/word_size.py", "tests/games/lemmings/worlds.py"
RUN = """async app => {
  const python = await (await import(`./${app}/python.js`)).loadPython();
  python.unpackArchive(await (await fetch("work.zip")).arrayBuffer(), "zip");
  return python.pyimport("tests.packaging.word_size").findings("**/*.jsonl*");
}"""


def test_every_replay_verifies_and_the_lemmings_bot_plays_alike(browser, tmp_path):
    site, work = tmp_path / "site", tmp_path / "work"
    write_site(built_site(), site)
    shutil.copytree(ROOT / "replays", work / "replays")
    for script in SCRIPTS:
        (work / script).parent.mkdir(parents=True)
        shutil.copy(ROOT / script, work / script)
    shutil.make_archive(site / "work", "zip", work)
    (site / "blank.html").write_text("<title>No app</title>")
    with serving(site) as host:
        page = new_profile(browser).new_page()
        page.goto(f"{host.url}blank.html")
        found = json.loads(page.evaluate(RUN, next(site.glob("app-*")).name))

    assert found["bits"] == 32
    assert found["failures"] == dict.fromkeys(word_size.replays("**/*.jsonl*"))
    assert "lemmings/thousands-on-an-extreme-tile.jsonl.gz" in found["failures"]
    assert found["lemmings"] == word_size.lemmings_results()
