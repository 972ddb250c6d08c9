"""The line of words between the table and the hand."""

import re

from kivy.graphics.texture import Texture
from kivy.metrics import dp

from ticktape.games.vatikan.cards import RANKS, SUITS
from ticktape.games.vatikan.describe import last_deed, outcome
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import theme
from ticktape_ui.boards.vatikan.emblems import emblem
from ticktape_ui.boards.vatikan.faces import rank_text
from ticktape_kivy.sketch import Box, Sketch
from ticktape_ui.theme import Colour
from ticktape_kivy.view import Host
from ticktape_kivy.widgets import text_texture

_CARD = f"[{RANKS}][{SUITS}]"
_LONG_HEAP = re.compile(rf"((?:(?:{_CARD}|JK),? ){{13}})(?:(?:{_CARD}|JK),? )+")


def advice(state: VatikanState, host: Host, *, by_keys: bool) -> tuple[str, Colour]:
    """What the player to move should know next."""
    if state.selected and by_keys:
        put, new = host.key_label("put"), host.key_label("new")
        return f"{put} puts them at the cursor; {new} lays them as a new meld.", theme.TEXT
    if state.selected:
        return "Pick more cards, or tap a meld or the free felt to put them there.", theme.TEXT
    if state.table != state.begun.table:
        try:
            check_play(state.this_turn, state.table)
        except RuleError as error:
            return explain(error.notice), theme.MUTED
        done = f"Done ({host.key_label('done')})" if by_keys else "Done"
        return f"All is in order. Go on, or press {done}.", theme.GOOD
    other = "draw" if state.stock else "pass"
    if by_keys:
        pick, draw, hint = map(host.key_label, ("pick", "draw", "hint"))
        keys = f"{pick} picks up a card, and {hint} gives a hint."
        return f"Your turn: {_task(state)}, or {other} ({draw}). {keys}", theme.TEXT
    return f"Your turn: {_task(state)}, or {other}.", theme.TEXT


def _task(state: VatikanState) -> str:
    if state.opened[state.turn]:
        return "add to the table"
    points = state.variant.opening_points
    return f"open with {points} points from your hand" if points else "open with a run of three"


def commentary(state: VatikanState) -> str:
    """For those who only watch."""
    if state.finished:
        return f"{outcome(state)}."
    previous = (state.turn - 1) % len(state.players)
    deed = last_deed(state, previous)
    news = f"{state.players[previous].name} {deed}. " if deed else ""
    return f"{news}{state.player.name} {'is thinking…' if state.player.level else 'to play.'}"


def draw_message(sketch: Sketch, words: str, box: Box, tint: Colour) -> None:
    """Cards such as "TH" are written with their suit's shape."""
    words = _LONG_HEAP.sub(r"\1… ", words)
    pixels = dp(theme.BODY)
    pieces = _pieces(words, pixels)
    if (width := sum(piece.width for piece in pieces)) > box.width:
        pieces = _pieces(words, int(pixels * box.width / width))
    x = box.centre[0] - sum(piece.width for piece in pieces) / 2
    for piece in pieces:
        sketch.stamp(piece, (x + piece.width / 2, box.centre[1]), tint)
        x += piece.width


def _pieces(words: str, pixels: float) -> list[Texture]:
    pieces = []
    for at, part in enumerate(re.split(rf"\b({_CARD}|JK)\b", words)):
        if at % 2 == 0:
            pieces += [text_texture(part, pixels)] if part else []
        elif part == "JK":
            pieces.append(emblem("star", pixels))
        else:
            pieces += (
                text_texture(rank_text(part), pixels, bold=True),
                emblem(part[1], pixels * 0.8),
            )
    return pieces
