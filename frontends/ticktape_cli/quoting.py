"""Commands for people to paste, written so that sh, cmd and PowerShell all read them alike."""

import re
import shlex
import sys

_PLAIN = re.compile(r"[\w./][\w./:+-]*|--[a-z]+|-", re.ASCII)
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`!\n]|\\\\|\\$')
_SPECIAL_TO_POWERSHELL = re.compile("[$`“”„]")
_POWERSHELL_SINGLE_QUOTE = re.compile("['‘’‚‛]")


def command_line(command: str, file: str, *options: str) -> str:
    if file.startswith("-") and file != "-":
        file = f"./{file}"
    return " ".join(["ticktape", command, *map(_quoted, (file, *options))])


def _quoted(word: str) -> str:
    """Double quotes are the only kind that all three know. They do not keep every character."""
    if _PLAIN.fullmatch(word):
        return word
    if sys.platform != "win32":
        return shlex.quote(word) if _SPECIAL_IN_DOUBLE_QUOTES.search(word) else f'"{word}"'
    if _SPECIAL_TO_POWERSHELL.search(word):
        return "'" + _POWERSHELL_SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
