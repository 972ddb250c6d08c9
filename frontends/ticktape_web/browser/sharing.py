"""What a browser can do to share."""

import asyncio
import shutil
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import js
from pyodide.ffi import to_js
from ticktape_js import sharing

from ticktape.play.titles import usable_title
from ticktape.replay.files import write_new
from ticktape_ui.sharing import File, Sharing
from ticktape_web.browser import filming

_CHOSEN = Path(gettempdir(), "chosen")
_LONGEST_NAME = 200
_awaited: set[asyncio.Task[None]] = set()


def browser_sharing() -> Sharing:
    return Sharing(
        copy=lambda text, told: _start(_told(sharing.copy(text), told)),
        send_link=sharing.sendLink if sharing.hasShareSheet() else None,
        hand_over=_hand_over,
        picture=filming.picture,
        clip=filming.clip,
        choose_files=lambda chosen: take_files(sharing.chooseFiles(), chosen),
        site=js.location.origin + js.location.pathname,
        needs_touch=True,
    )


def take_files(reading: Any, chosen: Callable[[Sequence[Path]], object]) -> None:
    """`reading` promises names and contents, which `chosen` is then given as files."""
    _start(_taken(reading, chosen))


def _hand_over(file: File) -> None:
    sharing.handOver(file.name, file.media_type, to_js(file.data))


def _start(waiting: Coroutine[Any, Any, None]) -> None:
    """The call that it waits for is made before this, while the touch still counts."""
    task = asyncio.ensure_future(waiting)
    _awaited.add(task)
    task.add_done_callback(_awaited.discard)


async def _told(copying: Any, told: Callable[[bool], object]) -> None:
    told(await copying)


async def _taken(choosing: Any, chosen: Callable[[Sequence[Path]], object]) -> None:
    files = await choosing
    shutil.rmtree(_CHOSEN, ignore_errors=True)
    paths = []
    for name, data in files:
        path = _CHOSEN / usable_title(name, _LONGEST_NAME)
        paths.append(write_new(path, data.to_bytes()) if data else path)
    if paths:
        chosen(paths)
