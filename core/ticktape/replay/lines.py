"""Bytes to lines of text, in bounded memory, however a file was packed or encoded."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO

from ticktape.replay.format import MAX_FILE_BYTES, MAX_LINE_BYTES, ReplayError

_CHUNK_BYTES = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"


class Lines:
    """The numbered lines of a stream. `cut_short` says that a gzip stream stopped early."""

    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._stream = stream
        self._source = source
        self._number = 0
        self.cut_short = False
        self.unfinished_line: int | None = None
        """The number of a last line that has no newline, once it is reached."""

    def __iter__(self) -> Iterator[tuple[int, str]]:
        unfinished = ""
        for text in self._decoded():
            *lines, unfinished = (unfinished + text).split("\n")
            for line in lines:
                if len(line) > MAX_LINE_BYTES // 4:
                    self._refuse_if_long(line)
                self._number += 1
                if line:
                    yield self._number, line
            self._refuse_if_long(unfinished)
        if unfinished:
            self.unfinished_line = self._number + 1
            yield self.unfinished_line, unfinished

    def _refusal(self, cause: str) -> ReplayError:
        return ReplayError(self._source, self._number + 1, cause)

    def _refuse_if_long(self, line: str) -> None:
        if len(line.encode(errors="replace")) > MAX_LINE_BYTES:
            raise self._refusal("the line is longer than the limit of 1 MiB")

    def _decoded(self) -> Iterator[str]:
        chunks = self._unpacked()
        head = b""
        while len(head) < 4 and (chunk := next(chunks, b"")):
            head += chunk
        decoder = io.IncrementalNewlineDecoder(_decoder_for(head), translate=True)
        yield decoder.decode(head).removeprefix("\ufeff")
        yield from map(decoder.decode, chunks)
        # Half a character can only end a line that was cut off, so it is left undecoded.

    def _unpacked(self) -> Iterator[bytes]:
        total = 0
        try:
            magic = self._stream.read(len(_GZIP_MAGIC))
            stream = io.BufferedReader(_Rejoined(magic, self._stream))
            read = (gzip.GzipFile(fileobj=stream) if magic == _GZIP_MAGIC else stream).read1
            while chunk := read(_CHUNK_BYTES):
                total += len(chunk)
                if total > MAX_FILE_BYTES:
                    raise self._refusal("the file is larger than the limit of 256 MiB unpacked")
                yield chunk
        except EOFError:
            self.cut_short = True
        except (gzip.BadGzipFile, zlib.error) as error:
            raise self._refusal(f"the gzip data is damaged ({error})") from None
        except OSError as error:
            raise self._refusal(f"cannot be read ({error.strerror})") from None


def _decoder_for(head: bytes) -> codecs.IncrementalDecoder:
    """Bad bytes decode to lone surrogates, so that the reader can name their line."""
    if head.startswith(codecs.BOM_UTF16_LE) or head[1:2] == b"\0":
        return codecs.getincrementaldecoder("utf-16-le")("surrogatepass")
    if head.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return codecs.getincrementaldecoder("utf-16-be")("surrogatepass")
    return codecs.getincrementaldecoder("utf-8")("surrogateescape")


def peeked(stream: IO[bytes], size: int) -> tuple[bytes, IO[bytes]]:
    """The first bytes of a stream, and a stream that still begins with them."""
    head = stream.read(size)
    if not stream.seekable():
        return head, io.BufferedReader(_Rejoined(head, stream))
    stream.seek(-len(head), io.SEEK_CUR)
    return head, stream


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since standard input cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._head = self._head or self._rest.read(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def decode_text(data: bytes) -> str:
    """A small file that a person saved, such as a maze, read as leniently as a replay is."""
    lines = dict(Lines(io.BytesIO(data), "the file"))
    return "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
