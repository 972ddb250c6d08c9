import errno
import io
import zipfile
from pathlib import Path

import attrs
import pytest

from tests.support.disks import full_disk
from tests.support.logs import notes_of, verdict_of
from tests.support.pages import Pages
from ticktape.play.extras import how_to_install
from ticktape.replay.links import link_to, read_link
from ticktape.replay.log import Log
from ticktape_ui.pages.library import LibraryPage
from ticktape_ui.pages.parts import Command, Placeholder
from ticktape_ui.pages.viewer import ViewerPage
from ticktape_ui.reel import FilmError
from ticktape_ui.sharing import Footage, Sharing

GAME = Path(__file__).parents[3] / "replays/pacman/chase-won.jsonl.gz"


class Device:
    """Keeps all that it is given."""

    def __init__(self, home, **changes):
        self.copied, self.files, self.takes, self.shown, self.camera_is_on = [], [], [], [], False
        sharing = Sharing(
            copy=lambda text, told: (self.copied.append(text), told(True)),
            hand_over=lambda file: self.files.append(file) or home / file.name,
            show_in_folder=self.shown.append,
            picture=self.camera,
            clip=self.camera,
        )
        self.pages = Pages(home, sharing=attrs.evolve(sharing, **changes))

    def camera(self, take):
        self.takes.append(take)
        self.camera_is_on = True
        try:
            yield from (Footage(0.25), None, Footage(0.5))
        finally:
            self.camera_is_on = False
        return Footage(1, b"film", ".gif")

    def watch(self, at=900):
        self.pages.app.watch(Log.load(GAME), at)
        self.pages.until(lambda: self.pages.page.playback.position == at)

    def share(self, at=900):
        self.watch(at)
        self.pages.press("Share")
        return self.pages


@pytest.fixture
def device(tmp_path):
    return Device(tmp_path)


def report(pages, words):
    pages.press("Report a bug")
    pages.part("Report a bug").change(words)
    pages.press("Save")


def test_the_result_shares_the_game_that_was_played(device):
    pages = device.pages
    pages.play("pacman", time_limit_s=1)
    pages.key_down("right")
    pages.until(lambda: pages.says("Play again"))
    ended = pages.state
    pages.press("Share")
    assert not pages.says("this moment")
    pages.press("Copy a link to the game")
    assert pages.says("The link is copied")
    assert verdict_of(device.copied[0].encode()).state == ended
    pages.key("escape")
    assert pages.says("Play again")


def test_the_viewer_links_to_its_moment_at_the_site_in_options(device):
    device.pages.press("Options")
    device.pages.part("Site").change("example.org/play")
    device.share().press("Copy a link to this moment")
    assert device.copied[0].startswith("https://example.org/play/#replay=")
    assert read_link(device.copied[0])[1] == 900


def test_the_apps_own_site_stands_in_for_none_and_for_a_bad_one(tmp_path):
    sent = []
    device = Device(tmp_path, site="http://here/app/", send_link=sent.append)
    device.pages.app.store.change(site="no address")
    device.share().press("Send a link to the game")
    assert sent[0].startswith("http://here/app/#replay=")


def test_the_library_saves_the_file_under_its_title(device, tmp_path):
    pages = device.pages
    pages.press("Replays")
    chosen = pages.page.chosen
    pages.press("Share")
    pages.press("Save the file")
    (file,) = device.files
    assert file.name == chosen.path.name
    assert Log.parse(file.data).entries == Log.load(chosen.path).entries
    pages.press("Show in folder")
    assert device.shown == [tmp_path / file.name]


def test_a_game_too_long_for_a_link_is_offered_as_a_file(device, monkeypatch):
    monkeypatch.setattr("ticktape.replay.links.MAX_LINK_LENGTH", 100)
    pages = device.share()
    assert pages.says("too long for a link")
    assert pages.says("Save the file")
    assert not pages.says("Copy")


def test_what_a_device_lacks_is_left_out(tmp_path):
    pages = Device(tmp_path, copy=None, clip=None).share()
    assert [one.label for one in pages.parts(Command)] == [
        "Save the file",
        "Save a picture",
        "Send as a challenge",
    ]


@pytest.mark.parametrize(
    ("at", "length", "seconds"), [(900, "10 s", 10), (0, "10 s", 10), (900, "Whole game", None)]
)
def test_a_clip_shows_progress_and_has_the_length_chosen(device, at, length, seconds):
    pages = device.share(at)
    pages.choose("Length", length)
    pages.press("Save a clip")
    assert pages.parts(Placeholder)[0].progress == 0.25
    pages.until(lambda: device.files)
    (take,), log = device.takes, Log.load(GAME)
    ticks = log.ticks_at(take.stop) - log.ticks_at(take.start)
    assert ticks == (60 * seconds if seconds else log.ticks_at(log.length))
    assert take.start <= at <= take.stop
    assert device.files[0].name == "chase-won.gif"


