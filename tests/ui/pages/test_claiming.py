import re

import pytest

from tests.scores.impostor import http, impostor
from tests.server.games import game
from tests.server.servers import in_a_thread
from tests.support.disks import full_disk
from tests.support.pages import Pages
from ticktape.scores.http import HttpTransport


class Overheard(HttpTransport):
    def __init__(self):
        self.requests = []

    def exchange(self, request):
        self.requests.append(request)
        return super().exchange(request)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with in_a_thread(f"sqlite:///{tmp_path_factory.mktemp('server')}/scores") as served:
        yield served


@pytest.fixture
def server(shared_server):
    shared_server.reset()
    return shared_server


@pytest.fixture
def device(tmp_path, server):
    def with_options(folder, address=server.url):
        pages = Pages(tmp_path / folder, transport=Overheard())
        pages.app.store.change(server=address, player_name="Ann")
        pages.press("Options")
        return pages

    return with_options


def claim(pages):
    pages.press("Claim or link this name")
    pages.press("Claim this name")
    pages.frames()


def finish(pages, data):
    (path := pages.app.platform.home / "game.jsonl").write_bytes(data)
    pages.app.scores.submit(path)
    pages.frames(3)


def link(pages, code):
    pages.part("Code").change(code)
    pages.press("Link this device")
    pages.frames()


def test_a_score_under_a_claimed_name_waits_until_the_device_is_linked(device, server):
    phone, tablet = device("phone"), device("tablet")
    claim(phone)
    assert phone.says("“Ann” is yours")
    finish(tablet, game())
    assert tablet.says("or link this device if the name is yours. 1 score is waiting.")

    phone.press("Link another device")
    (code,) = (text for text in phone.texts() if re.fullmatch(r"\w{4}-\w{4}", text))
    tablet.press("Claim or link this name")
    link(tablet, "ünknown\n")
    assert tablet.says("That code is wrong")
    assert server.names() == []
    link(tablet, f" {code.lower()} ")
    tablet.until(lambda: tablet.app.scores.sent)
    assert [(one["name"], one["claimed"]) for one in server.board()["scores"]] == [("Ann", True)]
    phone.frames(1, 601)
    assert not phone.says(code)


def test_or_until_the_player_takes_another_name(device, server):
    claim(device("phone"))
    other = device("other")
    finish(other, game())
    other.part("Player name").change("Annie")
    other.part("Player name").submit()
    other.until(lambda: other.app.scores.sent)
    assert server.names() == ["Annie"]


def test_one_who_claims_too_late_is_told_and_can_link(device):
    slow = device("slow")
    slow.press("Claim or link this name")
    claim(device("quick"))
    slow.press("Claim this name")
    slow.until(lambda: slow.says("Link this device"))


def test_a_key_outlasts_the_app_and_goes_to_its_own_server_alone(device, server):
    claim(device("phone"))
    phone = device("phone")
    (file,) = phone.app.platform.home.glob("scores/keys/*.key")
    key = file.read_text().strip()
    finish(phone, game())
    assert server.names() == ["Ann"]

    with impostor(lambda _: http(200, {"claimed": False, "yours": False})) as elsewhere:
        phone.app.store.change(server=elsewhere.url)
        claim(phone)
        finish(phone, game(seed=2))
    requests = phone.app.platform.transport.requests
    assert {one.url.split("/v1/")[0] for one in requests if key in str(one.headers)} == {server.url}
    assert not any(key in one.url for one in requests)
    files = [one for one in phone.app.platform.home.rglob("*") if one.is_file()]
    assert [one for one in files if key.encode() in one.read_bytes()] == [file]


def test_a_name_is_not_claimed_with_a_key_that_cannot_be_kept(device, server):
    phone = device("phone")
    with full_disk():
        claim(phone)
    assert phone.says("key cannot be kept")
    assert server.get("/v1/names", name="Ann").json() == {"claimed": False, "yours": False}


def test_a_server_from_before_names_is_said_to_need_an_upgrade(device):
    no_route = http(404, {"code": "bad_request", "reason": "there is no such route"})
    with impostor(lambda _: no_route) as old:
        phone = device("phone", old.url)
        phone.press("Claim or link this name")
        assert phone.says("needs an upgrade")
