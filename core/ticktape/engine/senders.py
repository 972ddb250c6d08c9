"""The seat that an event came from, which travels with the event but is none of its fields."""

from typing import Any, SupportsIndex, TypeVar

T = TypeVar("T", bound="HasSender")


class HasSender:
    """The base of events, and of the notices that they cause. Equality ignores the sender.

    The sender is kept in `__dict__`: a slot would rule out a second base class with fields.
    """

    __sender__: int | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Left to itself, attrs would copy and pickle only the fields."""
        if self.__sender__ is None:
            return super().__reduce_ex__(protocol)
        return sent_by, (self.__sender__, sent_by(None, self))


def sender_of(event: HasSender) -> int | None:
    """The number of the seat that sent `event`, or None if it names no seat."""
    return event.__sender__


def sent_by(seat: int | None, event: T) -> T:
    """A copy of `event` that comes from `seat`, or that names no seat if that is None."""
    copy = object.__new__(type(event))
    if restore := getattr(copy, "__setstate__", None):
        restore(event.__getstate__())
    else:
        vars(copy).update(vars(event))
    vars(copy)["__sender__"] = seat
    return copy
