"""Changed copies of frozen records, in a tenth of `attrs.evolve`'s time. The code is generated."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import attrs

_HOOKS = ("__attrs_post_init__", "__attrs_init_subclass__", "_attrs_cached_hash")

if TYPE_CHECKING:
    from attrs import evolve as evolve  # mypy checks its arguments against the fields.
else:

    def evolve(record: Any, /, **changes: Any) -> Any:
        return _evolver_for(type(record))(record, changes)


@cache
def unfrozen(cls: type) -> Any:
    """A subclass to fill in and then turn into `cls`, in a third of the time of its `__init__`."""
    plain = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(cls.__name__, (cls,), {"__slots__": (), "__init__": object.__init__, **plain})


def is_plain(cls: type) -> bool:
    """Whether a copy of each slot is a whole copy, and a subclass goes unnoticed."""
    return not (
        type(cls) is not type
        or cls.__dictoffset__
        or any(hasattr(cls, hook) for hook in _HOOKS)
        or any("__init_subclass__" in vars(one) for one in cls.__mro__[:-1])
        or not all(field.init for field in attrs.fields(cls))
    )


def copier_for(cls: type, change: str) -> Callable[[Any, Any], Any]:
    """Copies a plain record, with a `change` such as "score = given"."""
    return _copier(cls, f"new.{change}")


def changer_for(cls: type) -> Callable[[Any, dict[str, Any]], Any]:
    """Copies a plain record, with the fields that are given by name."""
    return _copier(cls, "for name in given: setattr(new, name, given[name])")


@cache
def _evolver_for(cls: type) -> Callable[[Any, dict[str, Any]], Any]:
    fields = attrs.fields(cls)
    if is_plain(cls) and not any(f.converter or f.validator or f.alias != f.name for f in fields):
        return changer_for(cls)
    return lambda record, changes: attrs.evolve(record, **changes)


def _copier(cls: type, statement: str) -> Callable[[Any, Any], Any]:
    lines = [
        "def copy(old, given):",
        "new = Unfrozen()",
        *(f"new.{field.name} = old.{field.name}" for field in attrs.fields(cls)),
        statement,
        "new.__class__ = Frozen",
        "return new",
    ]
    names: dict[str, Any] = {"Unfrozen": unfrozen(cls), "Frozen": cls}
    exec("\n    ".join(lines), names)
    copy: Callable[[Any, Any], Any] = names["copy"]
    return copy
