"""What the operator of a score server does to its boards and names. The server may be running."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from ticktape.engine import DataError
from ticktape.play.text import printable
from ticktape_cli.output import say
from ticktape_cli.serving import DatabaseOption, server_extra

if TYPE_CHECKING:
    from ticktape_server.store import Store


def list_scores(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    mode: Annotated[str | None, typer.Option("--mode", metavar="MODE")] = None,
    day: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="For a daily mode.")] = None,
    rules: Annotated[int | None, typer.Option(metavar="N", help="Default: the newest.")] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Only this player's.")
    ] = None,
    offset: Annotated[
        int, typer.Option(min=0, max=2**31 - 1, metavar="N", help="Skip this many.")
    ] = 0,
    db: DatabaseOption = None,
) -> None:
    """List one of the score server's boards, with each score's ID."""
    from ticktape.scores.names import tidy_name
    from ticktape.scores.protocol import LONGEST_PAGE, BoardQuery

    query = BoardQuery(game, mode, rules, day, name and tidy_name(name), offset, LONGEST_PAGE)
    with _store(db) as store:
        from ticktape_server.boards import board_for

        today = datetime.now(UTC).date()
        page = store.page(board_for(query, today), query, today)
    for one in page.scores:
        say(f"{one.id} {one.rank:>6} {one.score:>9}  {one.posted[:10]}  {one.name}")
    board = " ".join(filter(None, (page.game, page.mode, page.day)))
    say(f"{len(page.scores):,} of {page.total:,} on the board of {board}, rules {page.rules}.")


def remove_score(
    score_id: Annotated[str, typer.Argument(metavar="ID", help="As list-scores shows it.")],
    db: DatabaseOption = None,
) -> None:
    """Take a score off the score server for good. Its game cannot be posted again."""
    with _store(db) as store:
        removed = store.remove(printable(score_id).strip().lower())
    if removed:
        name, score = removed
        say(f"Removed {name}'s score of {score:,}.")
    else:
        say("That score was removed before.")


def reset_name(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    free: Annotated[
        bool, typer.Option("--free", help="Let anyone post under it, or claim it.")
    ] = False,
    db: DatabaseOption = None,
) -> None:
    """Unlink every device from a claimed name, and print a code that links a new one."""
    from ticktape.scores.names import tidy_name

    name = tidy_name(name)
    with _store(db) as store:
        if free:
            store.claims.free(name)
            say(f"Anyone can now post under {name}, or claim it.")
        else:
            code = store.claims.reset(name, datetime.now(UTC)).code
            say(f"No device has {name} now. This code links one, within a day: {code}")


@contextmanager
def _store(db: str | None) -> Iterator["Store"]:
    from ticktape.scores.protocol import RefusalError

    with server_extra():
        from ticktape_server.database import open_database
        from ticktape_server.store import Store

        engine = open_database(db)
    try:
        yield Store(engine)
    except RefusalError as refusal:
        raise DataError(refusal.reason) from None
    finally:
        engine.dispose()
