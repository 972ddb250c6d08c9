"""What the builder writes."""

import errno
import gzip
import json
import sys
from importlib.metadata import MetadataPathFinder
from pathlib import Path

import pytest

from tests.support.browser import built_site
from ticktape.engine import DataError
from ticktape_web.site import folder as site_folder
from ticktape_web.site.folder import write_site
from ticktape_web.site.packages import package_files

MARK = '<meta name="generator" content="Ticktape" />'


def small_site(build):
    app = f"app-{build:012x}"
    texts = {"index.html": MARK + app, "service-worker.js": app, f"{app}/boot.js": "start()"}
    return {path: text.encode() for path, text in texts.items()}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_build_keeps_the_one_before_and_the_owners_files(tmp_path):
    (tmp_path / "CNAME").write_text("games.example.org")
    for build in (1, 2, 3, 3):
        write_site(small_site(build), tmp_path)
    assert contents(tmp_path) == small_site(2) | small_site(3) | {"CNAME": b"games.example.org"}


def test_another_site_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("My page")
    with pytest.raises(DataError, match=r"index\.html is not Ticktape's"):
        write_site(small_site(1), tmp_path)
    assert contents(tmp_path) == {"index.html": b"My page"}


@pytest.mark.parametrize("earlier", [{}, small_site(1)], ids=["first", "update"])
@pytest.mark.parametrize("fails_at", ["boot.js", "index.html"])
def test_a_full_disk_leaves_no_half_built_site(tmp_path, monkeypatch, earlier, fails_at):
    out, write = tmp_path / "site", site_folder.write_atomically
    if earlier:
        write_site(earlier, out)

    def write_unless_full(path, data):
        if path.name == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(site_folder, "write_atomically", write_unless_full)
    with pytest.raises(DataError, match="No space left"):
        write_site(small_site(2), out)
    assert contents(out) == earlier


def test_the_site_is_small_and_names_no_folder_of_this_machine():
    site = built_site()
    assert sum(map(len, site.values())) < 12_000_000
    packages = gzip.decompress(next(site[path] for path in site if path.endswith("packages.bin")))
    names = [name for name, _ in json.loads(packages.partition(b"\n")[0])["files"]]
    assert "site-packages/ticktape_ui/boards/lemmings/shaders/sky.frag" in names
    assert not [name for name in names if "kivy" in name or name.endswith(".pyc")]
    for folder in (sys.prefix, Path(__file__).parents[2]):
        assert f"{folder}/".encode() not in packages


@pytest.fixture
def distribute(tmp_path, monkeypatch):
    """Installs a package. An editable one lists none of its files."""
    monkeypatch.syspath_prepend(tmp_path)

    def distribute(name, files, needs=(), game=None, editable=False):
        lines = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0"]
        info = {"METADATA": "\n".join([*lines, *(f"Requires-Dist: {need}" for need in needs)])}
        info["entry_points.txt"] = f"[ticktape.games]\n{name} = {game}" if game else ""
        info["RECORD"] = "\n".join(f"{path},," for path in ([] if editable else files))
        info = {f"{name}-1.0.dist-info/{file}": text for file, text in info.items()}
        for path, text in (files | info).items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_text(text)
        MetadataPathFinder().invalidate_caches()

    return distribute


def test_a_plug_in_is_built_in_with_what_it_needs_in_a_browser(distribute):
    needs = "ticktape", "numpy", "kivy", "dice", "pywin32; sys_platform == 'win32'"
    distribute("ludo", {"ludo/__init__.py": "", "ludo/board.json": "{}"}, needs, "ludo:GAME")
    distribute("dice", {"dice.py": ""})
    said = []
    files = package_files(said.append)
    assert files.keys() >= {"ludo/__init__.py", "ludo/board.json", "dice.py"}
    assert b"ludo = ludo:GAME" in files["ludo-1.0.dist-info/entry_points.txt"]
    assert "Built in the plug-in ludo." in said


def test_an_editable_plug_in_brings_the_modules_that_it_imports(distribute):
    source = {"ludo.py": "import json, ludo_words", "ludo_words.py": "", "secrets_of_mine.py": ""}
    distribute("ludo", source, game="ludo:GAME", editable=True)
    assert package_files(print).keys() & source.keys() == {"ludo.py", "ludo_words.py"}


@pytest.mark.parametrize(
    ("need", "cause"), [("fast", "fast is not pure Python"), ("absent", "absent")]
)
def test_a_plug_in_that_cannot_run_there_is_left_out_with_the_cause(distribute, need, cause):
    distribute("ludo", {"ludo.py": ""}, [need], "ludo:GAME")
    distribute("fast", {"fast.cpython-311-x86_64-linux-gnu.so": ""})
    said = []
    assert not [path for path in package_files(said.append) if path.startswith(("ludo", "fast"))]
    assert [line for line in said if line.startswith("Left out the plug-in ludo") and cause in line]
