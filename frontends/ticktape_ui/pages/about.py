"""What this is, and the facts that a bug report needs."""

from collections.abc import Sequence

from ticktape.engine.registry import GAMES
from ticktape.play.launch import versions
from ticktape_ui.pages.parts import Command, Facts, Logo, Note, Part, Section
from ticktape_ui.pages.session import Session, SessionPage

_STORY = (
    "Every key press and every tick of the clock is written down as an event, and a game is "
    "nothing but those events, played in order. That is why each of your games can be watched "
    "again, wound back, or taken over at any moment.",
    "The pictures and sounds are drawn and synthesised by the program itself. Nothing leaves this "
    "device unless you set a score server in Options.",
    "Pac-Man, SET, Rummikub and Lemmings are trademarks of their owners, who have no part in "
    "these games.",
)


class AboutPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "About")
        facts, platform = versions(), session.platform
        games = ", ".join(f"{g.title} (rules {g.rules})" for g in GAMES.load_all()[0].values())
        pairs = (
            ("Version", facts["app"]),
            ("Games", games),
            ("Runs on", f"Python {facts['python']}, {platform.toolkit}, {facts['platform']}"),
            ("Your data", str(platform.home) if platform.has_paths else "Kept in this browser"),
        )
        story = map(Note, filter(None, (*_STORY, platform.remark)))
        self._body = [Section("", (Logo(), *story, Facts(pairs)), boxed=True)]

    def actions(self) -> Sequence[Part]:
        leave = self.session.platform.quit
        return [Command("Quit", leave)] if leave else []

    def body(self) -> Sequence[Part]:
        return self._body
