"""Snake is a game from outside: it is built, installed and run as its two pages say."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest

import ticktape
from tests.support.programs import lacking

ROOT = Path(__file__).parents[2]
SNAKE = ROOT / "docs" / "snake"
SOURCE = (SNAKE / "ticktape_snake.py").read_text()


def test_the_page_shows_the_code_as_it_is(page):
    tutorial = page("write-a-game.md")
    files = [SNAKE / "pyproject.toml", SNAKE / "snake_presenter.py", SNAKE / "tests/test_snake.py"]
    shown = [text for _, text in tutorial.blocks("python", "toml")]
    assert all(text in "".join([SOURCE, *map(Path.read_text, files)]) for text in shown)
    assert all(line in "".join(shown) for line in SOURCE.splitlines()[1:])


def test_snake_imports_only_public_names():
    imports = (node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.ImportFrom))
    (ours,) = (node for node in imports if node.module.startswith("ticktape"))
    assert ours.module == "ticktape"
    assert {alias.name for alias in ours.names} <= set(ticktape.__all__)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A new one, with wheels of Ticktape and Snake. It borrows this one's third-party packages."""
    if not find_spec("pip"):
        lacking("this test needs pip")
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-compile", ROOT, SNAKE], check=True)
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return paths


@pytest.fixture
def run(environment, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)

    def run(words):
        if words[0] == "cp":
            shutil.copy(*words[1:])
            return ""
        # The installed Snake has no bugs, and `--against` puts it before PYTHONPATH.
        python = shutil.which("python", path=environment["scripts"])
        words = [python if word == "released/bin/python" else word for word in words]
        program, *args = ["python", "-m", *words] if words[0] == "pytest" else words
        command = [shutil.which(program, path=environment["scripts"]), *args]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        return done.stdout

    return run


@pytest.mark.install
def test_snake_runs_and_passes_its_tests_once_installed(page, run, environment):
    where = "import ticktape, ticktape_snake as snake; print(ticktape.__file__, snake.__file__)"
    assert run(["python", "-c", where]).count(environment["purelib"]) == 2
    tutorial = page("write-a-game.md")
    for _, text in tutorial.blocks("console"):
        tutorial.replay_console(text, run)
    shutil.copytree(SNAKE / "tests", "tests")
    outcome = run(["pytest", "-q", "tests"]).splitlines()[-1]
    assert outcome.partition(" ")[2].startswith("passed in"), outcome


@pytest.mark.install
def test_the_worked_example_of_a_bug_report(page, run, tmp_path, monkeypatch):
    example, source = page("bug-reports.md"), Path("ticktape_snake.py")
    shutil.copytree(
        SNAKE, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("bites-*", "__pycache__")
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # As an editable install would have it.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    for language, text in example.blocks("diff", "console"):
        if language == "diff":
            old, new = (line[1:] for line in text.splitlines())
            assert old in source.read_text()
            source.write_text(source.read_text().replace(old, new))
        else:
            example.replay_console(text, run)
    kept = Path("tests/replays/bites-itself.jsonl")
    assert kept.read_text() == (SNAKE / kept).read_text()