def test_cancel_stops_the_camera_and_saves_nothing(device):
    pages = device.share()
    pages.press("Save a clip")
    assert device.camera_is_on
    pages.press("Cancel")
    pages.frames(5)
    assert (device.camera_is_on, device.files, pages.page.title) == (False, [], "Share")


def test_where_a_touch_is_needed_a_slow_file_ends_with_a_button(tmp_path):
    device = Device(tmp_path, needs_touch=True)
    pages = device.share()
    pages.press("Save a picture")
    pages.until(lambda: pages.says("It is ready"))
    assert (device.files, device.takes[0].start, device.takes[0].stop) == ([], 900, 900)
    pages.press("Save")
    assert device.files[0].data == b"film"


def test_each_failure_is_a_sentence(tmp_path):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    def lacking(take):
        raise FilmError(f"a clip needs an extra. {how_to_install('video')}")

    pages = Device(tmp_path, hand_over=full, clip=lacking, copy=lambda _, told: told(False)).share()
    for command, words in (
        ("Save the file", "No space left on device."),
        ("Save a clip", 'A clip needs an extra. Run pip install -e ".[video]" in the checkout.'),
        ("Copy a link to the game", "was not copied"),
    ):
        pages.press(command)
        assert pages.says(words)
        pages.press("OK")


def test_a_report_from_the_viewer_shows_what_it_holds_and_can_be_sent(device):
    device.watch()
    pages, words = device.pages, 'A ghost went {"through"} me'
    report(pages, words)
    (saved,) = (pages.app.library.folder / "reports").iterdir()
    assert all(map(pages.says, (words, "Pac-Man · Chase", "Python 3", str(saved))))
    pages.press("Show in folder")
    pages.press("Copy")
    pages.press("Save as zip")
    assert device.shown == [saved]
    assert (
        zipfile.ZipFile(io.BytesIO(device.files[0].data)).read("report.jsonl") == saved.read_bytes()
    )
    for sent in (device.copied[0].encode(), device.files[0].data):
        ((at, note),) = Log.parse(sent).remarks
        assert (at, note.details["text"]) == (900, words)


def test_a_report_that_the_disk_refuses_can_still_be_copied(device):
    pages = device.pages
    pages.play("set")
    pages.key("escape")
    with full_disk():
        report(pages, "Stuck")
    assert pages.says("No space left on device.")
    assert not pages.says("Show in folder")
    pages.press("Copy")
    assert notes_of(device.copied[0].encode(), "report")[0][1]["text"] == "Stuck"


@pytest.mark.parametrize("field", ["Path", "Link"])
def test_a_pasted_link_opens_at_its_moment_and_is_kept_once(tmp_path, field):
    pages = Device(tmp_path, choose_files=print if field == "Link" else None).pages
    link = link_to(Log.load(GAME), at=77)
    pages.press("Replays")
    for _ in range(2):
        pages.press("Import")
        for text in (link[:300], f" {link} "):
            pages.part(field).change(text)
            pages.part(field).submit()
            assert isinstance(pages.page, ViewerPage) != pages.says("it is cut off")
        assert (pages.page.playback.target, pages.page.playback.playing) == (77, False)
        pages.key("escape")
    assert [row.title for row in pages.rows() if "Imported" in row.detail] == [
        "Pac-Man from a link"
    ]


def test_ctrl_v_opens_the_copied_link(tmp_path):
    pages = Device(tmp_path, paste=lambda: link_to(Log.load(GAME), at=77)).pages
    pages.press("Replays")
    pages.press("Import")
    pages.key_down("v", ctrl=True)
    assert pages.page.playback.target == 77


def test_the_library_moves_to_another_device_as_one_zip(device, tmp_path):
    pages = device.pages
    pages.play("set")
    pages.key("right")
    pages.app.go_home()
    pages.press("Replays")
    pages.press("Save all")
    pages.until(lambda: device.files)
    (saved := tmp_path / device.files[0].name).write_bytes(device.files[0].data)
    (junk := tmp_path / "junk.txt").write_text("hello")
    other = Device(
        tmp_path / "other", choose_files=lambda chosen: chosen([junk, saved, GAME])
    ).pages
    for label in ("Replays", "Import", "Choose files"):
        other.press(label)
    other.until(lambda: other.says("Imported 2 replays, and left out 4 that you have"))
    assert other.says("junk.txt")
    assert isinstance(other.page, LibraryPage)
    own = [one for one in other.app.library.listings() if one.can_continue]
    assert [one.facts.game for one in own] == ["set"]
