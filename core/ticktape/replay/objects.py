"""Finds the JSON objects of a log in its lines, as a file, a mail or a chat has them."""

import re
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache

from ticktape.engine import DataError
from ticktape.engine.schema import quoted
from ticktape.replay.format import MAX_LINE_BYTES, ReplayError
from ticktape.replay.lines import Lines
from ticktape.replay.link_text import has_link
from ticktape.replay.strict_json import UnfinishedJsonError, parse_json

FENCES = ("```", "~~~")
WRAPPED_HINT = " (if a mail program wrapped the lines, send the log as an attachment)"

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_FLAT = rf'\{{(?:[^{{}}"]++|{_STRING})*+\}}'
_WHOLE_OBJECT = re.compile(rf'\{{(?:[^{{}}"]++|{_STRING}|{_FLAT})*+\}}')
_TOKEN = re.compile(rf'{_STRING}|[{{}}"]')
_STRING_OR_ODD_SPACE = re.compile(rf'({_STRING}|".*)|[^\S ]|[\u200b\ufeff]')
_MARGIN = re.compile(r"[\s>\u200b\ufeff]*+")
_BETWEEN_ITEMS = re.compile(r"[\s,]*+")
_FENCE_ON_THE_LINE = re.compile(r"(?:```|~~~)\w{0,10}\s?(?=[\[{])")
_BEGINNING = re.compile(r'\[$|(?:\[\s*+)?\{(?:$|.*[":])')
_MEANT_AS_JSON = re.compile(
    r"""\{|[\[\]}][\W\d]*+$|\W*+(?:event|note|check|end|expect)["”']\s*+:"""
)
_MOST_PROSE_ABOVE = 1 << 20
_PIECES_BEFORE_A_LOOK = 16
_SHORT_LINE = 80


class LinkInsteadError(ReplayError):
    """There is no log in `prose`, but a link to one."""

    prose = ""


