"""Moving cards about. Nothing here is final until the turn ends.

A seat that is not to move can only put its own hand in order.
"""

from collections.abc import Sequence

from ticktape.engine.copying import evolve
from ticktape.games.vatikan.cards import Cards, Order, Table, in_order, without
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.felt import Drop, Origins, followed, likely_origins, spread
from ticktape.games.vatikan.legality import added_cards, require_table_cards
from ticktape.games.vatikan.ordering import in_table_order, settle
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import Layout, VatikanState, replaced

UNDO_DEPTH = 100


def select(state: VatikanState, seat: int, place: Place) -> VatikanState:
    _require_reach(state, seat, [place])
    _require_card(state, seat, place)
    selected = tuple(sorted(set(state.pointers[seat].selected) ^ {place}))
    return state.pointing(seat, selected=selected, cursor=place)


def move(
    state: VatikanState, seat: int, places: Sequence[Place], to: Place, drop: Drop | None = None
) -> VatikanState:
    _require_reach(state, seat, [*places, to])
    if not places:
        raise RuleError("nothing_selected")
    for place in places:
        _require_card(state, seat, place)
    if to[0] > state.free_felt:
        raise RuleError("no_such_place")
    lifted = tuple(dict.fromkeys(places))
    hand = _row_after(state, seat, HAND, lifted, to)
    if seat != state.turn:
        return _hold(state.pointing(seat, cursor=to), seat, hand)
    rows: list[Cards] = []
    origins: list[int | None] = []
    cursor = to
    for row in range(state.free_felt + 1):
        if row == to[0]:
            cursor = (len(rows), to[1])
        was, now = state.row(row, seat), _row_after(state, seat, row, lifted, to)
        rows += (was,) if was and now == was else settle(now, was, state.variant)
        origins += [row if was else None] * (len(rows) - len(origins))
    require_table_cards(state.this_turn, tuple(rows), taken_from=state.table)
    layout = _laid(state, tuple(rows), hand, origins, drop)
    return _step(state.pointing(seat, cursor=cursor), layout)


def arrange(state: VatikanState, table: Table) -> VatikanState:
    added = added_cards(state.this_turn, table)
    hand = without(state.begun.hand, added.elements())
    return _step(state, rearranged(state, tuple(filter(None, table)), hand))


def rearranged(state: VatikanState, table: Table, hand: Cards) -> Layout:
    return _laid(state, table, hand, likely_origins(state.table, table))


def tidy(state: VatikanState) -> VatikanState:
    table = in_table_order(state.table, state.variant)
    felts = tuple(spread(felt, table) for felt in state.felts)
    return _step(state, Layout(table, state.hands[state.turn], felts))


def reset(state: VatikanState) -> VatikanState:
    return _step(state, state.begun)


def undo(state: VatikanState) -> VatikanState:
    if not state.undo:
        raise RuleError("nothing_to_undo")
    return lay_out(evolve(state, undo=state.undo[:-1]), state.undo[-1])


def sort_hand(state: VatikanState, seat: int, by: Order) -> VatikanState:
    """Sorting is no move: it outlasts an undo or a reset."""
    if seat != state.turn:
        return _hold(state, seat, in_order(state.hands[seat], by))
    now, begun, *earlier = (
        evolve(layout, hand=in_order(layout.hand, by))
        for layout in (state.layout, state.begun, *state.undo)
    )
    return lay_out(evolve(state, begun=begun, undo=tuple(earlier)), now)


def lay_out(state: VatikanState, layout: Layout) -> VatikanState:
    """Put the table and the mover's hand so."""
    # Putting the hand or whole melds in an order of one's own outlasts a reset too.
    old, new = state.begun.table, layout.table
    same_melds = sorted(old) == sorted(new) if state.rules > 1 else old == new
    begun = layout if same_melds else state.begun
    state = evolve(state, table=new, felts=layout.felts, begun=begun)
    return _hold(state, state.turn, layout.hand)


def require_open_turn(state: VatikanState) -> None:
    if state.must_draw:
        raise RuleError("deal_is_over" if state.between_deals else "card_was_seen")


def point_at(state: VatikanState, seat: int, place: Place) -> VatikanState:
    return state.pointing(seat, cursor=_nearest(state, seat, place))


def _hold(state: VatikanState, seat: int, hand: Cards) -> VatikanState:
    """Give the seat this hand, with nothing selected. Each cursor stays as near as it can."""
    state = evolve(state, hands=replaced(state.hands, seat, hand)).pointing(seat, selected=())
    for owner, old in enumerate(state.pointers):
        if (cursor := _nearest(state, owner, old.cursor)) != old.cursor:
            state = state.pointing(owner, cursor=cursor)
    return state


def _nearest(state: VatikanState, seat: int, place: Place) -> Place:
    row = min(place[0], state.free_felt)
    return row, max(0, min(place[1], len(state.row(row, seat)) - 1))


def _laid(
    state: VatikanState, table: Table, hand: Cards, origins: Origins, drop: Drop | None = None
) -> Layout:
    if table == state.table and drop is None:
        return Layout(table, hand, state.felts)
    felts = (followed(felt, state.table, table, origins, drop) for felt in state.felts)
    return Layout(table, hand, tuple(felts))


def _step(state: VatikanState, layout: Layout) -> VatikanState:
    require_open_turn(state)
    if _differs(state, layout):
        # The first is never forgotten, so the last undo always gives a table of melds.
        first, *later = (*state.undo, state.layout)
        state = evolve(state, undo=(first, *later[1 - UNDO_DEPTH :]))
    return lay_out(state, layout)


def _differs(state: VatikanState, layout: Layout) -> bool:
    """Under rules 1 the spots are only for show, so they make no step to undo."""
    now = state.layout
    return (layout if state.rules > 1 else evolve(layout, felts=now.felts)) != now


def _require_reach(state: VatikanState, seat: int, places: Sequence[Place]) -> None:
    if seat != state.turn and any(row != HAND for row, _ in places):
        raise RuleError("only_the_hand")


def _require_card(state: VatikanState, seat: int, place: Place) -> None:
    if place[1] >= len(state.row(place[0], seat)):
        raise RuleError("no_such_place")


def _row_after(
    state: VatikanState, seat: int, row: int, lifted: Sequence[Place], to: Place
) -> Cards:
    left = [(at, card) for at, card in enumerate(state.row(row, seat)) if (row, at) not in lifted]
    dropped = [state.row(source, seat)[at] for source, at in lifted] if row == to[0] else []
    return (
        *(card for at, card in left if at < to[1]),
        *dropped,
        *(card for at, card in left if at >= to[1]),
    )
