"""The line that is being typed."""

from ticktape_terminal import theme
from ticktape_terminal.canvas import width_of
from ticktape_terminal.sheet.spans import Span, Spans


class Editor:
    """At first all of the text is selected, so that typing takes its place."""

    def __init__(self, text: str, longest: int) -> None:
        self.text, self._longest = text, longest
        self._start, self._end = 0, len(text)
        self._heard: str | None = text

    def agrees_with(self, text: str) -> bool:
        """A page may tidy what was just typed. Any later change is its own doing."""
        heard, self._heard = self._heard, text
        return heard in (None, text)

    def _insert(self, typed: str) -> None:
        before, after = self.text[: self._start], self.text[self._end :]
        before += "".join(filter(str.isprintable, typed))[: self._longest - len(before + after)]
        self.text, self._start, self._end = before + after, len(before), len(before)

    def take(self, name: str, typed: str) -> bool:
        start, end, last = self._start, self._end, len(self.text)
        left, right = (start, end) if start < end else (max(start - 1, 0), min(end + 1, last))
        word = self.text[:end].rstrip().rfind(" ") + 1
        moves = {"left": left, "right": right, "home": 0, "ctrl+a": 0, "end": last, "ctrl+e": last}
        cuts = {"backspace": (left, end), "delete": (start, right), "ctrl+w": (word, end)}
        cuts |= {"ctrl+u": (0, end), "ctrl+k": (start, last)}
        if typed:
            self._insert(typed)
        elif name in moves:
            self._start = self._end = moves[name]
        elif name in cuts:
            self._start, self._end = cuts[name]
            self._insert("")
        else:
            return False
        self._heard = None
        return True

    def spans(self, width: int) -> Spans:
        text, start, end = self.text + " ", self._start, max(self._end, self._start + 1)
        first = next(at for at in range(end + 1) if width_of(text[at:end]) <= width)
        pieces = text[first:start], text[max(first, start) : end], text[end:]
        looks = (theme.TEXT, theme.RAISED), (theme.ON_ACCENT, theme.ACCENT)
        return [Span(piece, *looks[at == 1]) for at, piece in enumerate(pieces)]
