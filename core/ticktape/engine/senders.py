"""The seat that an event came from, which travels with the event but is none of its fields."""

from operator import index
from typing import Any, SupportsIndex, TypeVar

T = TypeVar("T", bound="HasSender")


class HasSender:
    """The base of events, and of the notices that they cause. Equality ignores the sender.

    The sender is kept in `__dict__`: a slot would rule out a second base class with fields.
    """

    __sender__: int | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        """Left to itself, attrs would copy and pickle only the fields."""
        return _rebuilt, (type(self), _attributes(self))


def sender_of(event: HasSender) -> int | None:
    """The number of the seat that sent `event`, or None if it names no seat."""
    return event.__sender__


def sent_by(seat: int | None, event: T) -> T:
    """A copy of `event` that comes from `seat`, or that names no seat if that is None."""
    sender = None if seat is None else index(seat)
    return _rebuilt(type(event), _attributes(event) | {"__sender__": sender})


def _attributes(value: HasSender) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    return {**(in_dict or {}), **(in_slots or {})}


def _rebuilt(cls: type[T], attributes: dict[str, Any]) -> T:
    """Without `__init__`, whose converters must not run on their own results."""
    copy = object.__new__(cls)
    for name, value in attributes.items():
        object.__setattr__(copy, name, value)
    return copy
