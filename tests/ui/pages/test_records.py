import shutil
from datetime import timedelta
from pathlib import Path

import attrs
import pytest

from tests.server.games import file_of, lines_of, solution, with_header
from tests.support.logs import bot_game
from tests.support.pages import Pages
from tests.support.toys import CRATES
from ticktape import Records
from ticktape.games.set_puzzle.events import Pick
from ticktape.play.launch import Launch
from ticktape.replay.log import Log
from ticktape.replay.writer import save
from ticktape.scores.dailies import seed_of, today
from ticktape_ui.pages.daily_result import day_text
from ticktape_ui.pages.parts import Facts
from ticktape_ui.pages.ready import ReadyPage
from ticktape_ui.sharing import Sharing

RELEASED = Path(__file__).parents[2] / "data/released/replays"
SPLIT = attrs.evolve(CRATES, name="split", title="Split", records=Records(split_by=("width",)))


@pytest.fixture
def veteran(pages):
    """With six games that the first release recorded."""
    shutil.copytree(RELEASED, pages.app.library.folder, dirs_exist_ok=True)
    return pages


def figures(pages):
    return dict(pages.parts(Facts)[0].pairs)


def open_scores(pages, game, mode=None):
    pages.app.go_home()
    pages.press("Scores")
    pages.choose("Game", game)
    if mode:
        pages.choose("Mode", mode)


def find(pages, count):
    for cards in pages.state.unfound[:count]:
        for card in cards:
            pages.page.host.send(Pick(pages.state.table.index(card)))


def verdict(pages):
    if not pages.state.finished:
        pages.key("backspace")
        pages.frames(4, 0.25)
        pages.key("backspace")
    while not (pages.page.result and pages.page.result.standing):
        assert pages.state.finished
        pages.frames(1, 0.25)
    return pages.page.result.comparison.text


def to_the_menu(pages):
    pages.app.go_home()
    pages.frames(4)


def keep_daily(pages, days_ago, days_late=0, sets=6):
    day = today() - timedelta(days_ago)
    data = solution([10] * sets, seed=seed_of(day))
    meta = {"date": f"{day + timedelta(days_late)}T12:00:00+00:00"}
    save(pages.app.library.folder / f"{day}.jsonl", with_header(data, meta=meta))


def test_a_released_loss_is_the_losers_own_and_no_best(veteran):
    open_scores(veteran, "Vatikan")
    assert [figures(veteran)[name] for name in ("Won", "Lost", "Best win")] == ["0", "1", "–"]
    tally, game = veteran.rows()
    assert (tally.title, tally.detail) == ("Player against Normal", "0 won, 1 lost")
    assert game.title == "Player v Ada (Normal)"
    assert (game.detail[:4], game.value) == ("Lost", "-15")
    open_scores(veteran, "SET", "Full game")
    assert [row.value for row in veteran.rows()] == ["0–1", "0"], "the computer made 23"
    veteran.get_ready("vatikan")
    assert veteran.says("Player against Normal: 0 won, 1 lost")


def test_released_games_have_a_record_for_each_maze_and_a_retry_stays_in_sight(veteran):
    open_scores(veteran, "Pac-Man", "Still")
    seen = {}
    for _ in range(2):
        seen[veteran.part("Record").text] = figures(veteran)["Best"]
        veteran.part("Record").on.run()
    assert seen == {"Harbour · Normal": "2,900", "Lantern · Normal": "2,760"}
    open_scores(veteran, "SET", "Daily")
    assert [(row.rank, row.value) for row in veteran.rows()] == [(1, "0"), (None, "1,188")]
    assert "only the first try" in veteran.rows()[1].detail


def test_ready_gives_the_best_of_the_chosen_maze_and_difficulty_or_says_why_none(veteran):
    veteran.get_ready("pacman", mode="still")
    assert veteran.says("Best 2,760 in 0:48.3")
    veteran.choose("Difficulty", "Hard")
    assert veteran.says("No best score yet")
    veteran.get_ready("pacman", mode="still", maze="harbour", time_limit_s=900)
    assert veteran.says("will not count: it changes time limit")
    assert not veteran.says("Best")
    veteran.get_ready("pacman", mode="still", maze="harbour")
    veteran.press("Start")
    assert ("Best", "2,900") in veteran.page.status()


