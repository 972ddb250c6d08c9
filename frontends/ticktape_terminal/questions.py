"""The questions of a plug-in's view, as fields of the Ready form."""

from functools import partial
from typing import Any

from ticktape_terminal.view import GameView, Question
from ticktape_ui.pages.parts import Choice, Entry, Field, options_of
from ticktape_ui.pages.ready import ReadyPage


class Questions:
    def __init__(self, view: type[GameView[Any]], page: ReadyPage) -> None:
        self._view, self._form, self._game = view, page.form, page.game
        self._answered: set[str] = set()

    def fields(self) -> list[Field]:
        usual = self._game.mode_of(self._game.settings())
        mode = {self._game.mode_setting: usual.name} if usual else {}
        try:
            questions = self._view.questions(mode | self._form.settings)
            asked = {name for one in questions for name in one.answer(one.value)}
            if unasked := self._answered - asked:  # They belong to another mode.
                self._answered &= asked
                self._form.change(dict.fromkeys(unasked))
            return [self._field(question) for question in questions]
        except Exception as error:
            self._give_up(error)
            return []

    def _field(self, question: Question) -> Field:
        answer, titles = partial(self._answer, question), {one: one for one in question.choices}
        if titles:
            return Choice(question.label, options_of(titles), question.value, answer)
        return Entry(question.label, question.value, answer)

    def _answer(self, question: Question, value: str) -> None:
        try:
            self._answered.update(changes := question.answer(value))
            self._form.change(changes)
        except Exception as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self._view = GameView
        self._form.report(error)
