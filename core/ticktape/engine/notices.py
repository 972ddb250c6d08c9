"""The refusals that the engine itself makes, and the words for any notice."""

from collections.abc import Callable
from typing import TypeAlias

import attrs

from ticktape.engine.state import Notice

Explain: TypeAlias = Callable[[Notice], str]

NOT_SEATED = "sender_not_seated"
OUT_OF_TURN = "sender_out_of_turn"

_WORDS = {NOT_SEATED: "This game has no seat {}.", OUT_OF_TURN: "It is not your turn."}


def is_the_engines(notice: Notice | None) -> bool:
    return notice is not None and notice.code in _WORDS


def plain_words(notice: Notice) -> str:
    return " ".join([notice.code.replace("_", " ").capitalize(), *map(str, notice.args)])


def for_every_notice(explain: Explain) -> Explain:
    """A game's `explain`, made to word the engine's notices too."""
    return explain if isinstance(explain, _Explainer) else _Explainer(explain)


@attrs.frozen
class _Explainer:
    games_own: Explain

    def __call__(self, notice: Notice) -> str:
        if is_the_engines(notice):
            return _WORDS[notice.code].format(*notice.args)
        return self.games_own(notice)
