"""`join`."""

from typing import Annotated

import typer

from ticktape_cli.frontends import choose_frontend
from ticktape_cli.playing import FrontendOption


def join(
    context: typer.Context,
    room: Annotated[str, typer.Argument(metavar="CODE_OR_LINK", show_default=False)],
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Default: the link's, or the one in Options.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What the others will see.")
    ] = None,
    frontend: FrontendOption = None,
) -> None:
    """Take a seat in a friend's room, or go back to yours."""
    from ticktape.rooms.invitations import read_invitation
    from ticktape.scores.names import tidy_name
    from ticktape.scores.transport import tidy_address

    invitation = read_invitation(room)
    address = invitation.server if server is None else tidy_address(server)
    tidied = "" if name is None else tidy_name(name)
    choose_frontend(frontend or context.obj).join(invitation.code, address, tidied)
