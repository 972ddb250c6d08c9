"""`web`: the browser app as a static site."""

from pathlib import Path
from typing import Annotated

import typer

from ticktape.engine import DataError
from ticktape_cli.output import complain, say


def web(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Its other files are left alone.")],
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="The score server that players start with.")
    ] = None,
) -> None:
    """Write the browser app as a static site."""
    from ticktape.scores.transport import tidy_address

    try:
        from ticktape_web.site.build import site_files
        from ticktape_web.site.folder import check_folder, write_site
    except ModuleNotFoundError:
        raise DataError("a bundle cannot build the site: install Ticktape with pip") from None

    check_folder(out)
    site = site_files(complain, tidy_address(server) if server else "")
    write_site(site, out)
    megabytes = sum(map(len, site.values())) / 1e6
    say(f"Wrote the app to {out}: {len(site)} files, {megabytes:.1f} MB. Any host can serve it.")
