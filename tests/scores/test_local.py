import attrs
import pytest

from tests.server.games import bare, file_of, game, run_on, score_of, tile, with_header
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.library import Library
from ticktape.replay.writer import save
from ticktape.scores.levels import usable_part, with_shared_levels
from ticktape.scores.local import Standing, record_of, standing
from ticktape.scores.ranking import why_unranked

SET, LEMMINGS = GAMES.get("set"), GAMES.get("lemmings")


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def keep(library, name, data):
    path = library.folder / f"{name}.jsonl.gz"
    save(path, data)
    return path


def standing_of(library, name, data):
    path = keep(library, name, data)
    return standing(library.listings(), path, ())


def test_only_a_higher_score_is_a_new_best(library):
    slow, quick = score_of(game(bot="fast")), score_of(game())
    full = score_of(game(mode="full"))
    for name, data, expected in [
        ("first", game(bot="fast"), Standing(True, slow, is_first=True)),
        ("better", game(), Standing(True, quick)),
        ("equal", game(), Standing(False, quick)),
        ("worse", game(bot="fast"), Standing(False, quick)),
        ("other mode", game(mode="full"), Standing(True, full, is_first=True)),
    ]:
        assert standing_of(library, name, data) == expected


def test_a_lost_game_is_a_new_best_only_if_it_beats_another(library):
    def given_up(after_lines):
        give_up = {"event": "key_down", "key": "give_up"}
        pause = {"event": "tick", "count": SET.ticks_per_s}
        return file_of([*bare(game(mode="full"))[:after_lines], give_up, pause, give_up])

    first = standing_of(library, "first", given_up(6))
    assert first.best > 0
    assert (first.is_first, first.is_best) == (True, False)
    second = standing_of(library, "second", given_up(12))
    assert (second.is_first, second.is_best) == (False, True)


def test_what_is_not_ones_own_standard_finished_game_does_not_count(library):
    others = {
        "bot": with_header(game(), meta={"bot": "perfect"}),
        "branch": with_header(game(), meta={"parent": {}}),
        "imported/friend": game(),
        "damaged": b"junk",
        "unfinished": file_of(bare(game())[:-1]),
        "custom": game(claim_s=9),
        "no day": game(mode="daily", seed=5),
    }
    paths = [keep(library, name, data) for name, data in others.items()]
    own = keep(library, "own", game(bot="fast"))
    listings = library.listings()
    assert [standing(listings, path, ()) for path in paths] == [None] * len(paths)
    record = record_of(listings, SET, SET.modes[0])
    assert [listing.path for listing in record.best] == [own]
    assert (record.played, record.finished, record.won) == (3, 2, 2)
    assert record.average == score_of(game(bot="fast"))


def test_a_pending_listing_is_no_score_and_puts_off_the_verdict_if_it_might_be_better(library):
    path = keep(library, "this", game(bot="fast"))
    for name, data in {
        "rival": game(),
        "custom": game(claim_s=9),
        "full": game(mode="full"),
    }.items():
        keep(library, name, data)
    listings, slow, quick = library.listings(), score_of(game(bot="fast")), score_of(game())

    def while_pending(*titles, **unknown):
        unknown |= {"pending": True, "status": "playing", "score": 0}
        return [
            attrs.evolve(one, facts=attrs.evolve(one.facts, **unknown))
            if one.title in titles
            else one
            for one in listings
        ]

    assert standing(while_pending("custom", "full"), path) == Standing(False, quick)
    assert standing(while_pending("this"), path) is None
    assert standing(while_pending("rival"), path) is None
    assert standing(while_pending("full", game="", mode=""), path) is None
    record = record_of(while_pending("rival", "custom"), SET, SET.modes[0])
    assert (record.played, record.finished, record.average) == (1, 1, slow)


def test_a_game_for_several_is_listed_but_is_nobodys_best(library):
    vatikan = GAMES.get("vatikan")
    header = {"ticktape": 1, "game": "vatikan", "rules": 1, "seed": 1}
    end = {"end": {"at": 0, "tick": 0, "status": "over", "score": 7}}
    path = keep(library, "rummy", file_of([header, end]))
    record = record_of(library.listings(), vatikan, vatikan.modes[0])
    assert (record.single_player, record.average) == (False, 7)
    assert standing(library.listings(), path, ()) is None


def test_a_run_on_any_known_servers_pool_counts(library):
    path = keep(library, "run", run_on(tile("old")))
    assert standing(library.listings(), path, [tile("other")]) is None
    assert standing(library.listings(), path, [tile("other")], [tile("old"), tile("new")])


def test_shared_levels_are_added_unless_the_user_chose_a_pool():
    levels = [tile("extra")]
    journey = with_shared_levels(Launch(LEMMINGS, {"mode": "journey"}), levels).header()
    assert (journey.settings.mode, journey.settings.tiles[-1].name) == ("journey", "extra")
    assert why_unranked(journey, levels) is None
    for launch in (
        Launch(LEMMINGS, {"tiles": tile("mine")}),
        Launch(LEMMINGS, {"flock": "many"}),
        with_shared_levels(Launch(LEMMINGS), levels),
        Launch(SET),
    ):
        assert with_shared_levels(launch, levels) is launch


def test_levels_are_used_up_to_the_first_that_is_unfit():
    levels = [tile("a"), tile("b") | {"lasers": 3}, tile("c")]
    assert usable_part(LEMMINGS, levels) == [tile("a")]


def test_a_game_with_no_modes_is_ranked_too():
    assert why_unranked(Launch(attrs.evolve(SET, modes=())).header()) is None
