"""A link as text: gzipped bytes in URL-safe base64, and how a mail or a chat leaves that."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import unquote

import attrs

from ticktape.replay.format import MAX_FILE_BYTES, MAX_LINE_BYTES, ReplayError

LINK_SOURCE = "the link"
NO_SITE = "ticktape:"
"""Stands for the site's address, since a shell takes a word that begins with # for a comment."""
GZIP_WINDOW_BITS = 31

_CHUNK_BYTES = 1 << 20
_TELLING_LENGTH = 200
_MARK = re.compile(r"(?:#|%(?:25)?23|^)replay(?:=3D|=|%(?:25)?3D)", re.IGNORECASE | re.MULTILINE)
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200d\u2060\ufeff]|<wbr ?/?>|\\(?=[-_#&=])")
# A mail's own encoding ends a wrapped line with =, and quoting begins the next one with >.
_LINE_BREAK = re.compile(r"(?:(?<!\bat)(?<!replay)=|<br ?/?>)?[\s>]++")
_BASE64 = re.compile(r"[A-Za-z0-9_+/-]*+")
_DIGITS_ON_THE_NEXT_LINE = re.compile(r"(?<=\d)=?\r?\n[ \t>]*+(?=\d++[^\w\n]*+$)", re.MULTILINE)
_AT = re.compile(r"=*+&(?:amp;)?at=(?:3D)?(\d*+)")
_CUT_OFF = "it is cut off: ask for the whole link, or for the game as a file"
_DAMAGED = "it is cut off, or a part of it was changed: ask for it again, or for the game as a file"


@attrs.frozen
class Linked:
    """What a link holds: a gzipped log, and the position to open it at."""

    packed: bytes
    at: int | None = None

    def link(self, site: str = "") -> str:
        data = urlsafe_b64encode(self.packed).decode().rstrip("=")
        moment = "" if self.at is None else f"&at={self.at}"
        return f"{site.partition('#')[0] or NO_SITE}#replay={data}{moment}"


def count_links(text: str) -> int:
    """How many different links `text` holds, whole or not. A mail may show one's start again."""
    joined = _joined(text)
    starts = {_data_of(joined[mark.end() :][:_TELLING_LENGTH]) for mark in _marks(joined)}
    return sum(all(other == one or not other.startswith(one) for other in starts) for one in starts)


def has_link(text: str) -> bool:
    return _MARK.search(_joined(text)) is not None


def find_link(text: str, source: str = LINK_SOURCE) -> Linked:
    """The first link in `text`, which may be wrapped, quoted or have prose around it.

    Nothing marks where wrapped data ends, but gzip data knows its own end. Raises ReplayError.
    """
    if len(text) > MAX_LINE_BYTES:
        raise _refusal(source, "it is longer than the limit of 1 MiB")
    text = _joined(text, "\n")
    joined = text.replace("\n", "")
    mark = _MARK.search(joined)
    if mark is None:
        raise ReplayError(source, None, "not a link to a Ticktape replay: it has no #replay=")
    rest = unquote(unquote(joined[mark.end() :]))
    data = _data_of(rest)
    packed = _whole_gzip(urlsafe_b64decode(data[: len(data) - (len(data) % 4 == 1)] + "=="), source)
    at = _AT.match(rest, -(-len(packed) * 4 // 3))
    if at is None:
        return Linked(packed)
    if not at[1]:
        raise _refusal(source, "it is cut off, or what follows &at= is no position")
    return Linked(packed, _position(at[1], text))


def _data_of(text: str) -> str:
    return found[0] if (found := _BASE64.match(text)) else ""


def _marks(joined: str) -> list[re.Match[str]]:
    return [mark for mark, _ in zip(_MARK.finditer(joined), range(10), strict=False)]


def _joined(text: str, between_words: str = "") -> str:
    text = _DIGITS_ON_THE_NEXT_LINE.sub("", _INVISIBLE.sub("", text))
    return _LINE_BREAK.sub(between_words, text)


def _position(digits: str, words: str) -> int:
    """`digits` may run on into the next word, as in "&at=120 3 ghosts were near"."""
    lengths = (len(digits[:count]) for count in range(1, min(len(digits), 12) + 1))
    ends = (n for n in lengths if re.search(rf"(?:=|3D)\n?{digits[:n]}(?!\d)", words))
    return int(digits[: max(ends, default=12)])


def _whole_gzip(data: bytes, source: str) -> bytes:
    """The gzip data that `data` begins with. It is unpacked piece by piece, and not kept."""
    unpacker, rest, total = zlib.decompressobj(GZIP_WINDOW_BITS), data, 0
    try:
        while not unpacker.eof:
            size = len(unpacker.decompress(rest, _CHUNK_BYTES))
            rest, total = unpacker.unconsumed_tail, total + size
            if total > MAX_FILE_BYTES:
                raise _refusal(source, "it is larger than the limit of 256 MiB unpacked")
            if not (size or rest or unpacker.eof):
                raise _refusal(source, _CUT_OFF)
    except zlib.error:
        raise _refusal(source, _DAMAGED) from None
    return data[: len(data) - len(unpacker.unused_data)]


def _refusal(source: str, cause: str) -> ReplayError:
    return ReplayError(
        source, None, cause if source == LINK_SOURCE else cause.replace("it", "its link", 1)
    )
