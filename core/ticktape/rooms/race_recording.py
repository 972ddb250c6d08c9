"""A racer's own game: an ordinary recording, found again or rebuilt after a restart."""

from contextlib import nullcontext, suppress
from pathlib import Path

from ticktape.play.library import Library
from ticktape.play.listing import Origin
from ticktape.play.locks import not_in_use
from ticktape.play.recording import Recording
from ticktape.replay.files import make_folder, write_atomically
from ticktape.replay.format import Header, ReplayError, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.reader import open_replay
from ticktape.replay.writer import encode
from ticktape.rooms.remote_race import RemoteRace, is_start_of

_NEWEST_FILES = 10


def game_so_far(library: Library, header: Header, stored: Log) -> tuple[Log, Path] | None:
    """What the server has `stored`, or this device's file if that goes further, and its file.

    None for a race that this racer has yet to begin.
    """
    found, path = _own_file(library, header) or (None, None)
    if found and path and is_start_of(stored, found):
        return found, path
    if not stored.length:
        return None
    if found and path and is_start_of(found, stored):
        log = Log(found.header, [*found.entries, *merged(map(Run, stored.events(found.length)))])
    else:
        log, path = Log(header, merged(stored.runs)), library.new_path(header.game)
    with suppress(OSError):  # Play then goes on in a branch.
        make_folder(path.parent)
        with not_in_use(path) if path.exists() else nullcontext():
            write_atomically(path, encode(log.header, log.entries, goes_on=True))
    log.source = str(path)
    return log, path


def send_as_played(race: RemoteRace, recording: Recording) -> None:
    race.own = own = Log(race.header, recording.log().runs)
    recording.match.on_event = lambda event: own.add(Run(event))


def _own_file(library: Library, header: Header) -> tuple[Log, Path] | None:
    """A race's seed is one of 2**53, so it tells the file."""
    with suppress(OSError):
        paths = sorted(library.files(Origin.PLAYED), key=lambda path: -path.stat().st_mtime)
        for path in paths[:_NEWEST_FILES]:
            with suppress(ReplayError):
                with open_replay(path) as reader:
                    if (reader.header.game, reader.header.seed) != (header.game, header.seed):
                        continue
                return Log.load(path), path
    return None