class Objects:
    """Iterating gives the text of each object, with the number of the line that it begins on.

    They may be spread over lines, in one array, quoted with `>`, in a code fence, or have prose
    above and below them. An object's text is not yet known to be JSON. Raises ReplayError.
    """

    def __init__(self, lines: Lines, source: str, warn: Callable[[int, str], None]) -> None:
        self._lines, self._source, self._warn = lines, source, warn
        self._texts = self._without_margins()
        self._number = 0
        self._found_one = False

    def __iter__(self) -> Iterator[tuple[int, str]]:
        text = self._skip_prose_above()
        rest = yield from self._array(text[1:]) if text[0] == "[" else self._one_by_one(text)
        self._skip_prose_below(rest)

    def _without_margins(self) -> Iterator[str]:
        for number, line in self._lines:
            self._number = number
            # A power cut can leave a file padded with zeros.
            text = line.rstrip("\0").rstrip()
            if not text.startswith("{"):
                text = text[_end_of(_MARGIN, text) :]
            if text:
                yield text

    def _skip_prose_above(self) -> str:
        prose: tuple[int, str] | None = None
        length, skipped = 0, []
        for text in self._texts:
            begins = _BEGINNING.match(text)
            if not begins and (fence := _FENCE_ON_THE_LINE.search(text)):
                begins = _BEGINNING.match(text, fence.end())
            if not (text.startswith(FENCES) or (begins and begins.start() == 0)):
                prose = prose or (self._number, text)
            if begins:
                if prose:
                    self._warn(prose[0], "the text above the header is skipped")
                return text[begins.start() :]
            if (length := length + len(text) + 1) > _MOST_PROSE_ABOVE:
                break
            skipped.append(text)
        if prose is None:
            raise ReplayError(self._source, 1, "the file is empty")
        cause = f"not a Ticktape replay: it begins with {quoted(prose[1])}, and has no JSON header"
        if has_link(above := "\n".join(skipped)):
            link = LinkInsteadError(self._source, prose[0], cause)
            link.prose = above
            raise link
        raise ReplayError(self._source, prose[0], cause)

    def _one_by_one(self, text: str) -> Generator[tuple[int, str], None, str]:
        """Returns the text that follows the last object."""
        while text.startswith("{"):
            number, rest = self._number, ""
            if not (_is_short_and_whole if len(text) <= _SHORT_LINE else _is_whole)(text):
                found, end, line = self._object(text, 0)
                rest = line[end:].lstrip()
                if found is None:
                    return rest
                if rest and not rest.startswith(FENCES):
                    hint = WRAPPED_HINT if rest[0] == "{" or "\n" in found else ""
                    cause = f"not JSON: {quoted(rest)} follows the object on its line{hint}"
                    raise ReplayError(self._source, self._number, cause)
                text = found
            self._found_one = True
            yield number, text
            text = rest or next(self._texts, "")
        return text

    def _array(self, text: str) -> Generator[tuple[int, str], None, str]:
        """Returns the text that follows the array."""
        at = 0
        while True:
            at = _end_of(_BETWEEN_ITEMS, text, at)
            if at == len(text) and (following := next(self._texts, "")):
                text, at = following, 0
                continue
            if text.startswith("]", at):
                return text[at + 1 :].lstrip()
            if at == len(text) or text.startswith(FENCES, at):
                self._warn(self._number, "the array is cut off; all before the cut is played")
                return text[at:]
            if text[at] != "{":
                raise self._not_an_object(self._number, text[at:])
            number = self._number
            found, at, text = self._object(text, at)
            if found is None:
                return text[at:]
            self._found_one = True
            yield number, found

    def _object(self, line: str, start: int) -> tuple[str | None, int, str]:
        """The object that begins at `start`, where it ends, and the line that it ends on.

        It is None for a last one that is cut off.
        """
        first, text, size, depth = self._number, [], 0, 0
        while True:
            end, depth, in_string = _scan(line, start, depth)
            text.append(_plain_spaces(line[start:end]))
            if depth == 0:
                return "".join(text), end, line
            last, line, start = self._number, next(self._texts, ""), 0
            if not line.strip("`~") or (line.startswith(FENCES) and not in_string):
                self._accept_as_cut_off("".join(text), first, in_string, last)
                return None, 0, line
            text.append("\n" * (self._number - last))
            size += len(text[-2].encode(errors="replace")) + len(text[-1])
            too_long = size + len(line) > MAX_LINE_BYTES
            # Looked at early too, or all that follows a missing brace is taken for nesting.
            if in_string or too_long or len(text) == _PIECES_BEFORE_A_LOOK:
                error = _fault_in("".join(text).rstrip(), first)
                if in_string or not isinstance(error, UnfinishedJsonError):
                    raise ReplayError(self._source, first, f"{error}{WRAPPED_HINT}")
            if too_long:
                cause = "the object is longer than the limit of 1 MiB"
                raise ReplayError(self._source, first, cause)

    def _accept_as_cut_off(self, text: str, first: int, in_string: bool, last: int) -> None:
        """Raises ReplayError for an object that was written to its end, but with a mistake."""
        error = _fault_in(text, first)
        if last != self._lines.unfinished_line:
            # A crash leaves no newline, though pasting the log somewhere may add one.
            is_mistake = text.endswith(("}", ")")) or _fault_in(text + "}", first) is None
        elif in_string and text.startswith('{"note"'):
            is_mistake = text.endswith(("”}", "“}"))
        else:
            is_mistake = text.endswith("}") and (in_string or "\n" in text)
        if is_mistake or not (self._found_one and isinstance(error, UnfinishedJsonError)):
            raise ReplayError(self._source, first, f"{error}{WRAPPED_HINT if first < last else ''}")
        self._warn(first, "the last line is cut off; all before it is played")

    def _skip_prose_below(self, text: str) -> None:
        prose: tuple[int, str] | None = None
        fenced = False
        while text := text or next(self._texts, ""):
            if _MEANT_AS_JSON.match(text) or (text.rstrip("`~").endswith("}") and '":' in text):
                if fenced and not prose:
                    cause = "the log goes on after the closing code fence"
                    raise ReplayError(self._source, self._number, cause)
                raise self._not_an_object(*(prose or (self._number, text)))
            if text.startswith(FENCES):
                fenced, text = True, text.strip("`~ ")
            if text and not prose:
                prose = (self._number, text)
            text = ""
        if prose:
            self._warn(prose[0], "the text below the log is skipped")

    def _not_an_object(self, number: int, text: str) -> ReplayError:
        cause = (
            f'expected an object such as {{"event":"tick"}}, not {quoted(text)}; '
            "what is not JSON may stand only above the header or below the last line"
        )
        return ReplayError(self._source, number, cause)


def _is_whole(line: str) -> bool:
    is_check = line.startswith('{"check":') and line.endswith("}}")
    is_check = is_check and line.count("{") == line.count("}") == 2
    return line.isascii() and (is_check or bool(_WHOLE_OBJECT.fullmatch(line)))


# Most lines of a log are the same few ticks and keys, over and over.
_is_short_and_whole = lru_cache(maxsize=2048)(_is_whole)


def _scan(line: str, start: int, depth: int) -> tuple[int, int, bool]:
    """Where the object closes or the line ends, the braces still open, and if a string is."""
    for token in _TOKEN.finditer(line, start):
        if token[0] == '"':
            return len(line), depth, True
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end(), 0, False
    return len(line), depth, False


def _plain_spaces(text: str) -> str:
    """Mail and web pages put non-breaking spaces between values. Strings stay as they are."""
    return text if text.isascii() else _STRING_OR_ODD_SPACE.sub(lambda m: m[1] or " ", text)


def _fault_in(text: str, first_line: int) -> DataError | None:
    try:
        parse_json(text, first_line)
    except DataError as error:
        return error
    return None


def _end_of(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
