"""A picture of a replay, drawn off screen by the window that is open, over a few of its frames."""

import io

from kivy.metrics import dp

from ticktape.play.background import Steps
from ticktape_kivy.drawing.snapshot import Snapshot
from ticktape_kivy.export.formats import write_png
from ticktape_kivy.export.layout import SETTLING_FRAMES, ExportLayout
from ticktape_kivy.view import find_presenter
from ticktape_ui.reel import Reel, Take
from ticktape_ui.sharing import Footage

_WIDTH = 1024
_MOST_PIXELS_ACROSS = 2048


def picture(take: Take) -> Steps[Footage]:
    reel = Reel(take, find_presenter=find_presenter)
    yield from reel.wind()
    width = min(round(dp(_WIDTH)), _MOST_PIXELS_ACROSS)
    size = width, width * 3 // 4
    layout = ExportLayout(reel.board, size)
    for frame in range(SETTLING_FRAMES):
        layout.refresh()
        yield Footage(frame / SETTLING_FRAMES)
    file = io.BytesIO()
    write_png(file, iter([Snapshot.of_widget(layout).pixels()]), size)
    return Footage(1, file.getvalue(), ".png")
