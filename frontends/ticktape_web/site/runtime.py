"""Python for the browser: the part of the site that stays the same when the app changes."""

import re
import zipfile
from io import BytesIO

from ticktape_web.site import downloads
from ticktape_web.site.bundles import SITE_PACKAGES, Files, bundle, packed

_NOT_FOR_RUNNING = re.compile(
    r"/(tests|f2py|include|_examples)/|_tests\.cp|\.(pyi|pxd|a|h)$|RECORD$"
)
_KEEP_BYTECODE = b"import sys\nsys.dont_write_bytecode = False\n"


def runtime_files(say: downloads.Say) -> Files:
    """Raises DataError. No name ends in .mjs or .wasm, whose types some hosts do not know."""
    pyodide, wheel = downloads.pyodide_files(say), downloads.numpy_wheel(say)
    numpy = {
        f"{SITE_PACKAGES}/{path}": data
        for path, data in _unzipped(wheel).items()
        if not _NOT_FOR_RUNNING.search(path)
    }
    # Python keeps no bytecode for what it imports from a zip, and compiling is most of its start.
    library = {**_unzipped(pyodide["python_stdlib.zip"]), "sitecustomize.py": _KEEP_BYTECODE}
    return {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "interpreter.bin": packed(pyodide["pyodide.asm.wasm"]),
        "library.bin": bundle(library | numpy),
        "NOTICE.txt": (
            f"Pyodide {downloads.PYODIDE} is under the Mozilla Public License 2.0. Its source is at"
            " https://github.com/pyodide/pyodide.\nlibrary.bin holds Python's standard library (PSF"
            f" License) and NumPy {downloads.NUMPY} (BSD, with its licence files).\n"
        ).encode(),
    }


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
