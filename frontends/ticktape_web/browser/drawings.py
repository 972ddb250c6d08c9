"""Keeps a view in each element that holds a scene."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from ticktape_js import dom

from ticktape.play.background import Background
from ticktape_ui.pages.parts import Thumbnail
from ticktape_web.browser.pages.markup import Drawing, ShownBoard, ShownPicture
from ticktape_web.browser.views import BoardView, PictureView, still_of

_KEPT_THUMBNAILS = 120


class Drawings:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._wanted: Mapping[int, Drawing] = {}
        self._views: dict[int, BoardView | PictureView] = {}
        self._filled: set[int] = set()
        self._stills: dict[str, str] = {}
        """As addresses: WebKit blanks a canvas that is moved in the document."""
        self._making: Iterator[None] = iter(())

    def follow(self, wanted: Mapping[int, Drawing]) -> None:
        """`wanted` is by the numbers of the elements."""
        self._wanted = wanted
        self._filled &= wanted.keys()
        for number in self._views.keys() - wanted.keys():
            self._views.pop(number).close()

    def frame(self) -> None:
        missing = []
        for number, drawing in self._wanted.items():
            if not isinstance(drawing, Thumbnail):
                self._draw(number, drawing)
            elif number not in self._filled and not self._reuse(number, drawing):
                missing.append((number, drawing))
        if next(self._making, True) and missing and missing[0][0] not in self._filled:
            self._making = self._make(*missing[0])

    def _draw(self, number: int, drawing: ShownBoard | ShownPicture) -> None:
        if number not in self._views:
            holder = dom.element(number)
            self._views[number] = (
                BoardView(holder, drawing.touched)
                if isinstance(drawing, ShownBoard)
                else PictureView(holder, *drawing)
            )
        view = self._views[number]
        if isinstance(view, PictureView):
            view.refresh()
        elif isinstance(drawing, ShownBoard):
            view.show(drawing.board())

    def _reuse(self, number: int, thumbnail: Thumbnail) -> bool:
        if thumbnail.key not in self._stills:
            return False
        dom.element(number).style.backgroundImage = f'url("{self._stills[thumbnail.key]}")'
        self._filled.add(number)
        return True

    def _make(self, number: int, thumbnail: Thumbnail) -> Iterator[None]:
        self._filled.add(number)
        # A replay that cannot be drawn is listed without a picture; opening it says why.
        with suppress(Exception):
            job = self._background.run(thumbnail.make())
            while number in self._wanted and not job.done:
                yield
            if number not in self._wanted:
                job.cancel()
                return
            holder = dom.element(number)
            still_of(job.result(), holder)
            if len(self._stills) >= _KEPT_THUMBNAILS:
                del self._stills[next(iter(self._stills))]
            self._stills[thumbnail.key] = holder.firstChild.toDataURL("image/jpeg")
