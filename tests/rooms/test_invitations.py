import pytest

from ticktape.engine import DataError
from ticktape.rooms.invitations import Invitation, read_invitation

HOME = "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("ABC234", ""),
        (" abc-234\n", ""),
        ("abc\u00a0234", ""),
        (f"{HOME}/app/#room=ABC234", HOME),
        (f"{HOME}/app/index.html?from=chat#room=abc234", HOME),
        ("192.168.1.20:8000/app#room=ABC234", HOME),
        (f"Come and play ({HOME}/app/#room=ABC234). See you!", HOME),
        (f"<{HOME}/app/#room=ABC234>", HOME),
        ("https://example.org/games/app/#room=ABC234", "https://example.org/games"),
        ("https://example.org/apples/#room=ABC234", ""),
        ("https://example.org/#room=ABC234&server=http%3A%2F%2F192.168.1.20%3A8000", HOME),
    ],
)
def test_a_code_or_a_link_is_read_as_people_pass_it_on(text, server):
    assert read_invitation(text) == Invitation("ABC234", server)


@pytest.mark.parametrize("site", ["", f"{HOME}/app/", "https://example.org/", "https://a.org/app/"])
@pytest.mark.parametrize("server", [HOME, "http://[fd00::1]:8000", "https://example.org/a%20b"])
def test_a_link_leads_to_its_room_from_any_site(site, server):
    room = Invitation("ABC234", server)
    assert room.link(site).startswith(site)
    assert read_invitation(room.link(site)) == room


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "code or link is needed"),
        (f"{HOME}/app/#room=", "code or link is needed"),
        ("ABC23", "6 letters and digits"),
        ("ABC230", "without 0"),
        (f"{HOME}/app/#room=../../x", "is no room's code"),
        ("#room=ABC234&server=ftp://example.org", "begins with http"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(DataError, match=cause):
        read_invitation(text)
