import importlib
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from PIL import Image

from ticktape.replay.log import Log
from ticktape_ui.sharing import File

REPLAYS = Path(__file__).parents[2] / "replays"


@pytest.mark.parametrize("game", ["pacman/chase-won.jsonl.gz", "lemmings/stream-not-tapped.jsonl"])
def test_a_picture_of_the_moment_goes_to_downloads(app, tmp_path, monkeypatch, game):
    monkeypatch.setattr("ticktape_desktop.sharing.user_downloads_path", lambda: tmp_path / "down")
    app.ui.watch(Log.load(REPLAYS / game), 30)
    app.settle()
    app.press("Share")
    app.press("Save a picture")
    app.until(lambda: app.says("Show in folder"))
    (saved,) = (tmp_path / "down").iterdir()
    with Image.open(saved) as picture:
        assert picture.size == (1024, 768)
        assert len(picture.crop((200, 200, 800, 600)).getcolors(1 << 20)) > 50


def test_a_link_goes_by_the_clipboard_from_share_to_import(app):
    app.ui.watch(Log.load(REPLAYS / "set/puzzle-won.jsonl"), 0)
    app.settle()
    for name in ("Share", "Copy a link to this moment"):
        app.press(name)
    app.ui.go_home()
    app.settle()
    for name in ("Replays", "Import", "Paste a link"):
        app.press(name)
    assert (app.page.game.name, app.page.playback.playing) == ("set", False)


class JavaError(Exception):
    innermessage = "No space left on device"


@pytest.fixture
def android(monkeypatch):
    """Stands in for pyjnius: each Java class is a mock, by the last part of its name."""
    classes = mock.Mock()
    classes.VERSION.SDK_INT = 34
    jnius = SimpleNamespace(
        autoclass=lambda name: getattr(classes, name.replace("$", ".").rpartition(".")[2]),
        cast=lambda _, value: value,
        JavaException=JavaError,
    )
    monkeypatch.setattr(sys, "getandroidapilevel", lambda: 24, raising=False)
    monkeypatch.setitem(sys.modules, "jnius", jnius)
    importlib.reload(importlib.import_module("ticktape_kivy.share_sheet"))
    classes.sharing = importlib.import_module("ticktape_kivy.sharing").open_sharing()
    classes.resolver = classes.PythonActivity.mActivity.getContentResolver()
    return classes


def test_android_sends_a_file_from_downloads_by_the_share_sheet(android):
    assert android.sharing.hand_over(File("a.jsonl.gz", b"game")) is None
    android.ContentValues().put.assert_any_call("_display_name", "a.jsonl.gz")
    stream, intent = android.resolver.openOutputStream(), android.Intent()
    assert stream.mock_calls == [mock.call.write(b"game"), mock.call.close()]
    intent.setType.assert_called_once_with("application/gzip")
    intent.putExtra.assert_called_once_with(
        "android.intent.extra.STREAM", android.resolver.insert()
    )
    android.Intent.createChooser.assert_called_once_with(intent, None)
    android.PythonActivity.mActivity.startActivity.assert_called_once()


def test_android_sends_a_link_as_text(android):
    android.sharing.send_link("https://example.org/#replay=H4sI")
    android.String.assert_called_once_with("https://example.org/#replay=H4sI")
    android.Intent().putExtra.assert_called_once_with("android.intent.extra.TEXT", android.String())


def test_a_full_android_leaves_no_part_of_a_file(android):
    android.resolver.openOutputStream().write.side_effect = JavaError
    with pytest.raises(OSError, match="No space"):
        android.sharing.hand_over(File("a.png", b"picture"))
    android.resolver.delete.assert_called_once_with(android.resolver.insert(), None, None)
    android.PythonActivity.mActivity.startActivity.assert_not_called()


def test_an_old_android_saves_to_the_apps_own_folder(android, tmp_path, monkeypatch):
    android.VERSION.SDK_INT = 28
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert android.sharing.hand_over(File("a.png", b"picture")).read_bytes() == b"picture"
