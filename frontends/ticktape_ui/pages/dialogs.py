"""Questions and messages over a page."""

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.page import Layer
from ticktape_ui.pages.parts import Action, Command, Entry, Note, Part

_KEYS_OF_THE_APP = ("escape", "f1", "f2")


@attrs.frozen
class Answer:
    text: str
    action: Action = lambda: None


class Dialog(Layer):
    """The last of `answers` is the main one. Each closes it, and so does Escape, by `cancelled`."""

    def __init__(
        self,
        title: str,
        text: str = "",
        answers: Sequence[Answer] = (Answer("OK"),),
        parts: Sequence[Part] = (),
        cancelled: Action = lambda: None,
    ) -> None:
        self.title, self.text = title, text
        self.closed = False
        self._answers, self._parts, self._cancelled = answers, parts, cancelled

    def body(self) -> Sequence[Part]:
        return [*([Note(self.text, "muted")] if self.text else []), *self._parts]

    def commands(self) -> Sequence[Command]:
        main = [answer for answer in self._answers[-1:] if answer.text != "Cancel"]
        return [
            Command(
                answer.text,
                partial(self._answer, answer),
                look="primary" if answer in main else "plain",
            )
            for answer in self._answers
        ]

    def back(self) -> None:
        self._answer(Answer("", self._cancelled))

    def _answer(self, answer: Answer) -> None:
        if not self.closed:
            self.closed = True
            answer.action()


class Prompt(Dialog):
    """Asks for a line of text. `accept` returns a complaint to keep it open, or else None."""

    def __init__(
        self,
        title: str,
        text: str,
        verb: str,
        accept: Callable[[str], str | None],
        value: str = "",
        longest: int = 200,
    ) -> None:
        super().__init__(title, text)
        self.value, self.complaint = value, ""
        self._verb, self._accept, self._longest = verb, accept, longest

    def body(self) -> Sequence[Part]:
        change = partial(setattr, self, "value")
        entry = Entry(self.title, self.value, change, "", True, self._longest, self._submit)
        return [*super().body(), entry, Note(self.complaint, "bad", "small")]

    def commands(self) -> Sequence[Command]:
        return Command("Cancel", self.back), Command(self._verb, self._submit, look="primary")

    def _submit(self) -> None:
        if not self.closed:
            self.complaint = self._accept(self.value) or ""
            self.closed = not self.complaint


class KeyCatcher(Dialog):
    """Takes the next key, whichever it is."""

    def __init__(self, title: str, caught: Callable[[KeyPress], object]) -> None:
        text = "Press the key that should do this. Escape leaves it as it is."
        super().__init__(title, text, (Answer("Cancel"),))
        self._caught = caught

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if not press.repeat:
            self.back()
            if press.name not in _KEYS_OF_THE_APP:
                self._caught(press)
        return True