@pytest.mark.parametrize("way", ["Ready", "Scores", "Replays"])
def test_ones_best_can_be_raced_from(veteran, way):
    if way == "Ready":
        veteran.get_ready("pacman", mode="still", maze="harbour")
    elif way == "Scores":
        open_scores(veteran, "Pac-Man", "Still")
    else:
        veteran.press("Replays")
        veteran.part("Search").change("harbour")
    veteran.press("Race" if way == "Replays" else "Race your best")
    assert veteran.says(f"Race against {'the replay' if way == 'Replays' else 'your best'}")
    assert veteran.app.toast is None
    assert veteran.says("2,900")


def test_a_plug_in_gets_a_record_for_each_value_by_declaring_it(pages, install):
    install(split=f"{__name__}:SPLIT")
    for width in (5, 6):
        data = with_header(bot_game(CRATES, width=width), game="split", meta={})
        save(pages.app.library.folder / f"{width}.jsonl", data)
    open_scores(pages, "Split")
    titles = {pages.part("Record").text}
    pages.part("Record").back.run()
    assert "Width 6" in titles | {pages.part("Record").text}
    assert [row.rank for row in pages.rows()] == [1]


def test_only_the_first_try_of_a_daily_counts_even_once_its_replay_is_deleted(pages):
    pages.press("Daily SET")
    assert pages.says("Only this first try counts")
    pages.press("Start")
    assert verdict(pages) == "First score"
    first = pages.page.recording.path
    for _ in range(2):
        to_the_menu(pages)
        assert pages.part("SET: done").icon == "check"
        pages.get_ready("set", mode="daily")
        assert pages.says("will not count: only the first try")
        pages.press("Start")
        find(pages, 6)
        assert verdict(pages) == "Not counted: only the first try counts"
        assert not pages.says("Share result")
        first.unlink(missing_ok=True)
    assert len(list((pages.app.platform.home / "scores/queue").iterdir())) == 1


def test_a_daily_that_was_only_looked_at_is_continued_and_not_dealt_again(pages):
    pages.press("Daily SET")
    pages.press("Start")
    path = pages.page.recording.path
    to_the_menu(pages)
    pages.press("Daily SET")
    pages.frames(2)
    assert pages.page.recording.path == path


@pytest.mark.parametrize(
    ("days", "label"),
    [
        ([(0,), (1,), (2,), (4,)], "3-day streak"),
        ([(1,), (2,)], "2-day streak"),
        ([(2,), (3,)], "Calendar"),
        ([(0,), (1, 1), (2,)], "1-day streak"),
        ([(0,), (1, 0, 0), (2,)], "1-day streak"),
    ],
    ids=["a gap", "today is still open", "broken", "played late", "given up at once"],
)
def test_the_streak(pages, days, label):
    for day in days:
        keep_daily(pages, *day)
    to_the_menu(pages)
    assert label in pages.texts()


def test_the_calendar_shows_a_past_day_and_offers_one_that_was_missed(pages):
    keep_daily(pages, 40)
    pages.press("Calendar")
    assert pages.part("Day").on.run is None
    day = today() - timedelta(40)
    while pages.page.day.month != day.month:
        pages.part("Month").back.run()
    pages.press(f"{day_text(day)}: 1 done")
    assert pages.says("Won: 1,194 in 0:06.0")
    pages.part("Day").back.run()
    pages.press("Play SET")
    assert isinstance(pages.page, ReadyPage)
    assert pages.says(f"The puzzle of {day_text(day - timedelta(1))}")


def test_a_shared_result_is_only_figures_and_a_link_to_the_puzzle(tmp_path):
    copied = []
    sharing = Sharing(copy=lambda text, told: copied.append(text), site="https://example.org/")
    pages = Pages(tmp_path, sharing=sharing, graphics=False)
    pages.play("set", seed=None, mode="daily")
    pages.page.host.tap("hint")
    find(pages, 6)
    assert verdict(pages) == "New best, with hints! · 1-day streak"
    score, tick = pages.state.score, pages.state.tick
    pages.press("Share")
    assert pages.says("gives today's puzzle away")
    pages.press("Send as a challenge")
    assert not pages.says("gives today's puzzle away")
    pages.key("escape", "escape")
    pages.press("Share result")
    pages.press("Copy")
    assert copied[0].splitlines() == [
        f"Ticktape daily SET, {day_text(today())}",
        f"Won: {score:,} in 0:00.{tick}, with hints",
        "1-day streak",
        f"https://example.org/#play=set&seed={seed_of(today())}"
        "&settings=%7B%22mode%22%3A%20%22daily%22%7D",
    ]
    pages.app.close()


