"""What the window can do to share, on a desktop and on Android."""

import sys
from collections.abc import Callable

import attrs

from ticktape.play.background import Steps
from ticktape_ui.reel import Take
from ticktape_ui.sharing import Footage, Sharing


def open_sharing() -> Sharing:
    if hasattr(sys, "getandroidapilevel"):
        from ticktape_kivy import share_sheet

        sharing = Sharing(
            copy=_copy, send_link=share_sheet.send_link, hand_over=share_sheet.hand_over
        )
    else:
        from ticktape_desktop.sharing import desktop_sharing

        sharing = desktop_sharing(_copy)
    return attrs.evolve(sharing, paste=_paste, picture=_picture)


def _copy(text: str, told: Callable[[bool], object]) -> None:
    from kivy.core.clipboard import Clipboard  # Starting it would hold up the first frame.

    works = type(Clipboard).__name__ not in ("NoneType", "ClipboardDummy")
    if works:
        Clipboard.copy(text)
    told(works)


def _paste() -> str:
    from kivy.core.clipboard import Clipboard

    return (Clipboard and Clipboard.paste()) or ""


def _picture(take: Take) -> Steps[Footage]:
    from ticktape_kivy.export.stills import picture

    return picture(take)
