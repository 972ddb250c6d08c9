"""`ticktape link`."""

from typing import Annotated

import typer

from ticktape.play.home import data_home
from ticktape.play.preferences import PreferenceStore
from ticktape.replay.links import link_to
from ticktape_cli.options import AtOption, FileArgument, load_log, position_in
from ticktape_cli.output import say


def link(
    file: FileArgument,
    site: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The browser app's address. Default: that in Options."),
    ] = None,
    at: AtOption = None,
) -> None:
    """Print a link that holds the replay. Any command takes such a link as FILE."""
    from ticktape.scores.transport import tidy_site

    log = load_log(file)
    position_in(log.source, at, log.length)
    site = PreferenceStore(data_home()).current.site if site is None else site
    say(link_to(log, site=site and tidy_site(site), at=log.opens_at if at is None else at))
