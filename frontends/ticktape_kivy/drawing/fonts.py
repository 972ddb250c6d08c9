"""Text in any script, since Kivy has no fallback from one font to another."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import kivy
from kivy.core.text import Label as CoreLabel
from kivy.core.text import LabelBase

# Roboto has Latin, Greek and Cyrillic, and this punctuation.
_RARE = "[^\0-\u04ff–—‘’“”•…€−]"
_BEYOND_ROBOTO = re.compile(f"({_RARE}+(?: {_RARE}+)*)")
_WIDE_COVERAGE = ("cjk", "fallback", "unicode", "msyh", "malgun", "pingfang", "nirmala", "notosans")
_SHAPED_SCRIPTS = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "TAMIL": "Taml",
    "THAI": "Thai",
}
_BUNDLED = Path(kivy.kivy_data_dir) / "fonts"

MONOSPACED = str(_BUNDLED / "RobotoMono-Regular.ttf")


class AnyScriptLabel(CoreLabel):
    """Draws each stretch that its own font lacks in a font that has it, on one baseline."""

    options: dict[str, Any]

    def get_extents(self, text: str) -> tuple[int, int]:
        if text.isascii():
            return super().get_extents(text)
        measure = super().get_extents
        return sum(measure(stretch)[0] for stretch in self._in_their_fonts(text)), measure("x")[1]

    def _render_text(self, text: str, x: int, y: int) -> None:
        baseline = y + self.get_ascent()
        for stretch in self._in_their_fonts(text):
            super()._render_text(stretch, x, baseline - self.get_ascent())
            x += super().get_extents(stretch)[0]

    def _in_their_fonts(self, text: str) -> Iterator[str]:
        """Gives each stretch while the label is set to its font."""
        usual = self.options
        try:
            for stretch, font in _stretches(text):
                self.options = usual | font
                yield stretch
        finally:
            self.options = usual


def _stretches(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """`text` cut where its script changes, with the label options that each part needs."""
    for place, part in enumerate(_BEYOND_ROBOTO.split(text)):
        if place % 2 == 0:
            yield from [(part, {})] if part else []
            continue
        by_script: list[list[str]] = []
        for char in part:
            named = unicodedata.name(char, "").partition(" ")[0]
            script = _SHAPED_SCRIPTS.get(named, "Latn")
            if not by_script or (script != by_script[-1][0] and char.isalpha()):
                by_script.append([script, ""])
            by_script[-1][1] += char
        for script, stretch in by_script:
            yield (
                stretch,
                {
                    "font_name_r": font_with(frozenset(stretch)),
                    "font_script_name": script,
                    "font_direction": "rtl" if script in ("Arab", "Hebr") else "ltr",
                },
            )


@cache
def font_with(chars: frozenset[str]) -> str:
    wanted = {ord(char) for char in chars}
    bundled = _BUNDLED / "DejaVuSans.ttf"
    if wanted <= _glyphs(bundled):
        return str(bundled)
    return str(next((font for font in _system_fonts() if wanted <= _glyphs(font)), bundled))


@cache
def _system_fonts() -> list[Path]:
    found = {
        file
        for folder in LabelBase.get_system_fonts_dir()
        for file in Path(folder).glob("*.[ot]t[fc]")
        if not any(style in file.stem.lower() for style in ("bold", "italic", "oblique", "emoji"))
    }
    return sorted(found, key=lambda f: ([hint not in f.name.lower() for hint in _WIDE_COVERAGE], f))


@cache
def _glyphs(font: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font, lazy=True, fontNumber=0) as opened:
            return frozenset(opened.getBestCmap() or ())
    except Exception:  # A broken font on the system is no reason to stop.
        return frozenset()
