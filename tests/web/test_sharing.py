"""On a touch screen over plain HTTP, which has neither the modern clipboard nor a share sheet."""

import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.support.browser import INSECURE_HOST, PHONE, Tab, new_profile
from ticktape.replay.links import link_to, read_link
from ticktape.replay.log import Log

GAME = Path(__file__).parents[2] / "replays/pacman/chase-caught.jsonl.gz"
STAND_IN_SHEET = """refusal => {
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => {
    window.offered = [files[0].name, files[0].type, navigator.userActivation.isActive];
    if (refusal) throw new DOMException("", refusal);
  };
}"""


@pytest.fixture(scope="module")
def phone(browser, site_url):
    opened = Tab(new_profile(browser, PHONE), site_url.replace("127.0.0.1", INSECURE_HOST))
    yield opened
    assert opened.errors == []


def press(tab, name, then):
    """The app ignores a tap that comes just after something new has appeared."""
    for _ in range(100):
        tab.button(name).tap()
        tab.page.wait_for_timeout(100)
        if then():
            return
    raise AssertionError(f"{name} did nothing")


def open_page(tab, button, sign):
    press(tab, button, lambda: not tab.button(button).count() or tab.button(sign).count())
    tab.button(sign).wait_for()


def share(tab, at):
    tab.go(link_to(Log.load(GAME), at=at).partition("#")[2])
    tab.until(lambda shown: shown["at"] == at)
    open_page(tab, "Share", "Save the file")


def saved_by(tab, button):
    with tab.page.expect_download() as download:
        press(tab, button, lambda: button != "Save" or not tab.button("Save").count())
    return download.value


def open_library(tab):
    while not tab.button("Replays").count():
        tab.page.keyboard.press("Escape")
        tab.page.wait_for_timeout(100)
    open_page(tab, "Replays", "Import")


def test_a_copied_link_is_to_this_site_and_can_be_pasted_into_import(phone):
    share(phone, 300)
    phone.button("Copy a link to this moment").tap()
    phone.page.get_by_text("The link is copied").first.wait_for()
    site = phone.page.url.partition("#")[0]
    open_library(phone)
    open_page(phone, "Import", "Choose files")
    field = phone.page.get_by_role("textbox", name="Link")
    field.press("Control+V")
    assert field.input_value().startswith(f"{site}#replay=")
    assert read_link(field.input_value())[1] == 300
    field.press("Enter")
    phone.until(lambda shown: shown["at"] == 300)


def test_a_picture_ends_with_a_button_that_downloads_it(phone):
    share(phone, 301)
    phone.button("Save a picture").tap()
    download = saved_by(phone, "Save")
    with Image.open(download.path()) as picture:
        assert (download.suggested_filename, picture.format) == ("Pac-Man.png", "PNG")


def test_the_library_goes_out_as_a_zip_and_files_come_in_by_the_chooser(phone, tmp_path):
    open_library(phone)
    phone.button("Save all").tap()
    saved_by(phone, "Save").save_as(saved := tmp_path / "saved.zip")
    with zipfile.ZipFile(saved, "a") as archive:
        count = len(archive.namelist())
        archive.write(GAME, "Ticktape replays/played/My best!.jsonl.gz")
    open_page(phone, "Import", "Choose files")
    with phone.page.expect_file_chooser() as chooser:
        phone.button("Choose files").tap()
    chooser.value.set_files(saved)
    phone.page.get_by_text(f"Imported 1 replay, and left out {count}").first.wait_for()
    phone.page.get_by_text("My best!").first.wait_for()


def test_a_share_sheet_gets_the_file_and_one_that_refuses_it_gives_way_to_a_download(phone):
    share(phone, 302)
    phone.page.evaluate(STAND_IN_SHEET, None)
    press(phone, "Save the file", lambda: phone.page.evaluate("window.offered"))
    assert phone.page.evaluate("window.offered") == ["Pac-Man.jsonl.gz", "application/gzip", True]
    phone.page.evaluate(STAND_IN_SHEET, "NotAllowedError")
    downloaded = Log.load(saved_by(phone, "Save the file").path())
    assert list(downloaded.events()) == list(Log.load(GAME).events())
