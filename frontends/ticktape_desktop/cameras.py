"""Pictures and clips by `ticktape export`, in a process of its own so that no frame waits."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ticktape.play.background import Steps
from ticktape.play.extras import how_to_install
from ticktape.replay.writer import encode
from ticktape_ui.reel import FilmError, Take
from ticktape_ui.sharing import Footage

_CLIP_KINDS = {".mp4": "av", ".gif": "PIL"}


def picture(take: Take) -> Steps[Footage]:
    return _exported(take, ".png")


def clip(take: Take) -> Steps[Footage]:
    suffix = next((suffix for suffix, needs in _CLIP_KINDS.items() if find_spec(needs)), None)
    if suffix is None:
        raise FilmError(f"a clip needs the video extra. {how_to_install('video')}")
    return _exported(take, suffix)


def _exported(take: Take, suffix: str) -> Steps[Footage]:
    with TemporaryDirectory(prefix="ticktape-", ignore_cleanup_errors=True) as folder:
        replay, out, shares, errors = (
            Path(folder, name) for name in ("replay", f"film{suffix}", "shares", "errors")
        )
        replay.write_bytes(encode(take.log.header, take.log.entries_until(take.stop)))
        options = f"--out={out}", f"--from={take.start}", f"--speed={take.speed}", "--print-shares"
        with shares.open("wb") as stdout, errors.open("wb") as stderr:
            process = subprocess.Popen(
                [*_ticktape(), "export", str(replay), *options],
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        try:
            while process.poll() is None:
                yield Footage(_last_share(shares))
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            complaint = errors.read_text(errors="replace")
            cause = complaint.partition("error: ")[2].partition("\n")[0]
            cause = cause.removeprefix(f"{replay}: ").replace(f"{out}:", "it")
            raise FilmError(cause or f"the export ended with status {process.returncode}")
        return Footage(1, out.read_bytes(), suffix)


def _ticktape() -> list[str]:
    is_bundle = getattr(sys, "frozen", False)
    return [sys.executable] if is_bundle else [sys.executable, "-P", "-m", "ticktape_cli"]


def _last_share(shares: Path) -> float:
    whole_lines = shares.read_text(errors="replace").split("\n")[:-1]
    return next((int(line) / 100 for line in reversed(whole_lines) if line.isdecimal()), 0)
