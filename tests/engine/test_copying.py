import attrs
import pytest

from ticktape.engine.copying import evolve


@attrs.frozen
class Plain:
    left: int
    right: int = 0


@attrs.frozen
class Converted:
    left: int = attrs.field(converter=int)
    right: int = 0


@attrs.frozen(cache_hash=True)
class Hashed:
    left: int
    right: int = 0


@attrs.frozen(slots=False)
class Unslotted:
    left: int
    right: int = 0


@attrs.frozen
class Validated:
    left: int = attrs.field(validator=attrs.validators.ge(0))


@pytest.mark.parametrize("kind", [Plain, Converted, Hashed, Unslotted])
def test_a_copy_is_what_attrs_would_make(kind):
    old = kind(1, 2)
    hash(old)
    new, expected = evolve(old, left="3"), attrs.evolve(old, left="3")
    assert (type(new), new, hash(new)) == (kind, expected, hash(expected))
    assert old == kind(1, 2)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        new.left = 4


def test_a_copy_is_validated_and_has_no_new_fields():
    with pytest.raises(ValueError, match="must be >= 0"):
        evolve(Validated(1), left=-1)
    with pytest.raises(AttributeError, match="middle"):
        evolve(Plain(1), middle=2)
