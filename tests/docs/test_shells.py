"""The manual's commands can be pasted into sh, cmd and PowerShell 5 alike."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"(?:^|^\$ |`)((?:ticktape|pip|pytest|python|curl|\.venv\S+) [^`\n]*)", re.M)
HAZARDS = {
    "'": "cmd passes single quotes on",
    " #": "cmd has no comments",
    "&": "PowerShell 5 has no &&, and cmd ends a command at &",
    " @": "PowerShell takes a leading @ for a variable",
    r"^\.venv/": "cmd does not take / in a program's path",
}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_command_needs_sh(path):
    text = path.read_text(encoding="utf-8")
    fenced = "\n".join(re.findall(r"^```.*?^```$", text, re.M | re.S))
    inline = "\n".join(re.findall(r"`[^`\n]+`", text))
    for command in COMMAND.findall(f"{fenced}\n{inline}"):
        unquoted = re.sub(r'"(?:\\.|[^"])*"', "WORD", command)
        for pattern, reason in HAZARDS.items():
            assert not re.search(pattern, unquoted), f"{command}: {reason}"
        assert '\\"' not in command or " --%`" in text, f"{command}: PowerShell needs --%"


def test_no_message_puts_an_extra_in_single_quotes():
    sources = [file for folder in ("core", "frontends") for file in (ROOT / folder).rglob("*.py")]
    assert [file for file in sources if "'.[" in file.read_text(encoding="utf-8")] == []
