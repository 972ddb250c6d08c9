from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.server.games import game
from tests.server.servers import in_a_thread
from tests.server.test_copies import operator
from ticktape_server.tables import METADATA

PHONE, TABLET, STRANGER = ({"Authorization": f"Bearer {letter * 43}"} for letter in "pts")


def ask(server, route, device, name="Ann", code=None):
    headers = device | ({"Link-Code": code} if code else {})
    return server.http.post(f"/v1/names{route}", params={"name": name}, headers=headers)


def has_it(server, device):
    return server.http.get("/v1/names?name=Ann", headers=device).json()["yours"]


def new_code(server):
    return ask(server, "/codes", PHONE).json()["code"]


def test_only_the_owner_posts_under_a_claimed_name_and_earlier_scores_stay_unmarked(server):
    server.post(game(bot="fast"), "Ann")
    assert [ask(server, "", one).status_code for one in (PHONE, PHONE, STRANGER)] == [201, 200, 403]
    for name in ("Ann", " aNN ", "\uff21nn", "An\u200bn", "Ann\ufe0f", "Ann\u3164"):
        for headers in ({}, STRANGER):
            refused = server.post(game(), name, headers=headers)
            assert (refused.status_code, refused.json()["code"]) == (403, "bad_name")
        assert ask(server, "", STRANGER, name).status_code == 403
    assert server.post(game(), "ann", headers=PHONE).status_code == 201
    assert server.post(game(bot="slow"), "Anna", headers=PHONE).status_code == 201
    marks = [(line["name"], line["claimed"]) for line in server.board()["scores"]]
    assert marks == [("ann", True), ("Ann", False), ("Anna", False)]
    assert server.get("/", game="set").text.count("✓") == 1


def test_of_claims_at_the_same_moment_one_wins(server):
    devices = [{"Authorization": f"Bearer {number:043}"} for number in range(8)]
    with ThreadPoolExecutor(8) as crowd:
        statuses = list(crowd.map(lambda one: ask(server, "", one).status_code, devices))
    assert sorted(statuses) == [201] + [403] * 7
    assert [has_it(server, one) for one in devices] == [status == 201 for status in statuses]


def test_a_code_links_one_device_to_its_own_name(server):
    ask(server, "", PHONE)
    ask(server, "", PHONE, "Bo")
    assert ask(server, "/codes", STRANGER).status_code == 403
    replaced, code = new_code(server), new_code(server)
    assert ask(server, "/devices", TABLET, code=replaced).status_code == 403
    assert ask(server, "/devices", TABLET, "Bo", code).status_code == 403
    for _ in range(2):
        assert ask(server, "/devices", TABLET, code=code.lower().replace("-", " ")).is_success
    assert ask(server, "/devices", STRANGER, code=code).status_code == 403
    assert [has_it(server, one) for one in (PHONE, TABLET, STRANGER, {})] == [1, 1, 0, 0]


def test_a_code_expires(server):
    ask(server, "", PHONE)
    server.now = datetime(2026, 3, 14, tzinfo=UTC)
    code = new_code(server)
    server.now += timedelta(minutes=10)
    assert ask(server, "/devices", TABLET, code=code).status_code == 403
    server.now -= timedelta(seconds=1)
    assert ask(server, "/devices", TABLET, code=code).status_code == 200


def test_no_key_or_code_is_stored(server):
    ask(server, "", PHONE)
    code = new_code(server)
    with server.engine.connect() as connection:
        stored = str([connection.execute(one.select()).all() for one in METADATA.sorted_tables])
    assert "ann" in stored
    assert not any(secret in stored for secret in ("p" * 43, code, code.replace("-", "")))


@pytest.mark.parametrize("key", [None, "Bearer short", "Basic " + "p" * 43])
def test_a_claim_needs_a_key(server, key):
    assert ask(server, "", {"Authorization": key} if key else {}).status_code == 401
    assert server.post(game(), headers={"Authorization": key} if key else {}).status_code == 201


def test_guessing_is_limited_and_holds_up_no_score():
    with in_a_thread(None, name_posts_per_minute=3) as server:
        server.store.claims.claim("Ann", "p" * 43)
        guesses = [ask(server, "/devices", STRANGER, code="2345-6789") for _ in range(4)]
        assert [guess.status_code for guess in guesses] == [403, 403, 403, 429]
        assert int(guesses[-1].headers["Retry-After"]) > 0
        assert server.post(game(), headers=PHONE).status_code == 201


def test_the_operator_helps_a_player_who_lost_every_device_or_frees_the_name(server):
    ask(server, "", PHONE)
    stolen = new_code(server)
    code = operator(server, "reset-name", "ANN").split()[-1]
    assert server.post(game(), headers=PHONE).status_code == 403
    assert ask(server, "", STRANGER).status_code == 403
    assert ask(server, "/devices", STRANGER, code=stolen).status_code == 403
    assert ask(server, "/devices", TABLET, code=code).status_code == 200
    assert server.post(game(), headers=TABLET).status_code == 201
    operator(server, "reset-name", "Ann", "--free")
    assert ask(server, "", STRANGER).status_code == 201
    assert not has_it(server, TABLET)


def test_a_page_of_another_origin_may_send_a_key_and_a_code(server):
    asked = {
        "Origin": "https://example.org",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,link-code",
    }
    allowed = server.http.options("/v1/names/devices", headers=asked).raise_for_status().headers
    assert allowed["Access-Control-Allow-Headers"] == "authorization,link-code"
    refused = ask(server, "/codes", STRANGER | {"Origin": "https://example.org"})
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (403, "*")
