"""What a presenter offers once a game is over."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from ticktape.engine import Event


@attrs.frozen
class NextGame:
    """A way on from the result, in place of Play again. `settings` are as written in a file."""

    label: str
    settings: Mapping[str, Any]


@attrs.frozen
class Missed:
    """A turn that could have gone better, and the events that show how, one after another."""

    title: str
    detail: str
    shown: Sequence[Event]
