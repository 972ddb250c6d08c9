"""The line of words between the table and the hand."""

from ticktape.games.vatikan.describe import cards_phrase, draw_word, last_deed, outcome
from ticktape.games.vatikan.events import HAND, Draw, Play
from ticktape.games.vatikan.legality import added_cards, check_play
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Colour, theme
from ticktape_ui.boards.vatikan.controls import Controls


def message(state: VatikanState, controls: Controls) -> tuple[str, Colour]:
    seat = controls.seat(state)
    if seat is not None and state.pointers[seat].giving_up:
        return f"Give up? {giving_up_keys(controls)}", theme.ACCENT
    if controls.is_passed_on(state) and controls.host.seat == state.turn:
        return f"{pass_it_to(controls)} {state.player.name}.", theme.ACCENT
    if state.notice:
        return controls.host.game.explain(state.notice), theme.BAD
    if seat != state.turn:
        return _commentary(state), theme.MUTED
    match controls.advised(state):
        case Play(table):
            count = cards_phrase(added_cards(state.this_turn, table).total())
            done, undo = _named("Done", "done", controls), _named("Undo", "undo", controls)
            return f"The best play lays {count}. Press {done} to keep it, or {undo}.", theme.ACCENT
        case Draw():
            draw = _named(draw_word(state).lower(), "draw", controls)
            return f"No card can be laid: {draw}.", theme.ACCENT
    return _advice(state, controls)


def next_keys(state: VatikanState, controls: Controls) -> dict[str, str]:
    """The actions that matter now, each with a word or two, where there are no buttons."""
    seat = controls.seat(state)
    if seat is None:
        return {"pick": "Show my hand"} if controls.is_passed_on(state) else {}
    pointer = state.pointers[seat]
    moves = {"pick": "Pick", "switch": "Table" if pointer.cursor[0] == HAND else "Hand"}
    if pointer.giving_up:
        return {"confirm": "Give up", "clear": "Keep playing"}
    if seat != state.turn:
        return moves | {"sort": "Sort"}
    if pointer.selected:
        return moves | {"put": "Put", "new": "New meld", "clear": "Let go"}
    if state.table != state.begun.table:
        return {"done": "End turn"} | moves | {"undo": "Undo", "reset": "Reset"}
    return moves | {"draw": draw_word(state), "hint": "Hint", "sort": "Sort"}


def pass_it_to(controls: Controls) -> str:
    return f"Pass the {'keyboard' if controls.by_keys else 'tablet'} to"


def giving_up_keys(controls: Controls) -> str:
    confirm, clear = map(controls.host.key_label, ("confirm", "clear"))
    return f"{confirm} gives up, and {clear} keeps playing."


def _named(words: str, action: str, controls: Controls) -> str:
    return f"{words} ({controls.host.key_label(action)})" if controls.by_keys else words


def _advice(state: VatikanState, controls: Controls) -> tuple[str, Colour]:
    put, new, pick, hint = map(controls.host.key_label, ("put", "new", "pick", "hint"))
    if state.pointers[state.turn].selected:
        if controls.by_keys:
            return f"{put} puts them at the cursor; {new} lays them as a new meld.", theme.TEXT
        return "Pick more cards, or tap a meld or the free felt to put them there.", theme.TEXT
    if state.table != state.begun.table:
        try:
            check_play(state.this_turn, state.table)
        except RuleError as error:
            return explain(error.notice), theme.MUTED
        return f"All is in order. Go on, or press {_named('Done', 'done', controls)}.", theme.GOOD
    draw = _named(draw_word(state).lower(), "draw", controls)
    keys = f" {pick} picks up, {hint} hints." if controls.by_keys else ""
    return f"Your turn: {_task(state)}, or {draw}.{keys}", theme.TEXT


def _task(state: VatikanState) -> str:
    if state.opened[state.turn]:
        return "add to the table"
    points = state.variant.opening_points
    return f"open with {points} points from your hand" if points else "open with a run of three"


def _commentary(state: VatikanState) -> str:
    if state.finished:
        return f"{outcome(state)}."
    previous = state.remaining[-1]
    deed = last_deed(state, previous)
    news = f"{state.players[previous].name} {deed}. " if deed else ""
    return f"{news}{state.player.name} {'is thinking…' if state.player.level else 'to play.'}"
