"""What the window, the browser and the terminal all say, and the line of words below the table."""

from ticktape.games.vatikan.cards import JOKER, SUITS, Card, Cards, card_text, rank_of, suit_of
from ticktape.games.vatikan.describe import cards_phrase, draw_word, last_deed, outcome
from ticktape.games.vatikan.events import HAND
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Colour, theme
from ticktape_ui.boards.vatikan.coach import Advice, APlayExists, Moved, NoPlay, Thinking, TryCard
from ticktape_ui.boards.vatikan.controls import Controls

LABELS = {
    "tidy": "Tidy",
    "undo": "Undo",
    "reset": "Reset turn",
    "hint": "Hint",
    "done": "Done",
    "confirm": "Yes, give up",
    "stay": "Keep playing",
    "reveal": "Show my cards",
    "hide": "Hide my cards",
    "deal": "Next deal",
}
"""Of buttons, and of the keys that stand in for them."""
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


def message(state: VatikanState, controls: Controls) -> tuple[str, Colour]:
    seat = controls.seat(state)
    if seat is not None and state.pointers[seat].giving_up:
        return f"Give up? {giving_up_keys(controls)}", theme.ACCENT
    if state.between_deals:
        waits = controls.host.seat != state.turn
        return f"{outcome(state)}. {who_deals(state) * waits}".strip(), theme.ACCENT
    if controls.is_passed_on(state) and controls.host.seat == state.turn:
        return f"{pass_it_to(controls)} {state.player.name}.", theme.ACCENT
    if seat == state.turn and state.looked_at:
        return f"{you_drew(state.looked_at)}.", theme.ACCENT
    if state.notice:
        return controls.host.game.explain(state.notice), theme.BAD
    if seat != state.turn:
        return _commentary(state), theme.MUTED
    if (advice := controls.coach.advice(state)) and not state.pointers[state.turn].selected:
        return _coaching(state, advice, controls), theme.ACCENT
    return _next_step(state, controls)


def next_keys(state: VatikanState, controls: Controls) -> dict[str, str]:
    """The actions that matter now, each with a word or two, where there are no buttons."""
    seat = controls.seat(state)
    if seat is not None and state.pointers[seat].giving_up:
        return {"confirm": LABELS["confirm"], "clear": LABELS["stay"]}
    if state.between_deals:
        return {"put": LABELS["deal"]} if controls.host.seat == state.turn else {}
    if seat is None:
        return {"pick": LABELS["reveal"]} if controls.is_passed_on(state) else {}
    pointer = state.pointers[seat]
    moves = {"pick": "Pick", "switch": "Table" if pointer.cursor[0] == HAND else "Hand"}
    if seat != state.turn:
        return moves | {"sort": "Sort"}
    if state.looked_at:
        return {"draw": LABELS["hide"]}
    if pointer.selected:
        return moves | {"put": "Put", "new": "New meld", "clear": "Let go"}
    hint = _labelled("hint") if controls.gives_hints else {}
    if state.table != state.begun.table:
        return _labelled("done") | moves | _labelled("undo", "reset") | hint
    return moves | ({} if state.grade else {"draw": draw_word(state)}) | hint | {"sort": "Sort"}


def seat_facts(state: VatikanState, seat: int, letters: float) -> str:
    """Where they take more `letters`, the first are left out, which matter least."""
    if state.grade:
        return ""
    unopened = not (state.opened[seat] or state.gave_up[seat])
    total = f"total {state.totals[seat]}" * bool(state.scores and state.deals > 1)
    facts = state.players[seat].level, last_deed(state, seat), "not opened" * unopened, total
    kept = [fact for fact in facts if fact]
    while len(kept) > 1 and len(" · ".join(kept)) > letters:
        kept.pop(0)
    return " · ".join(kept)


def card_in_words(card: Card) -> str:
    if card == JOKER:
        return "joker"
    return f"{_RANK_NAMES.split()[rank_of(card) - 1]} of {_SUIT_NAMES[suit_of(card)]}"


def melds_phrase(count: int) -> str:
    return "1 meld" if count == 1 else f"{count} melds"


def you_drew(card: Card) -> str:
    return f"You drew the {card_text(card)}"


def who_deals(state: VatikanState) -> str:
    return f"{state.player.name} deals next."


def pass_it_to(controls: Controls) -> str:
    return f"Pass the {'keyboard' if controls.by_keys else 'tablet'} to"


def giving_up_keys(controls: Controls) -> str:
    confirm, clear = map(controls.host.key_label, ("confirm", "clear"))
    return f"{confirm} gives up, and {clear} keeps playing."


def _labelled(*actions: str) -> dict[str, str]:
    return {action: LABELS[action] for action in actions}


def _named(words: str, action: str, controls: Controls) -> str:
    return f"{words} ({controls.host.key_label(action)})" if controls.by_keys else words


def _coaching(state: VatikanState, advice: Advice, controls: Controls) -> str:
    hint, done = (_named(LABELS[action], action, controls) for action in ("hint", "done"))
    match advice:
        case Thinking():
            return "Thinking…"
        case NoPlay():
            draw = _named(draw_word(state).lower(), "draw", controls)
            reset = "reset the turn, and " * (state.table != state.begun.table)
            return f"No card can be laid: {reset}{draw}."
        case APlayExists():
            return f"There is a play. Can you find it? {hint} again names a card."
        case TryCard(_, move):
            task = "Find a place for your" if move.places[0][0] == HAND else "Try moving the"
            return f"{task} {card_text(move.cards[0])}. {hint} again makes a move."
        case Moved(_, before, moves, made):
            move, (row, _) = moves[made - 1], moves[made - 1].to
            home = (
                "a new meld" if row == len(before) else _spoken(before[row]) if row != HAND else ""
            )
            where = "into place" if row == move.places[0][0] else f"to {home or 'your hand'}"
            then = f"{hint} makes the next." if made < len(moves) else f"Now press {done}."
            return f"Move {made} of {len(moves)}: {_spoken(move.cards)} {where}. {then}"
    return f"No play lays more than this. Press {done}."


def _spoken(cards: Cards) -> str:
    return " ".join(map(card_text, cards))


def _next_step(state: VatikanState, controls: Controls) -> tuple[str, Colour]:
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
        if state.grade and state.layout.hand:
            return (
                f"All is in order, with {cards_phrase(len(state.layout.hand))} still to lay.",
                theme.TEXT,
            )
        if not state.layout.hand:
            return f"That is your whole hand. Press {_named('Done', 'done', controls)}.", theme.GOOD
        return f"All is in order. Go on, or press {_named('Done', 'done', controls)}.", theme.GOOD
    draw = _named(draw_word(state).lower(), "draw", controls)
    keys = f" {pick} picks up{f', {hint} hints' * controls.gives_hints}." * controls.by_keys
    if state.grade:
        return (
            f"Lay your whole hand. You must break up {melds_phrase(state.grade)}.{keys}",
            theme.TEXT,
        )
    return f"Your turn: {_task(state)}, or {draw}.{keys}", theme.TEXT


def _task(state: VatikanState) -> str:
    if state.opened[state.turn]:
        return "add to the table"
    points = state.variant.opening_points
    return f"open with {points} points from your hand" if points else "open with a run of three"


def _commentary(state: VatikanState) -> str:
    if state.finished:
        return f"{outcome(state)}."
    if state.grade:
        return ""
    previous = state.remaining[-1]
    deed = last_deed(state, previous)
    news = f"{state.players[previous].name} {deed}. " if deed else ""
    return f"{news}{state.player.name} {'is thinking…' if state.player.level else 'to play.'}"
