import attrs
import pytest

from tests.server.games import bare, file_of, game, run_on, score_of, solution, tile, with_header
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.library import Library
from ticktape.play.players import Player
from ticktape.replay.writer import save
from ticktape.scores.levels import usable_part, with_shared_levels
from ticktape.scores.local import Uncounted, record_of, standing
from ticktape.scores.ranking import why_unranked
from ticktape.scores.rivalries import Tally, tallies_of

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


def verdict(found):
    return found and (found.is_best, found.record.best[0].facts.score, found.is_first)


def test_only_a_higher_score_is_a_new_best(library):
    slow, quick = score_of(game(bot="fast")), score_of(game())
    full = score_of(game(mode="full"))
    for name, data, expected in [
        ("first", game(bot="fast"), (True, slow, True)),
        ("better", game(), (True, quick, False)),
        ("equal", game(), (False, quick, False)),
        ("worse", game(bot="fast"), (False, quick, False)),
        ("other mode", game(mode="full"), (True, full, True)),
    ]:
        assert verdict(standing_of(library, name, data)) == expected


def test_of_equal_scores_the_quicker_is_the_best(library):
    sets = len(SET.start(SET.settings(), 1).sets)
    waits = {"a": 5, "b": 4}
    games = {name: solution([waits[name]] * sets, seed=1, mode="puzzle") for name in waits}
    standing_of(library, "a", games["a"])
    quicker = standing_of(library, "b", games["b"])
    assert len({one.facts.score for one in quicker.record.best}) == 1
    assert quicker.is_best
    assert [one.title for one in quicker.record.best] == ["b", "a"]


def test_a_lost_game_is_a_new_best_only_if_it_beats_another(library):
    def given_up(after_lines, pause_s=2):
        give_up = {"event": "key_down", "key": "give_up"}
        pause = {"event": "tick", "count": pause_s * SET.ticks_per_s}
        return file_of([*bare(game(mode="full"))[:after_lines], give_up, pause, give_up])

    first = standing_of(library, "first", given_up(6))
    assert first.game.facts.score > 0
    assert (first.is_first, first.is_best) == (True, False)
    second = standing_of(library, "second", given_up(12))
    assert (second.is_first, second.is_best) == (False, True)
    sooner = standing_of(library, "sooner", given_up(12, pause_s=1))
    assert (sooner.game.facts.score, sooner.is_best) == (second.game.facts.score, False)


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
    for name, data in others.items():
        keep(library, name, data)
    own = keep(library, "own", game(bot="fast"))
    listings = library.listings()
    record = record_of(listings, SET, SET.modes[0])
    assert [listing.path for listing in record.best] == [own]
    reasons = {one.title: reason for one, reason in record.uncounted.items()}
    assert reasons == {"branch": Uncounted.REWOUND, "custom": Uncounted.CUSTOM}
    assert [*record_of(listings, SET, SET.modes[1]).uncounted.values()] == [Uncounted.NO_DAY]
    assert (record.played, record.won) == (4, 1)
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

    assert verdict(standing(while_pending("custom", "full"), path)) == (False, quick, False)
    assert standing(while_pending("this"), path) is None
    assert standing(while_pending("rival"), path) is None
    assert standing(while_pending("full", game="", mode=""), path) is None
    record = record_of(while_pending("rival", "custom"), SET, SET.modes[0])
    assert (record.played, record.average) == (1, slow)


def test_a_win_is_over_every_level_at_the_table_and_a_loss_only_to_the_winners():
    def table(*winners):
        seats = [("Ann", None), ("Bo", None), ("Ada", "easy"), ("Cy", "expert")]
        return [Player(name, bot, 0, name in winners) for name, bot in seats]

    assert tallies_of([table("Ann"), table("Cy"), table("Ann", "Ada")]) == {
        ("Ann", None): Tally(won=2),
        ("Ann", "easy"): Tally(won=1, tied=1),
        ("Ann", "expert"): Tally(won=2, lost=1),
        ("Bo", None): Tally(lost=2),
        ("Bo", "easy"): Tally(lost=1),
        ("Bo", "expert"): Tally(lost=1),
    }


@pytest.mark.parametrize(
    ("name", "settings", "meta", "cause"),
    [
        ("pacman", {"maze": "harbour"}, {}, "changes maze"),
        ("set", {"mode": "full", "players": 2}, {}, "one person"),
        ("set", {"seats": ["fast"]}, {}, "one person"),
        ("set", {"mode": "daily"}, {"retry": True}, "first try"),
        ("set", {}, {"raced": "Ann"}, "gives its deal away"),
    ],
)
def test_what_has_a_record_here_may_have_no_world_board(name, settings, meta, cause):
    header = Launch(GAMES.get(name), settings).header()
    assert cause in why_unranked(attrs.evolve(header, meta=meta))


def test_a_run_on_any_known_servers_pool_counts(library):
    path = keep(library, "run", run_on(tile("old")))
    listings, other = library.listings(), [tile("other")]
    assert not standing(listings, path, other).record.best
    assert standing(listings, path, other, [tile("old"), tile("new")]).record.best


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
