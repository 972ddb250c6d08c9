import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from html.parser import HTMLParser

import attrs
import pytest

from tests.server.boards import NEXT_PUZZLE, PUZZLE, fill
from tests.server.games import bare, file_of, game, lines_of, run_on, score_of, tile, with_header
from tests.server.servers import in_a_thread
from tests.support.logs import verdict_of
from ticktape.engine.registry import GAMES


def test_a_posted_game_is_on_its_board_with_its_replay(server):
    slow, quick = game(bot="fast"), game()
    first, second = server.post(slow, "Bo"), server.post(gzip.compress(quick), "Ann")
    assert (first.status_code, second.status_code) == (201, 201)
    assert second.json() == {"id": second.json()["id"], "score": score_of(quick), "rank": 1}
    shown = [(line["rank"], line["name"], line["score"]) for line in server.board()["scores"]]
    assert shown == [(1, "Ann", score_of(quick)), (2, "Bo", score_of(slow))]
    for encoding in ("gzip", "identity"):
        path, headers = f"/v1/replays/{first.json()['id']}", {"Accept-Encoding": encoding}
        assert lines_of(server.http.get(path, headers=headers).content)[1:] == lines_of(slow)[1:]


def test_the_same_game_is_one_entry_under_its_first_name(server):
    first, again = server.post(game(), "Ann"), server.post(file_of(bare(game())), "Mallory")
    assert (again.status_code, again.json()) == (200, first.json())
    assert (server.names(), server.board()["total"]) == (["Ann"], 1)


def test_the_same_game_at_the_same_moment_is_one_entry(server):
    data = game()
    with ThreadPoolExecutor(12) as crowd:
        answers = list(crowd.map(lambda number: server.post(data, f"P{number}"), range(12)))
    assert sorted(answer.status_code for answer in answers) == [200] * 11 + [201]
    assert server.board()["total"] == len(server.names()) == 1


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (lambda: with_header(game(), seed=2), 422, "edited"),
        (lambda: with_header(game(), meta={"bot": "x"}), 422, "bot"),
        (lambda: with_header(game(), game="\ud800"), 422, "Unicode"),
        (lambda: b"\x00\xff junk", 422, "not a Ticktape replay"),
        (lambda: b" " * (5 << 20), 413, "4 MiB"),
        (lambda: iter([b" " * (1 << 20)] * 5), 413, "4 MiB"),
        (lambda: file_of([bare(game())[0], {"event": "tick", "count": 10**7}]), 413, "events"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(server, data, status, words):
    answer = server.post(data())
    assert answer.status_code == status
    assert words in answer.json()["reason"]
    assert server.names() == []


def test_each_game_mode_and_rules_number_has_its_own_board(server):
    server.post(game(), "Puzzler")
    server.post(game(mode="full"), "Dealer")
    server.post(game("pacman", bot="idle"), "Eaten")
    fill(server.engine, [("Later", 5)], NEXT_PUZZLE)
    assert server.names("SET") == server.names(mode="puzzle", rules=PUZZLE.rules) == ["Puzzler"]
    assert server.names(mode="full") == ["Dealer"]
    assert (server.names("pacman"), server.names("pacman", mode="still")) == (["Eaten"], [])
    assert server.names("vatikan") == []


def test_the_boards_of_older_rules_stay(server, monkeypatch):
    server.post(game(), "Old")
    fill(server.engine, [("New", 5)], NEXT_PUZZLE)
    old, get = GAMES.get("set"), GAMES.get
    new = attrs.evolve(old, rules=NEXT_PUZZLE.rules, previous=old)
    monkeypatch.setattr(GAMES, "get", lambda name: new if name == "set" else get(name))
    assert (server.names(), server.names(rules=old.rules)) == (["New"], ["Old"])
    assert {f"Rules {old.rules}", f"Rules {new.rules}", "Old"} <= set(
        Document(server.get("/", game="set", rules=old.rules).text).texts
    )


def test_a_days_replays_are_withheld_until_it_ends(server):
    server.now = datetime(2026, 3, 14, 23, 59, tzinfo=UTC)
    replay = f"/v1/replays/{server.post(game(mode='daily', seed=20260314)).json()['id']}"
    assert server.post(game(mode="daily", seed=20260315)).status_code == 422
    assert server.board(mode="daily")["scores"][0]["withheld"]
    assert (server.get(replay).status_code, server.get(replay).headers["Retry-After"]) == (
        403,
        "61",
    )
    assert replay[1:] not in server.get("/", game="set", mode="daily").text

    server.now = datetime(2026, 3, 15, tzinfo=UTC)
    assert server.get(replay).status_code == 200
    assert replay[1:] in server.get("/", game="set", mode="daily", day="2026-03-14").text
    server.post(game(mode="daily", seed=20260314, bot="fast"), "Offline")
    yesterday = server.board(mode="daily", day="2026-03-14")["scores"]
    marks = [(line["name"], line["late"], line["withheld"]) for line in yesterday]
    assert marks == [("Ann", False, False), ("Offline", True, False)]
    assert server.names(mode="daily") == []


def test_a_player_finds_their_scores_however_they_type_their_name(server):
    fill(server.engine, [("Zoë", 10), ("Bo", 30), ("Zoë", 20), ("Zo%", 40)])
    found = server.board(name=" ZOE\u0308 ")
    assert [(line["score"], line["rank"]) for line in found["scores"]] == [(20, 3), (10, 4)]
    assert (found["total"], server.board(name="Zoë", offset=1)["scores"][0]["score"]) == (2, 10)
    assert server.names(name="Zo%") == ["Zo%"]


@pytest.mark.parametrize("name", ["李小龍", "ليلى", "👩‍👩‍👧", "x" * 40, "'); DROP TABLE scores;--"])
def test_a_name_may_be_in_any_script(server, name):
    assert server.post(game(), name).status_code == 201
    assert server.names(name=name) == [name]


@pytest.mark.parametrize("query", ["", "name=%20", "name=a%00", "name=%FF", "name=" + "x" * 41])
def test_a_bad_name_is_refused(server, query):
    answer = server.http.post(f"/v1/scores?{query}", content=game())
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_name")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/v1/scores/pacmen", 404, "pacman"),
        ("/v1/scores/set?mode=puzle", 404, "puzzle"),
        ("/v1/scores/set?rules=99", 404, "rules"),
        ("/v1/scores/set?mode=daily&day=soon", 422, "YYYY-MM-DD"),
        ("/v1/scores/set?day=2026-01-01", 422, "each day"),
        ("/v1/scores/set?limit=101", 422, "limit"),
        ("/v1/scores/set?offset=99999999999999999999", 422, "offset"),
        ("/v1/scores/set?name=%00", 422, "control"),
        ("/v1/replays/%00", 404, "no score"),
        ("/v1/replays/" + "0" * 24, 404, "no score"),
        ("/v1/tiles?game=set", 404, "no shared levels"),
        ("/v2/scores", 404, "route"),
    ],
)
def test_a_bad_question_is_answered_with_the_cause(server, path, status, words):
    answer = server.http.get(path)
    assert answer.status_code == status
    assert words in answer.json()["reason"]


