"""The best bot tries to win a level."""

from ticktape.engine import Status
from ticktape.play.background import Steps
from ticktape.play.simulate import bot_steps
from ticktape.replay.format import clock_text
from ticktape_ui.board import Board
from ticktape_ui.editing import Grid
from ticktape_ui.host import Host, Role
from ticktape_ui.pages.parts import Note
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.shelf import Shelf

_TRIES = 3
_LIMIT_S = 600


def verdict_on(session: Session, shelf: Shelf, grid: Grid) -> Steps[Note]:
    game, ending = shelf.game, ""
    for seed in range(_TRIES):
        header = shelf.header(grid, shelf.editor.trial, seed)
        state = header.start()
        for _, state in bot_steps(header, game.bot(), _LIMIT_S):  # noqa: B007
            yield None
        if state.status is Status.WON:
            time, at = clock_text(state.tick, game.ticks_per_s), f", at try {seed + 1}" * (seed > 0)
            return Note(f"It can be won: the bot did it in {time}{at}.", "good", icon="check")
        host = Host(header, Role.PICTURE, session.preferences)
        ending = Board(session.presenter_of(game), host, state).outcome()
    return Note(f"The bot could not win in {_TRIES} tries. {ending}", "accent", icon="warning")
