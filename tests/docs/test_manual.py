"""The README and the pages that tell of the app hold to the code."""

import importlib.util
import re
import shlex
from pathlib import Path

import pytest

from tests.support import cli
from ticktape_cli import app, playing

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(path):
    titles = re.findall(r"^#+ (.+)$", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    text = re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text)
    assert path.name == "README.md" or f"docs/{path.name}" in PAGES[0].read_text(encoding="utf-8")
    for name, anchor in links:
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readmes_log_gives_what_it_says(page):
    readme = page("../README.md")
    ((_, text),) = readme.blocks("console")
    Path("turn.jsonl").write_text("".join(re.findall(r"^\{.*\n", text, re.MULTILINE)))

    def run(words):
        return Path(words[1]).read_text() if words[0] == "cat" else cli.ticktape(*words[1:]).out

    readme.replay_console(text, run)


def test_every_game_command_in_the_manual_is_accepted(page, monkeypatch):
    """The front end is left out, and so is a command that needs a file of the reader's own."""
    opened = []

    class Opener:
        def __getattr__(self, name):
            return lambda *request: opened.append(name)

    for module in (app, playing):
        monkeypatch.setattr(module, "choose_frontend", lambda name: Opener())
    cli.ticktape("simulate", "pacman", "--seed", 7, "--out", "game.jsonl")
    pattern = r"^ticktape (?:play (?!snake)|watch game\.jsonl)[^@\n]*$"
    for path in PAGES:
        for command in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE):
            done = cli.ticktape(*shlex.split(command, comments=True)[1:])
            assert (done.status, done.err) == (0, ""), command
    assert set(opened) == {"play", "watch"}


def classes_in_the_source():
    """The text of each class, by name."""
    found = {}
    for root in ("core", "frontends/ticktape_kivy", "frontends/ticktape_ui"):
        for path in (ROOT / root).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            for body, name in re.findall(r"^(class (\w+).*\n(?:(?:[ )].*)?\n)*)", source, re.M):
                found[name] = found.get(name, "") + body
    return found


def test_the_diagrams_name_real_classes_members_and_calls(page):
    classes = classes_in_the_source()
    diagrams = {text.split()[0]: text for _, text in page("architecture.md").blocks("mermaid")}
    assert diagrams.keys() == {"flowchart", "classDiagram", "sequenceDiagram", "stateDiagram-v2"}
    boxes = diagrams["classDiagram"]
    assert set(re.findall(r"\b[A-Z]\w+", boxes)) <= classes.keys()
    for base, derived in re.findall(r"(\w+) <\|-- (\w+)", boxes):
        assert f"class {derived}({base})" in classes[derived]
    members = [
        (name, member)
        for name, body in re.findall(r"class (\w+) \{(.*?)\}", boxes, re.DOTALL)
        for member in re.findall(r"\w+", body)
    ]
    for name, member in members + re.findall(r"->>(\w+): (\w+)", diagrams["sequenceDiagram"]):
        assert re.search(rf"^    (def {member}\(|{member}:)", classes[name], re.M), (name, member)


def test_the_packages_table_names_real_packages(page):
    table = page("architecture.md").text.split("## Packages")[1].split("## Classes")[0]
    names = re.findall(r"`(ticktape[\w.]*)`", table)
    assert len(names) > 10
    assert all(importlib.util.find_spec(name) for name in names)
