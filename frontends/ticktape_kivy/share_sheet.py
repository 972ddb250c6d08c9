"""Android's share sheet, through pyjnius."""

import errno
from pathlib import Path
from typing import Any

from jnius import JavaException, autoclass, cast

from ticktape.replay.files import write_new
from ticktape_ui.sharing import File

_OPEN_DOWNLOADS_FROM_API = 29


def send_link(link: str) -> None:
    text = cast("java.lang.CharSequence", autoclass("java.lang.String")(link))
    _open_sheet("text/plain", "android.intent.extra.TEXT", text)


def hand_over(file: File) -> Path | None:
    """Other apps can read only a file that has a content address, as one in Downloads has."""
    if autoclass("android.os.Build$VERSION").SDK_INT < _OPEN_DOWNLOADS_FROM_API:
        return write_new(Path.home() / "Downloads" / file.name, file.data)
    try:
        address = cast("android.os.Parcelable", _download(file))
        _open_sheet(file.media_type, "android.intent.extra.STREAM", address)
    except JavaException as error:
        raise OSError(errno.EIO, str(error.innermessage or error)) from None
    return None


def _download(file: File) -> Any:
    """Android numbers the name if it is taken."""
    resolver = _activity().getContentResolver()
    values = autoclass("android.content.ContentValues")()
    values.put("_display_name", file.name)
    values.put("mime_type", file.media_type)
    downloads = autoclass("android.provider.MediaStore$Downloads").EXTERNAL_CONTENT_URI
    address = resolver.insert(downloads, values)
    if address is None:
        raise OSError(errno.EIO, "the Downloads folder does not take it")
    try:
        stream = resolver.openOutputStream(address)
        try:
            stream.write(file.data)
        finally:
            stream.close()
    except JavaException:
        resolver.delete(address, None, None)
        raise
    return address


def _open_sheet(kind: str, extra: str, content: Any) -> None:
    intents = autoclass("android.content.Intent")
    intent = intents()
    intent.setAction(intents.ACTION_SEND)
    intent.setType(kind)
    intent.putExtra(extra, content)
    intent.addFlags(intents.FLAG_GRANT_READ_URI_PERMISSION)
    _activity().startActivity(intents.createChooser(intent, None))


def _activity() -> Any:
    return autoclass("org.kivy.android.PythonActivity").mActivity
