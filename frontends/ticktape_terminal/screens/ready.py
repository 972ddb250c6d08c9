"""Ready: the form, with the questions of a plug-in's view, beside the game's keys."""

from collections.abc import Sequence
from functools import cached_property

from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, shortened
from ticktape_terminal.keyboard import keys_label
from ticktape_terminal.questions import Questions
from ticktape_terminal.screens.base import Screen
from ticktape_terminal.view import GameView
from ticktape_ui.keys import action_title
from ticktape_ui.pages.parts import Note, Part
from ticktape_ui.pages.ready import ReadyPage

_KEYS_WIDTH, _WIDEST_FORM = 34, 74


class ReadyScreen(Screen[ReadyPage]):
    @cached_property
    def _questions(self) -> Questions:
        view = getattr(self.app.presenter_of(self.page.game), "view_class", GameView)
        return Questions(view, self.page)

    def parts(self) -> Sequence[Part]:
        questions = () if self.page.is_race else self._questions.fields()
        return *self.page.choices(), *questions, *self.page.stakes, *self.page.commands()

    def message(self) -> Note:
        return Note(self.page.complaint, "bad")

    def draw_body(self, canvas: Canvas, height: int) -> None:
        keys = self.app.key_map(self.page.game).keys
        width = min(canvas.width - 4 - _KEYS_WIDTH * (canvas.width >= 80), _WIDEST_FORM)
        canvas.write(2, 2, shortened(self.page.game.about, canvas.width - 4), theme.MUTED)
        self.sheet.draw(canvas, 2, 4, width, height - 3)
        for y, key in enumerate(keys[: height - 3] if canvas.width >= 80 else (), 4):
            label = keys_label(*key.bindings[:1]).rjust(6)
            x = canvas.write(width + 3, y, label, theme.ACCENT, bold=True) + 1
            canvas.write(x, y, shortened(action_title(key), canvas.width - x), theme.MUTED)