def test_a_race_of_a_deal_whose_answers_are_known_does_not_count(pages):
    pages.app.get_ready(Launch.against(Log.parse(solution([], seed=1, mode="puzzle"))))
    assert pages.says("will not count: the replay gives its deal away")


def test_continue_lists_every_unfinished_game_but_none_in_which_nothing_happened(pages):
    paths = []
    for keys in (["space"], [], ["q"], ["right"]):
        pages.play("crates")
        pages.key(*keys)
        paths.append(pages.page.recording.path)
        to_the_menu(pages)
    assert len(list(pages.app.library.folder.glob("*.jsonl"))) == 2
    pages.press("2 unfinished")
    assert len(pages.rows()) == 2
    pages.open_row(1)
    pages.frames(2)
    assert pages.page.recording.path in paths


def test_an_empty_game_that_the_user_has_named_is_kept(pages):
    typed = pages.app.library.folder / "To try.jsonl"
    save(typed, file_of(lines_of(bot_game(CRATES))[:1]))
    to_the_menu(pages)
    pages.press("Continue Crates")
    pages.frames(2)
    assert pages.page.recording.path == typed
    to_the_menu(pages)
    assert typed.exists()


def test_the_library_finds_by_day_month_player_and_mark(pages):
    header, *rest = lines_of(bot_game(CRATES))
    metas = {
        "a": {"date": "2020-12-15T12:00:00"},
        "b": {"date": "2020-11-15T12:00:00", "players": ["Zoë"]},
        "c": {"date": "2020-10-15T12:00:00", "parent": {}, "rewinds": 1},
        "d": {},
    }
    for name, meta in metas.items():
        lines = [header | {"meta": meta}, *[{"note": "hint"}] * (name == "b"), *rest]
        save(pages.app.library.folder / f"{name}.jsonl", file_of(lines))
    pages.press("Replays")
    for words, name in {
        "DEC 2020": "a",
        "zoë": "b",
        "hints": "b",
        "rewound": "c",
        "today": "d",
    }.items():
        pages.part("Search").change(f"{words} crates")
        assert [row.title for row in pages.rows()] == [name]


def test_several_are_starred_deleted_and_brought_back_together(pages):
    pages.press("Replays")
    titles = [row.title for row in pages.rows()]
    pages.press("Select several")
    for index in (0, 1, 2, 1):
        pages.open_row(index)
    assert pages.says("2 of 4 selected")
    pages.press("Favourite")
    pages.press("Delete")
    assert [row.title for row in pages.rows()] == titles[1::2]
    pages.key("u", "v")
    assert {row.title for row in pages.rows()} == set(titles[::2])
    pages.press("Rename")
    pages.part("Rename").change("Kept")
    pages.part("Rename").submit()
    pages.frames()
    assert {row.end_icon for row in pages.rows()} == {"star"}
    assert "Kept" in [row.title for row in pages.rows()]
    pages.key("m", "a", "f", "escape")
    assert pages.says("No replay matches")


def test_a_long_ladder_is_climbed_a_level_at_a_time(pages):
    pages.get_ready("vatikan")
    while stronger := pages.part("Level").on.run:
        stronger()
    pages.press("Start")
    assert pages.page.game.seats(pages.state)[1].bot == pages.page.game.bots[0].name


def test_another_mode_does_not_get_the_seed_of_the_day(pages):
    pages.press("Daily SET")
    pages.choose("Mode", "Puzzle")
    pages.press("Start")
    assert pages.page.match.header.seed != seed_of(today())


def test_an_own_maze_is_offered_and_names_its_record(pages):
    rows = ["#######", "#P....#", "#.###.#", "#....G#", "#######"]
    save(pages.app.platform.home / "levels/pacman/Attic.lay", "\n".join(rows).encode())
    pages.get_ready("pacman")
    pages.choose("Maze", "Attic")
    assert pages.says("No best score yet")
    pages.press("Start")
    pages.key("right")
    pages.app.go_home()
    pages.press("Replays")
    assert "Pac-Man · Chase · Attic" in [row.title for row in pages.rows()]


def test_play_again_after_a_daily_says_first_that_it_will_not_count(pages):
    pages.press("Daily SET")
    pages.press("Start")
    verdict(pages)
    pages.key("f2")
    assert pages.says("will not count: only the first try")
