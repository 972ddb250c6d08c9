"""No sentence for the user, and no decision about a page, is written in two front ends."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import ticktape_ui

ROOT = Path(ticktape_ui.__file__).parents[1]
FRONT_ENDS = ("ticktape_kivy", "ticktape_terminal", "ticktape_web/browser")
WORDS = re.compile(r"^\W*[A-Z][a-z]+\b|[a-z]{2} [a-z]{2}")
OF_A_PAGE = re.compile(r"\b(page|part|row|rows|toast|shown)\.")
UNSEEN = ("raise TypeError", "__all__")
NAMES = {"Ticktape"}


def said_in(tree):
    unsaid = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    unsaid |= {
        part for node in ast.walk(tree) if is_for_programmers(node) for part in ast.walk(node)
    }
    for node in set(ast.walk(tree)) - unsaid:
        if isinstance(node, ast.Constant) and WORDS.search(str(node.value)):
            yield from {node.value} - NAMES if isinstance(node.value, str) else ()


def is_for_programmers(node):
    return isinstance(node, ast.Raise | ast.Assign) and ast.unparse(node).startswith(UNSEEN)


def decided_in(tree):
    """To ask a page one question is layout. To combine its answers is to decide."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BoolOp | ast.IfExp | ast.JoinedStr):
            text = re.sub(r"\bself\._?", "", ast.unparse(node))
            if len(OF_A_PAGE.findall(text)) >= (1 if isinstance(node, ast.JoinedStr) else 2):
                yield text


def written_twice(front_ends):
    places = defaultdict(set)
    for name, sources in front_ends.items():
        for tree in map(ast.parse, sources):
            for text in (*said_in(tree), *decided_in(tree)):
                places[text].add(name)
    return {text: names for text, names in places.items() if len(names) > 1}


def test_the_front_ends_share_no_words_and_no_decisions():
    front_ends = {
        name: [file.read_text(encoding="utf-8") for file in (ROOT / name).rglob("*.py")]
        for name in FRONT_ENDS
    }
    assert all(front_ends.values())
    assert written_twice(front_ends) == {}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('Button("Undo", undo)', 'Command("Undo", run)'),
        ('say("On" if value else "Off")', 'options_of({False: "Off"})'),
        ('warn(f"it has failed: {error}")', 'tell(f"it has failed: {cause}")'),
        ('say(f"{part.value}%")', 'figure = f"{self._part.value}%"'),
        (
            "show(page.needs_typing and page.running)",
            "self.page.needs_typing and self.page.running",
        ),
    ],
)
def test_what_is_written_twice_would_be_found(one, other):
    assert written_twice({"one": [one], "other": [other]})
    assert not written_twice({"one": [one, other]})
