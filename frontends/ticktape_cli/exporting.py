"""`ticktape export`."""

import re
import traceback
from pathlib import Path
from typing import Annotated

import attrs
import typer

from ticktape.engine import DataError
from ticktape.replay.log import Log
from ticktape_cli.options import AtOption, FileArgument, Rules, RulesOption, position_in
from ticktape_cli.output import EXIT_FAILED, complain, progress_bar, say, warn

_SIDES = range(160, 4097)


def export(
    file: FileArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .png, .gif or .mp4 file.")],
    at: AtOption = None,
    start: Annotated[
        int, typer.Option("--from", min=0, metavar="N", help="The first position of a film.")
    ] = 0,
    stop: Annotated[
        int | None, typer.Option("--to", min=0, metavar="N", help="Its last. Default: the end.")
    ] = None,
    speed: Annotated[float, typer.Option(min=0.25, max=64, metavar="X")] = 1,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="In pixels.")] = None,
    fps: Annotated[
        int | None, typer.Option(min=1, max=60, metavar="N", help="A GIF has at most 50.")
    ] = None,
    rules: RulesOption = Rules.RECORDED,
    print_shares: Annotated[bool, typer.Option("--print-shares", hidden=True)] = False,
) -> None:
    """Make a picture or a film of a replay. It needs no screen."""
    from ticktape_kivy.export.formats import format_for

    kind = format_for(out)
    log = Log.load(file, latest_rules=rules is Rules.LATEST)
    warn(log.source, log.warnings)
    if at is not None and not kind.still:
        raise DataError("--at is for a .png; a film takes --from and --to")
    last = position_in(log.source, stop if at is None else at, log.length)
    if start > last:
        raise DataError(f"--from {start} is past the last position, {last}")

    from ticktape_kivy.export.filming import film
    from ticktape_ui.reel import FilmError, Take

    def reached(share: float) -> None:
        bar.update(task, completed=share)
        if print_shares:  # For the app's own progress bar.
            say(str(int(100 * share)))

    take = Take(log, last if kind.still else start, last, speed)
    kind = attrs.evolve(kind, size=_size(size) if size else kind.size, frames_per_s=kind.rate(fps))
    try:
        with progress_bar() as bar:
            task = bar.add_task("Exporting", total=1)
            frames = film(take, kind, out, reached)
    except OSError as error:
        raise DataError(f"{out}: cannot be written ({error.strerror})") from None
    except FilmError as error:
        complain(f"error: {log.source}: {error}")
        complain("".join(traceback.format_exception(error.__cause__)).rstrip())
        raise typer.Exit(EXIT_FAILED) from None
    say(f"{out}: {kind.size[0]}x{kind.size[1]}, {frames} {'frame' if frames == 1 else 'frames'}")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", text.lower().replace(" ", ""))
    if not found or any(int(side) not in _SIDES or int(side) % 2 for side in found.groups()):
        raise DataError("--size takes two even numbers from 160 to 4096, such as 1024x768")
    return int(found[1]), int(found[2])
