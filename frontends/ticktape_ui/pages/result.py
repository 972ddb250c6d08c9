"""How a game ended, and how that compares."""

import attrs

from ticktape.scores.local import Standing
from ticktape_ui.pages.parts import Note


@attrs.frozen
class Result:
    headline: str
    score: int
    standing: Standing | None = None
    """It comes a little later, and only for a game that counts."""

    @property
    def points(self) -> tuple[str, str]:
        return f"{self.score:,}", "point" if self.score == 1 else "points"

    @property
    def comparison(self) -> Note:
        if self.standing is None:
            return Note("")
        if self.standing.is_best:
            return Note("New best!", "good", icon="trophy")
        usual = "First score" if self.standing.is_first else f"Best {self.standing.best:,}"
        return Note(usual, "muted")
