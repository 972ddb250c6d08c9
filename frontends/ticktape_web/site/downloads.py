"""The pinned files that the site takes from elsewhere. Each is checked by its hash, and kept."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import TypeAlias

import platformdirs

from ticktape.engine import DataError
from ticktape.replay.files import write_atomically

Say: TypeAlias = Callable[[str], object]

PYODIDE = "314.0.8"
PYTHON = "3.14"
ABI = "2026_0"
PYODIDE_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
NUMPY = "2.6.0rc1"
NUMPY_WHEEL = f"numpy-{NUMPY}-cp314-cp314-pyemscripten_{ABI}_wasm32.whl"
NUMPY_FILES = {NUMPY_WHEEL: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"}

_SILENCE_S = 60
_LONGEST_RUN_S = 900
_LARGEST_FILE = 32 << 20


class _FetchError(Exception):
    pass


def cache_folder() -> Path:
    moved = os.environ.get("TICKTAPE_CACHE")
    return Path(moved).expanduser() if moved else platformdirs.user_cache_path("ticktape", False)


def pyodide_files(say: Say) -> dict[str, bytes]:
    """Raises DataError."""
    fetch = _by_npm if shutil.which("npm") else _from_address
    return _kept(f"Pyodide {PYODIDE}", PYODIDE_FILES, fetch, say)


def numpy_wheel(say: Say) -> bytes:
    """Raises DataError."""
    return _kept(f"NumPy {NUMPY}", NUMPY_FILES, _by_pip, say)[NUMPY_WHEEL]


def _kept(
    what: str, hashes: Mapping[str, str], fetch: Callable[[], dict[str, bytes]], say: Say
) -> dict[str, bytes]:
    folder = cache_folder() / what.lower().replace(" ", "-")
    with suppress(OSError, _FetchError):
        return _checked({name: (folder / name).read_bytes() for name in hashes}, hashes)
    say(f"Fetching {what} for the browser. It is kept in {folder}.")
    try:
        files = _checked(fetch(), hashes)
    except _FetchError as error:
        raise DataError(f"{what} could not be fetched: {error}") from None
    try:
        for name, data in files.items():
            write_atomically(folder / name, data)
    except OSError as error:
        say(f"It could not be kept ({error.strerror}), so the next build fetches it again.")
    return files


def _checked(files: Mapping[str, bytes], hashes: Mapping[str, str]) -> dict[str, bytes]:
    for name, expected in hashes.items():
        if name not in files:
            raise _FetchError(f"{name} is missing from the download")
        if hashlib.sha256(files[name]).hexdigest() != expected:
            raise _FetchError(f"{name} is not the pinned file: its SHA-256 differs")
    return {name: files[name] for name in hashes}


def _from_address() -> dict[str, bytes]:
    address = os.environ.get("TICKTAPE_PYODIDE_URL", PYODIDE_ADDRESS).rstrip("/")
    files = {}
    for name in PYODIDE_FILES:
        try:
            with urllib.request.urlopen(f"{address}/{name}", timeout=_SILENCE_S) as answer:
                files[name] = answer.read(_LARGEST_FILE)
                if answer.length:
                    raise _FetchError(f"{address}/{name} was cut off")
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            status = f"{error.code} " if isinstance(error, urllib.request.HTTPError) else ""
            raise _FetchError(f"{address}/{name}: {status}{cause}") from None
    return files


def _by_npm() -> dict[str, bytes]:
    npm = shutil.which("npm") or "npm"  # On Windows its name is npm.cmd.
    with tempfile.TemporaryDirectory() as folder:
        _run("npm", [npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"], folder)
        try:
            with tarfile.open(Path(folder, f"pyodide-{PYODIDE}.tgz")) as archive:
                found = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
                return {name: file.read() for name, file in found.items() if file}
        except (OSError, EOFError, KeyError, tarfile.TarError) as error:
            raise _FetchError(f"what npm gave cannot be read ({error})") from None


def _by_pip() -> dict[str, bytes]:
    """pip knows the user's package index, proxy and certificates."""
    target = "--python-version", PYTHON, "--platform", f"pyemscripten_{ABI}_wasm32"
    options = "--quiet", "--no-deps", "--only-binary", ":all:", *target, f"numpy=={NUMPY}"
    with tempfile.TemporaryDirectory() as folder:
        _run("pip", [sys.executable, "-m", "pip", "download", *options], folder)
        return {wheel.name: wheel.read_bytes() for wheel in Path(folder).glob("*.whl")}


def _run(program: str, command: list[str], folder: str) -> None:
    try:
        run = subprocess.run(command, cwd=folder, capture_output=True, timeout=_LONGEST_RUN_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _FetchError(f"{program} did not run to its end ({error})") from None
    if run.returncode:
        lines = [line.strip() for line in run.stderr.decode(errors="replace").splitlines()]
        causes = [line for line in lines if "error" in line.lower()] or lines
        raise _FetchError(f"{program} failed: {'; '.join(causes[:3])}")
