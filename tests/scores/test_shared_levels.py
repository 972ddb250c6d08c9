import attrs
import pytest

from tests.support.toys import CRATES
from ticktape import DataError, Launch, SharedLevels
from ticktape.scores.levels import check_levels, with_shared_levels
from ticktape.scores.ranking import why_unranked


@attrs.frozen
class Level:
    name: str
    extra_s: int = 1


def add(settings, levels):
    if any(level.extra_s < 0 for level in levels):
        raise ValueError("a level cannot take time away")
    extra_s = sum(level.extra_s for level in levels)
    return attrs.evolve(settings, time_limit_s=settings.time_limit_s + extra_s)


def add_json(settings, levels):
    return add(settings, [Level(level["name"], level["extra_s"]) for level in levels])


TYPED = attrs.evolve(CRATES, shared_levels=SharedLevels(Level, add))
UNTYPED = attrs.evolve(CRATES, with_levels=add_json)


@pytest.mark.parametrize("game", [TYPED, UNTYPED], ids=["shared_levels", "with_levels"])
def test_a_plug_ins_levels_join_a_new_game_which_is_ranked(game):
    levels = [{"name": "a", "extra_s": 1}, {"name": "b", "extra_s": 2}]
    check_levels(game, levels)
    header = with_shared_levels(Launch(game), levels).header()
    assert header.settings.time_limit_s == CRATES.settings().time_limit_s + 3
    assert why_unranked(header, levels) is None
    assert "time_limit_s" in why_unranked(header)


@pytest.mark.parametrize(
    ("game", "level", "cause"),
    [
        (TYPED, {"name": "a", "extra_z": 1}, "did you mean 'extra_s'"),
        (TYPED, {"name": "a", "extra_s": "1"}, "extra_s: expected a whole number"),
        (TYPED, {"name": "a", "extra_s": -1}, "cannot take time away"),
        (UNTYPED, {"name": "a"}, "KeyError: 'extra_s'"),
    ],
)
def test_an_unfit_level_is_refused_with_the_cause(game, level, cause):
    with pytest.raises(DataError, match=cause):
        check_levels(game, [level])


def test_a_changed_copy_of_a_game_takes_levels_its_own_way():
    assert attrs.evolve(TYPED, shared_levels=None).with_levels is None
    assert attrs.evolve(TYPED, with_levels=add_json).with_levels is add_json


def test_a_level_needs_a_name():
    with pytest.raises(TypeError, match="`name`"):
        SharedLevels(CRATES.settings, add)
