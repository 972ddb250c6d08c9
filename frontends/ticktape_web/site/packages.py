"""The Python packages that go into the site: ours, the plug-ins, and what those need."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ticktape_web.site import downloads
from ticktape_web.site.bundles import Files

_OURS = ("ticktape", "ticktape_ui", "ticktape_web")
_NOT_FOR_THE_BROWSER = (
    "ticktape/debug/",
    "ticktape/rl/",
    "ticktape/testing/",
    "ticktape_ui/conformance.py",
    "ticktape_web/site/",
    "ticktape_web/static/",
)
_NEEDED = ("attrs", "cattrs", "packaging", "platformdirs", "segno")
_PROVIDED = ("ticktape", "numpy")
_ONLY_FOR_OTHER_FRONT_ENDS = ("kivy", "textual")
_PLUGIN_GROUPS = ("ticktape.games", "ticktape.presenters")
_COMPILED = (".so", ".pyd", ".dll", ".dylib")
_BROWSER = {
    "extra": "",
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "python_version": downloads.PYTHON,
    "python_full_version": f"{downloads.PYTHON}.0",
}


class _NotPureError(Exception):
    pass


def package_files(say: downloads.Say) -> Files:
    """A plug-in that cannot run in a browser is left out, and `say` hears why."""
    ours = {path: data for name in _OURS for path, data in _module_files(name)}
    files = {path: data for path, data in ours.items() if not path.startswith(_NOT_FOR_THE_BROWSER)}
    files |= _metadata_files(metadata.distribution("ticktape")) | _with_needs(_NEEDED)
    points = (point for group in _PLUGIN_GROUPS for point in metadata.entry_points(group=group))
    for name in sorted({point.dist.name for point in points if point.dist} - {"ticktape"}):
        try:
            files |= _with_needs([name])
        except (_NotPureError, metadata.PackageNotFoundError) as error:
            say(f"Left out the plug-in {name}: {error}.")
        else:
            say(f"Built in the plug-in {name}.")
    return files


def _with_needs(names: Iterable[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    waiting, seen = list(names), {*_PROVIDED, *_ONLY_FOR_OTHER_FRONT_ENDS}
    while waiting:
        if (name := canonicalize_name(waiting.pop())) in seen:
            continue
        seen.add(name)
        distribution = metadata.distribution(name)
        own = _installed_files(distribution) or _editable_files(distribution)
        if any(path.endswith(_COMPILED) for path in own):
            raise _NotPureError(f"{name} is not pure Python")
        files |= own | _metadata_files(distribution)
        needs = map(Requirement, distribution.requires or ())
        waiting += [one.name for one in needs if not one.marker or one.marker.evaluate(_BROWSER)]
    return files


def _installed_files(distribution: metadata.Distribution) -> dict[str, bytes]:
    """Nothing for an editable one, whose list names only the way to its source."""
    paths = [
        path
        for path in distribution.files or ()
        if not path.parts[0].endswith(("-info", "..", ".pth")) and path.suffix != ".pyc"
        if not path.name.startswith(("__editable__", "_editable_impl_"))
    ]
    return {path.as_posix(): path.read_binary() for path in paths}


def _editable_files(distribution: metadata.Distribution) -> dict[str, bytes]:
    """The modules that its entry points name, and those beside them that they import."""
    waiting = [point.module.partition(".")[0] for point in distribution.entry_points]
    waiting += (distribution.read_text("top_level.txt") or "").split()
    waiting.append(canonicalize_name(distribution.name).replace("-", "_"))
    folders = {place.parent for place in map(_place_of, waiting) if place}
    files: dict[str, bytes] = {}
    seen = set(_OURS)
    while waiting:
        name = waiting.pop()
        if name not in seen and (place := _place_of(name)) and place.parent in folders:
            seen.add(name)
            for path, data in _module_files(name):
                files[path] = data
                waiting += _imports_of(data) if path.endswith(".py") else []
    return files


def _metadata_files(distribution: metadata.Distribution) -> dict[str, bytes]:
    """What finds a plug-in, and the licences. The rest can name folders of this machine."""
    name, version = distribution.name, distribution.version
    folder = f"{canonicalize_name(name).replace('-', '_')}-{version}.dist-info"
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "entry_points.txt": distribution.read_text("entry_points.txt") or "",
    }
    for path in distribution.files or ():
        if path.parts[0].endswith("-info") and path.name.upper().startswith(("LICEN", "COPYING")):
            texts[path.name] = path.read_binary().decode(errors="replace")
    return {f"{folder}/{file}": text.encode() for file, text in texts.items()}


def _place_of(module: str) -> Path | None:
    """A top-level module's file, or a package's folder."""
    with suppress(ImportError, ValueError):
        if spec := find_spec(module):
            file = spec.origin if spec.has_location else None
            place = next(iter(spec.submodule_search_locations or ()), file)
            return Path(place) if place else None
    return None


def _module_files(module: str) -> Iterator[tuple[str, bytes]]:
    place = _place_of(module)
    assert place is not None
    for path in place.rglob("*") if place.is_dir() else [place]:
        inside = path.relative_to(place.parent)
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in inside.parts):
            yield inside.as_posix(), path.read_bytes()


def _imports_of(source: bytes) -> list[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return [name.partition(".")[0] for name in names]
