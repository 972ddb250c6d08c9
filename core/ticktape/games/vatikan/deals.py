"""A game is one deal or several: how each begins and is scored, and who wins in the end."""

from collections.abc import Iterable, Sequence

from ticktape.engine import Rng, Status
from ticktape.engine.copying import evolve
from ticktape.games.vatikan.breakage import broken_melds
from ticktape.games.vatikan.cards import DECK, in_order, without
from ticktape.games.vatikan.felt import FELTS, PUZZLE_FELTS, spread
from ticktape.games.vatikan.puzzles import puzzle
from ticktape.games.vatikan.settings import Player, Position, Settings, Settings1
from ticktape.games.vatikan.state import Layout, Pointer, VatikanState
from ticktape.games.vatikan.variants import VARIANTS, VATIKAN, Variant

_NEAT_SOLUTION, _NEEDLESS_BREAK = 100, 10


def start(settings: Settings, seed: int) -> VatikanState:
    if settings.grade:
        posed = puzzle(seed, settings.grade)
        position = Position(table=posed.table, hands=(posed.hand,), opened=(True,), stock=())
    else:
        position = settings.position or _deal(settings, seed)
    unnamed = without(DECK, position.named_cards().elements())
    felts = tuple(
        spread(one, position.table) for one in (PUZZLE_FELTS if settings.grade else FELTS)
    )
    seats = len(settings.players)
    return VatikanState(
        rules=2,
        variant=VARIANTS.get(settings.variant, VATIKAN),
        players=settings.players,
        grade=settings.grade,
        deals=settings.deals,
        rng=Rng(Rng(seed).bits()[0]),
        table=position.table,
        felts=felts,
        hands=position.hands,
        stock=Rng(seed).shuffled(unnamed)[0] if position.stock is None else position.stock,
        out_of_game=() if position.stock is None else unnamed,
        opened=position.opened or (False,) * seats,
        gave_up=(False,) * seats,
        pointers=(Pointer(),) * seats,
        first_table=position.table,
        past_turns=(None,) * seats,
        begun=Layout(position.table, position.hands[0], felts),
        holder=_only_person(settings.players, range(seats)),
    )


def start_under_rules_1(settings: Settings1, seed: int) -> VatikanState:
    return evolve(start(settings.in_full(), seed), rules=1)


def people(players: Sequence[Player], seats: Iterable[int]) -> list[int]:
    return [seat for seat in seats if players[seat].kind == "human"]


def begin_turn(state: VatikanState, seat: int) -> VatikanState:
    begun = Layout(state.table, state.hands[seat], state.felts)
    holder = _only_person(state.players, state.remaining)
    return evolve(state, turn=seat, begun=begun, holder=holder)


def end_deal(state: VatikanState) -> VatikanState:
    state = scored(state)
    return await_deal(state) if state.deal < state.deals else end_game(state)


def scored(state: VatikanState) -> VatikanState:
    """The fewest cards win as many points as the other hands have cards. Those lose theirs."""
    sizes = [len(hand) for hand in state.hands]
    if state.grade:
        needless = broken_melds(state.first_table, state.table, state.variant) - state.grade
        points = [0 if sizes[0] else max(1, _NEAT_SOLUTION - _NEEDLESS_BREAK * needless)]
    else:
        fewest = min(sizes[seat] for seat in state.remaining)
        points = [
            sum(sizes) - size if size == fewest and not out else -size
            for size, out in zip(sizes, state.gave_up, strict=True)
        ]
    scores, pointers = (*state.scores, tuple(points)), (Pointer(),) * len(sizes)
    return evolve(state, scores=scores, pointers=pointers, undo=())


def await_deal(state: VatikanState) -> VatikanState:
    """So that all can read the scores, a person deals: the one before the seat that begins."""
    order = _next_order(state)
    return begin_turn(state, (people(state.players, order) or order)[-1])


def deal_again(state: VatikanState) -> VatikanState:
    """Seats that have given up get no cards."""
    position, rng = _dealt(state.variant, len(state.remaining), state.rng)
    dealt, seats = iter(position.hands), len(state.players)
    fresh = evolve(
        state,
        deal=state.deal + 1,
        rng=rng,
        table=(),
        felts=FELTS,
        hands=tuple(() if out else next(dealt) for out in state.gave_up),
        stock=position.stock or (),
        out_of_game=(),
        opened=(False,) * seats,
        passes=0,
        first_table=(),
        past_turns=(None,) * seats,
        pointers=(Pointer(),) * seats,
    )
    return begin_turn(fresh, _next_order(state)[0])


def end_game(state: VatikanState) -> VatikanState:
    totals = state.totals
    most = max((totals[seat] for seat in state.remaining), default=0)
    status = (Status.WON if most else Status.LOST) if state.grade else Status.OVER
    winners = [] if status is Status.LOST else [n for n in state.remaining if totals[n] == most]
    return evolve(
        state,
        status=status,
        winners=tuple(sorted(winners)),
        score=max(0, most),
        notice=None,
        begun=state.layout,
    )


def _next_order(state: VatikanState) -> list[int]:
    """The first move goes round the table, from deal to deal."""
    return sorted(state.remaining, key=lambda seat: (seat - state.deal) % len(state.players))


def _only_person(players: Sequence[Player], seats: Iterable[int]) -> int | None:
    """One person keeps the device. Several pass it on between their turns."""
    left = people(players, seats)
    return left[0] if len(left) == 1 else None


def _deal(settings: Settings, seed: int) -> Position:
    return _dealt(VARIANTS[settings.variant], len(settings.players), Rng(seed))[0]


def _dealt(variant: Variant, hands: int, rng: Rng) -> tuple[Position, Rng]:
    deck, rng = rng.shuffled(DECK)
    tops = range(0, variant.hand_size * hands, variant.hand_size)
    dealt = tuple(in_order(deck[top : top + tops.step], "suit") for top in tops)
    return Position(hands=dealt, stock=deck[tops.stop :]), rng