def test_a_run_on_shared_tiles_is_ranked_once_they_are_shared(server):
    run = run_on(tile("extra"))
    assert (server.get("/v1/tiles").json()["tiles"], server.post(run).status_code) == ([], 422)
    server.store.add_level(GAMES.get("lemmings"), tile("extra"))
    assert server.get("/v1/tiles").json()["tiles"] == [tile("extra")]
    assert server.post(run).status_code == 201


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.attributes = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_shows_a_board_with_links_and_names_stay_text(server):
    name = '"><script>alert(1)</script>$body'
    score_id = server.post(game(), name).json()["id"]
    page = Document(server.get("/", game="set", name=name).text)
    assert "script" not in page.tags
    assert {name, str(score_of(game()))} <= set(page.texts)
    assert {("href", f"v1/replays/{score_id}"), ("value", name)} <= set(page.attributes)
    lost = server.get("/", game="<script>")
    assert (lost.status_code, "script" in Document(lost.text).tags) == (404, False)


def test_without_the_app_a_score_opens_as_a_link_that_holds_it(server):
    score_id = server.post(game()).json()["id"]
    assert ("href", f"?score={score_id}") in Document(server.get("/", game="set").text).attributes
    (link,) = (t for t in Document(server.get("/", score=score_id).text).texts if "#replay=" in t)
    assert verdict_of(link.encode()).state.score == score_of(game())
    assert server.get("/", score="<b>").status_code == 404


def test_with_the_app_a_score_opens_in_its_viewer_unless_it_is_withheld(tmp_path):
    with in_a_thread(f"sqlite:///{tmp_path / 'scores'}", site={"index.html": b""}) as server:
        server.now = datetime(2026, 3, 14, 23, 59, tzinfo=UTC)
        usual = server.post(game()).json()["id"]
        daily = server.post(game(mode="daily", seed=20260314)).json()["id"]
        assert f'href="app/#score={usual}"' in server.get("/", game="set").text
        assert daily not in server.get("/", game="set", mode="daily").text
        withheld = server.get("/", score=daily)
        assert (withheld.status_code, "#replay=" in withheld.text) == (403, False)


def test_every_link_of_the_page_leads_to_a_page(server):
    fill(server.engine, [("Ann", score) for score in range(30)])
    seen, texts = ["?game=set&mode=daily&day=0001-01-01", ""], set()
    for link in seen:
        page = Document(server.http.get(f"/{link}").raise_for_status().text)
        texts.update(page.texts)
        links = {to for name, to in page.attributes if name == "href" and to.startswith("?")}
        links = {to for to in links if "score=" not in to}  # Made-up scores have no replays.
        seen += [to for to in links - set(seen) if "day=" not in to and "name=" not in to]
    assert {"1–25 of 30", "26–30 of 30", "No scores yet. Be the first."} <= texts
