"""Claims the player's name at their server, and links other devices to it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from ticktape.play.background import Job
from ticktape.scores.protocol import Claim, LinkCode
from ticktape.scores.transport import Waiting
from ticktape_ui.pages.parts import Command, Entry, Note, Part, Section
from ticktape_ui.pages.session import Session, SessionPage

T = TypeVar("T")

_FREE = (
    "Anyone can post scores under it. Once you claim it, only this device can, and those that you "
    "link to it. There is no account and no password."
)
_YOURS = (
    "Only your devices can post scores under it. Link a second one, so that you keep the name if "
    "this one is lost."
)
_TAKEN = (
    "If it is yours, choose “Link another device” on a device that has it, or else ask whoever "
    "runs the server for a code. If not, choose another name in Options. Your scores wait here "
    "until then."
)
_USE_OF_A_CODE = (
    "On the other device, set this name and this server in Options, choose “Claim or link this "
    "name”, and type the code. It works once, within {minutes} min."
)


class ClaimingPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Your name")
        self._name, self._own = session.preferences.player_name, session.scores.own_name()
        self._claim: Claim | None = None
        self._asking: tuple[Job[Any], Callable[[Any], None]] | None = None
        self._trouble = self._typed = self._code = ""
        self._code_until_s = 0.0
        self._look_up()

    def frame(self, elapsed_s: float) -> None:
        if self._asking and self._asking[0].done:
            (job, take), self._asking = self._asking, None
            if job.error is None:
                take(job.result())
            else:
                self._trouble = str(job.error)
                if self._claim == Claim(claimed=False, yours=False):  # Another may have been first.
                    self._ask(self._own.look_up(), self._take_claim, self._trouble)

    def close(self) -> None:
        if self._asking:
            self._asking[0].cancel()
            self.session.scores.wake()

    def body(self) -> Sequence[Part]:
        status = Note(self._trouble, "bad")
        if not self._trouble:
            status = Note("Asking the server…" if self._asking else "", "muted")
        if self._claim is None:
            parts: list[Part] = [] if self._asking else [Command("Try again", self._look_up)]
        elif self._claim.yours:
            parts = self._when_yours()
        else:
            parts = self._when_taken() if self._claim.claimed else self._when_free()
        return [Section("", [*parts, status], boxed=True)]

    def _when_free(self) -> list[Part]:
        return [
            Note(f"Nobody has claimed “{self._name}”.", size="title"),
            Note(_FREE, "muted"),
            Command("Claim this name", self._claim_it, look="primary"),
        ]

    def _when_yours(self) -> list[Part]:
        heading = Note(f"“{self._name}” is yours.", "good", "title")
        link = Command("Link another device", self._get_code, look="primary")
        if (left_s := self._code_until_s - self.session.now_s) <= 0:
            return [heading, Note(_YOURS, "muted"), link]
        use = Note(_USE_OF_A_CODE.format(minutes=math.ceil(left_s / 60)), "muted")
        return [heading, Note(self._code, "accent", "title"), use, link]

    def _when_taken(self) -> list[Part]:
        change = partial(setattr, self, "_typed")
        return [
            Note(f"Someone has claimed “{self._name}”.", size="title"),
            Note(_TAKEN, "muted"),
            Entry("Code", self._typed, change, "ABCD-2345", longest=40, submit=self._link),
            Command("Link this device", self._link, look="primary"),
        ]

    def _look_up(self) -> None:
        self._ask(self._own.look_up(), self._take_claim)

    def _claim_it(self) -> None:
        self._ask(self._own.claim(), self._take_claim)

    def _get_code(self) -> None:
        self._ask(self._own.new_code(), self._take_code)

    def _link(self) -> None:
        if self._typed.strip():
            self._ask(self._own.link(self._typed), self._take_claim)
        else:
            self._trouble = "Type the code that the other device shows."

    def _ask(self, steps: Waiting[T], take: Callable[[T], None], trouble: str = "") -> None:
        if self._asking is None:
            self._trouble = trouble
            self._asking = self.session.platform.background.run(steps), take

    def _take_claim(self, claim: Claim) -> None:
        self._claim = claim
        if claim.yours:
            self._trouble = ""
            self.session.scores.wake()

    def _take_code(self, code: LinkCode) -> None:
        self._code, self._code_until_s = code.code, self.session.now_s + code.expires_in_s
