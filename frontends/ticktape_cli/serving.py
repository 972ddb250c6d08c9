"""`serve`, and the operator's `add-tile`."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from socket import socket
from typing import Annotated, Any

import typer

from ticktape.engine import DataError
from ticktape.play.extras import how_to_install
from ticktape_cli.options import file_value
from ticktape_cli.output import complain, say

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="TICKTAPE_DB",
        metavar="URL",
        help="postgresql://… or sqlite:///FILE. Default: SQLite in the data folder.",
    ),
]


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="P", help="0 is any.")] = 8000,
    db: DatabaseOption = None,
    app: Annotated[
        bool, typer.Option("--app", help="Serve the browser app too, at /app/.")
    ] = False,
    trust_proxy: Annotated[
        str | None,
        typer.Option(metavar="IPS", help="Addresses or networks whose X-Forwarded-For is true."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Processes that re-run replays.")
    ] = None,
    posts_per_minute: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The rate limit for each client.")
    ] = None,
    processor_s: Annotated[
        float | None,
        typer.Option(min=0.01, max=86_400, metavar="S", help="The processor time for a replay."),
    ] = None,
    memory_mib: Annotated[
        int | None,
        typer.Option(min=256, max=1 << 20, metavar="N", help="The memory for each worker."),
    ] = None,
    rooms: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most rooms in the database.")
    ] = None,
    rooms_per_hour: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many each client may open.")
    ] = None,
    room_idle_hours: Annotated[
        float | None,
        typer.Option(min=0.1, max=1e6, metavar="H", help="When a room with no client is deleted."),
    ] = None,
) -> None:
    """Run the server for scores and rooms, and with --app the browser app."""
    with server_extra():
        from ticktape_server.app import create_app
        from ticktape_server.database import open_database
        from ticktape_server.limits import Limits, RoomLimits
        from ticktape_server.listening import allow_open_files, listen, server_for, url_of
        from ticktape_server.store import Store

        store = Store(open_database(db))
    given: dict[str, Any] = {
        "workers": workers,
        "posts_per_minute": posts_per_minute,
        "processor_s": processor_s,
        "memory_mib": memory_mib,
    }
    for_rooms = {"stored": rooms, "opened_per_hour": rooms_per_hour, "idle_hours": room_idle_hours}
    limits = Limits(**_chosen(given), rooms=RoomLimits(**_chosen(for_rooms)))
    allow_open_files(2 * limits.rooms.sockets)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        site = _site() if app else None
        complain(f"Serving scores at {url_of(listener)} (Ctrl+C stops)")
        if app:
            _show_app_address(listener)
        server_for(create_app(store, limits, site=site), trust_proxy, is_alone=True).run([listener])


def _chosen(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _site() -> Mapping[str, bytes]:
    from ticktape_web.site.build import site_files

    return site_files(complain, server="../")


def _show_app_address(listener: socket) -> None:
    with server_extra():
        from ticktape_server.addresses import qr_code, url_for_others

    url = url_for_others(listener)
    if url is None:
        from ticktape_server.listening import url_of

        complain(f"Play at {url_of(listener)}/app/")
        complain("No other device can reach it. On a network, --host 0.0.0.0 lets them in.")
        return
    complain(f"Play at {url}/app/ or scan this with a tablet on the same network:")
    print(qr_code(f"{url}/app/", sys.stderr.encoding), file=sys.stderr, flush=True)


def add_tile(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The tile, as JSON.")],
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the first that takes any.")
    ] = None,
    db: DatabaseOption = None,
) -> None:
    """Check a tile, and add it for good to those that the score server shares."""
    from ticktape.scores.levels import game_with_levels

    rules, level = game_with_levels(game), file_value(file)
    if isinstance(level, list):
        raise DataError(f"{file}: expected one JSON object, with no comment or text before its {{")
    with server_extra():
        from ticktape_server.database import open_database
        from ticktape_server.store import Store

        store = Store(open_database(db))
    try:
        count = store.add_level(rules, level)
    except DataError as error:
        raise DataError(f"{file}: {error}") from None
    say(f"Added {level['name']!r} to {rules.title}. Shared tiles: {count}.")


@contextmanager
def server_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise DataError(
            f"the score server needs the `server` extra ({error.name} is missing). "
            f"{how_to_install('server')}"
        ) from None
