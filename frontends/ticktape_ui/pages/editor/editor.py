"""The editor. Every stroke is saved, so there is nothing to remember to do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ticktape.engine import DataError
from ticktape.play.launch import Launch
from ticktape.replay.format import ReplayError
from ticktape_ui import theme
from ticktape_ui.editing import Grid
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.dialogs import Answer, Dialog, Prompt
from ticktape_ui.pages.editor.draft import MIRRORS, Draft
from ticktape_ui.pages.editor.easel import Easel
from ticktape_ui.pages.editor.trial import verdict_on
from ticktape_ui.pages.handing_over import copy, hand_over, sentence, site_of
from ticktape_ui.pages.parts import Action, Command, Drawing, Note, Part, Stepper
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.shelf import Shelf, file_of
from ticktape_ui.scene.buttons import Look
from ticktape_ui.sharing import File

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SIDES = range(5, 61)
_TRY_AFTER_S = 0.5
_KEYS = "Arrows move, Space or Shift paints, digits choose a brush, and Tab reaches the rest."


class EditorPage(SessionPage):
    """`others` are the settings that Play uses beside the level."""

    def __init__(
        self, session: Session, shelf: Shelf, name: str, others: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(session, "Editor")
        self._shelf, self._name, self._others = shelf, name, others or {}
        self._saved = grid = shelf.load(name)
        self.draft = Draft(shelf.editor, grid)
        self.easel = Easel(shelf.editor, self.draft, self._save)
        self._judged: Grid = ()
        self._verdict = Note("")
        self._try_at_s: float | None = None

    def enter(self) -> None:
        self._judged = ()
        self._judge()

    def leave(self) -> None:
        self.easel.let_go()
        self._save()

    def frame(self, elapsed_s: float) -> None:
        if self.easel.is_touched:  # A verdict of another length would move the level under it.
            return
        self._judge()
        if self._try_at_s is not None and self.session.now_s >= self._try_at_s:
            self._try_at_s, steps = None, verdict_on(self.session, self._shelf, self.draft.grid)
            self.work(steps, partial(setattr, self, "_verdict"))

    def actions(self) -> Sequence[Part]:
        undo, redo = (partial(self._do, one) for one in (self.draft.undo, self.draft.redo))
        return (
            Command("Undo", undo if self.draft.earlier else None, "undo", ("z",), icon_only=True),
            Command("Redo", redo if self.draft.undone else None, "redo", ("y",), icon_only=True),
            Command("Rename or delete", self._ask_name, "rename", ("f2",), icon_only=True),
        )

    def body(self) -> Sequence[Part]:
        easel, keys = self.easel, [Note(_KEYS, "muted", "small")] * self.session.by_keyboard
        brushes = Drawing("Brushes", easel.brushes, theme.TOUCH)
        return brushes, Drawing(self._name, easel.draw, touched=easel.touched), self._verdict, *keys

    def commands(self) -> Sequence[Command]:
        draft, easel, playable = self.draft, self.easel, not self.easel.flaws
        zoom = partial(setattr, easel, "close_up", not easel.close_up)
        return (
            Command("Mirror", self._next_mirror, "mirror", ("m",), _look(draft.mirror > 0)),
            Command("Size", lambda: self.session.ask(_SizeDialog(draft, self._save)), "resize"),
            Command("Zoom", zoom, "inspect", ("+",), _look(easel.close_up)),
            Command("Share", self._share if playable else None, "share"),
            Command("Play", self._play if playable else None, "play", look="primary"),
        )

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        name, brushes = press.position, self._shelf.editor.brushes
        if name.isdecimal() and 0 < int(name) <= len(brushes):
            self.easel.choose(int(name) - 1)
        elif focused or name not in (*_STEPS, "space"):
            plain = KeyPress(press.name, press.position, press.repeat)
            return super().key_down(plain if press.name in ("z", "y") else press, focused)
        else:
            self.easel.step(0, 0)  # The level may have shrunk.
            start = self.easel.cursor
            self.easel.step(*_STEPS.get(name, (0, 0)))
            if press.shift or name == "space":
                self._do(partial(self.draft.paint, [start, self.easel.cursor]))
        return True

    def _do(self, change: Action) -> None:
        change()
        self.draft.end_stroke()
        self._save()

    def _judge(self) -> None:
        if (grid := self.draft.grid) != self._judged:
            self._judged = grid
            self.cancel_work()
            self.easel.flaws = flaws = self._shelf.editor.flaws(grid)
            said = " ".join(flaw.text for flaw in flaws)
            self._verdict = Note(said, "bad", icon="warning") if flaws else Note("")
            tries = self._shelf.game.bots and not flaws
            self._try_at_s = self.session.now_s + _TRY_AFTER_S if tries else None
            if tries:
                self._verdict = Note("The bot is trying it…", "muted", icon="info")

    def _save(self) -> None:
        try:
            if self.draft.grid != self._saved:
                self._shelf.save(self._name, self.draft.grid)
                self._saved = self.draft.grid
        except OSError as error:
            self.session.warn(f"{self._name} is not saved. {sentence(error)}")

    def _next_mirror(self) -> None:
        self.draft.mirror = (self.draft.mirror + 1) % len(MIRRORS)
        self.session.say(f"Mirror: {MIRRORS[self.draft.mirror]}")

    def _play(self) -> None:
        settings = {**self._others, self._shelf.editor.setting: list(self.draft.grid)}
        self.session.get_ready(Launch(self._shelf.game, settings), at_once=True)

    def _share(self) -> None:
        session, sharing, grid = self.session, self.session.platform.sharing, self.draft.grid
        file = File(self._name + self._shelf.editor.suffix, file_of(grid))
        answers, text = [Answer("Cancel")], f"Import puts it in {self._shelf.title}."
        if sharing.hand_over:
            answers.append(Answer("Save the file", partial(hand_over, session, file)))
        try:
            link = self._shelf.link(self._name, grid, site_of(session))
            if sharing.copy:
                answers.append(Answer("Copy a link", partial(copy, session, link, "The link")))
        except ReplayError:
            text += " It is too large for a link."
        session.ask(Dialog(f"Share {self._name}", text, answers))

    def _ask_name(self) -> None:
        def rename(name: str) -> str | None:
            try:
                self._shelf.rename(self._name, name.strip())
            except (OSError, DataError) as error:
                return sentence(error)
            self._name = name.strip()
            return None

        ask = partial(self.session.ask, Prompt("Name", "", "Rename", rename, self._name, 60))
        answers = Answer("Delete", self._delete), Answer("Cancel"), Answer("Rename", ask)
        self.session.ask(Dialog(self._name, answers=answers))

    def _delete(self) -> None:
        session, shelf, name, grid = self.session, self._shelf, self._name, self.draft.grid

        def bring_back() -> None:
            shelf.add(name, grid)
            session.page.enter()

        self._saved = grid
        shelf.delete(name)
        self.back()
        session.say(f"{name} is deleted", bring_back)


class _SizeDialog(Dialog):
    def __init__(self, draft: Draft, save: Action) -> None:
        super().__init__("Size", answers=[Answer("Done", save)], cancelled=save)
        self._draft = draft

    def body(self) -> Sequence[Part]:
        return [self._stepper("Width", 0), self._stepper("Height", 1)]

    def _stepper(self, label: str, axis: int) -> Stepper:
        def step(by: int, word: str, icon: str) -> Command:
            may = side > _SIDES[0] if by < 0 else side < _SIDES[-1]
            run = partial(self._draft.resize, by * (1 - axis), by * axis)
            return Command(f"{word} {label.lower()}", run if may else None, icon, icon_only=True)

        side = self._draft.size[axis]
        return Stepper(label, str(side), step(-1, "Less", "minus"), step(1, "More", "plus"))


def _look(is_on: bool) -> Look:
    return "chosen" if is_on else "plain"


def open_editor(
    session: Session, shelf: Shelf, find: Callable[[], str], others: Mapping[str, Any] | None = None
) -> None:
    """On the level that `find` names, having perhaps just put it on the shelf."""
    try:
        name = find()
        if session.platform.graphics:
            session.open(EditorPage(session, shelf, name, others))
        else:
            session.get_ready(Launch(shelf.game, {shelf.editor.setting: list(shelf.load(name))}))
    except (OSError, ValueError) as error:
        session.tell(f"This {shelf.editor.noun} cannot be opened", sentence(error))
