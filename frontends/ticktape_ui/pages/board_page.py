"""A page with a game's board on it, played or watched."""

from collections.abc import Sequence

from ticktape.engine import GameState
from ticktape.replay.format import Header
from ticktape_ui.board import Board
from ticktape_ui.host import Host
from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.scene.touch import Touch


def title_of(header: Header) -> str:
    """The game and its mode, and a mark if the game was branched or rewound."""
    mode = header.game.mode_of(header.settings)
    mark = "Rewound" if "rewinds" in header.meta else "parent" in header.meta and "Branched"
    parts = [header.game.title, mode and mode.title, mark]
    return " · ".join(dict.fromkeys(part for part in parts if isinstance(part, str)))


class BoardPage(SessionPage):
    toasts_on_top = True

    def __init__(self, session: Session, title: str, host: Host, state: GameState) -> None:
        super().__init__(session, title)
        self.game, host.key_caps = host.game, session.platform.key_caps
        self.board = Board(session.presenter_of(host.game), host, state, self.view_failed)

    def view_failed(self, error: Exception) -> None:
        """The plain presenter has taken over."""
        raise NotImplementedError

    def enter(self) -> None:
        self.board.host.preferences = self.session.preferences

    def leave(self) -> None:
        self.board.rebuild()

    def suspend(self) -> None:
        self.board.cancel_touches()

    def recover(self, error: Exception) -> bool:
        """The front end may have choked on what the presenter gave it."""
        if self.board.kind is PlainPresenter:
            return False
        self.board.give_up(error)
        return True

    def touch(self, touch: Touch, width: float, height: float) -> None:
        self.board.touch(touch)

    def status(self) -> Sequence[tuple[str, str]]:
        return self.board.status()

    def play_music(self, playing: bool) -> None:
        board = self.board
        self.music = board.ask(lambda one: one.music_for(board.state), None) if playing else None

    def message(self) -> Note:
        """A line below the board, where no scene says these things."""
        state = self.board.state
        if state.finished:
            return Note(self.board.outcome(), "accent")
        if state.notice:
            return Note(self.game.explain(state.notice), "bad")
        return Note(self.board.caption())
