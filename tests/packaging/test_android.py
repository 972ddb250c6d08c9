"""What can be checked of the Android app without Android."""

import compileall
import configparser
import re
import subprocess
import sys
from fnmatch import fnmatch
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.packaging.touring import PROJECT, ROOT, games_played_in, take_the_tour
from ticktape.version import VERSION

ANDROID = ROOT / "frontends/packaging/android"
ONLY_ON_ANDROID = {"python3", "openssl", "android", "pyjnius"}
RECIPES = ONLY_ON_ANDROID | {"kivy", "numpy"}
RECIPES_AT = "5865575d81d53617784428ee29f57be2716311ea"
RECIPE_VERSIONS = {"python3": "3.14.2", "kivy": "2.3.1", "numpy": "2.3.0"}
FOR_THE_COMMAND_LINE = {"rich", "typer"}
NOT_ON_ANDROID = "ticktape_desktop"

ACTIVITY = """
from types import SimpleNamespace

def folder(name):
    return lambda *_: SimpleNamespace(getAbsolutePath=lambda: {root!r} + "/" + name)

mActivity = SimpleNamespace(getExternalFilesDir=folder("files"), getCacheDir=folder("cache"))
"""


def stage(folder):
    return subprocess.run(
        [sys.executable, ANDROID / "stage.py", folder], capture_output=True, text=True
    )


def spec_in(folder):
    parser = configparser.ConfigParser()
    parser.read(folder / "buildozer.spec")
    return parser["app"]


def listed():
    return {canonicalize_name(name.strip()) for name in spec_in(ANDROID)["requirements"].split(",")}


def needed_on_android(requirements):
    android = {"sys_platform": "android", "python_version": "3.14", "extra": ""}
    wanted = (
        r for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate(android)
    )
    return {canonicalize_name(requirement.name) for requirement in wanted}


def lay_out_packages(site):
    """The listed packages alone, without their metadata, and without what the APK leaves out."""
    lines = (ANDROID / "blacklist.txt").read_text().splitlines()
    left_out = [line for line in lines if line and not line.startswith("#")]
    left_out += ["../*", "*.dist-info/*"]
    for name in listed() - ONLY_ON_ANDROID:
        for file in metadata.files(name):
            if not any(fnmatch(str(file), pattern) for pattern in left_out):
                (site / file).parent.mkdir(parents=True, exist_ok=True)
                (site / file).symlink_to(file.locate())


def test_the_spec_lists_what_the_app_needs_and_what_that_needs():
    assert needed_on_android(PROJECT["dependencies"]) - listed() == FOR_THE_COMMAND_LINE
    for name in listed() - RECIPES:
        assert needed_on_android(metadata.requires(name) or []) <= listed(), name


def test_the_recipes_versions_are_ones_that_the_project_allows():
    allowed = {r.name: r.specifier for r in map(Requirement, PROJECT["dependencies"])}
    allowed["python3"] = SpecifierSet(PROJECT["requires-python"])
    assert spec_in(ANDROID)["p4a.commit"] == RECIPES_AT, "look up the versions of its recipes"
    for name, version in RECIPE_VERSIONS.items():
        assert version in allowed[name], name


def test_every_package_that_the_window_imports_is_staged(tmp_path):
    stage(tmp_path)
    app = tmp_path / "app"
    sources = "".join(file.read_text(encoding="utf-8") for file in app.rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (ticktape\w*)", sources, re.MULTILINE))
    assert imported - {NOT_ON_ANDROID} == {
        folder.name for folder in app.iterdir() if folder.is_dir()
    }


def test_the_score_client_can_reach_a_server_and_trust_it():
    assert spec_in(ANDROID)["android.permissions"] == "android.permission.INTERNET"
    assert {"openssl", "certifi"} <= listed()


def test_the_spec_names_files_that_are_staged(tmp_path):
    stage(tmp_path)
    spec = spec_in(tmp_path)
    for key in ("icon.filename", "presplash.filename", "android.blacklist_src"):
        assert (tmp_path / spec[key]).is_file()
    source = (tmp_path / spec["version.filename"]).read_text()
    assert re.search(spec["version.regex"], source)[1] == VERSION


def test_staging_again_drops_old_code_and_keeps_buildozers_work(tmp_path):
    stage(tmp_path)
    old, kept = tmp_path / "app/ticktape/old.py", tmp_path / ".buildozer"
    old.touch()
    kept.touch()
    assert stage(tmp_path).returncode == 0
    assert (old.exists(), kept.exists()) == (False, True)


def test_staging_leaves_someone_elses_folder_alone(tmp_path):
    theirs = tmp_path / "app/main.py"
    theirs.parent.mkdir()
    theirs.write_text("mine")
    assert "is in the way" in stage(tmp_path).stderr
    assert theirs.read_text() == "mine"


@pytest.mark.install
@pytest.mark.skipif(sys.platform != "linux", reason="it draws offscreen")
def test_the_staged_app_plays_every_game_with_only_the_listed_packages(tmp_path):
    stage(tmp_path)
    app, site = tmp_path / "app", tmp_path / "site"
    compileall.compile_dir(app, quiet=1, legacy=True, optimize=2)  # An APK holds no source.
    for source in list(app.rglob("*.py")):
        source.unlink()
    lay_out_packages(site)
    (site / NOT_ON_ANDROID).symlink_to(ROOT / "frontends" / NOT_ON_ANDROID)  # This is Linux.
    (site / "android.py").write_text(ACTIVITY.format(root=str(tmp_path)))
    (tmp_path / "cache").mkdir()
    shipped = set(app.rglob("*"))

    take_the_tour([sys.executable, "-S", "-OO"], "main.pyc", app, PYTHONPATH=f".:{site}")

    games = set(PROJECT["entry-points"]["ticktape.games"])
    assert games_played_in(tmp_path / "files/ticktape") == games
    assert set(app.rglob("*")) == shipped
