"""The site, as files.

All but `index.html`, the manifest and the service worker lie in folders that are named by their
contents. So a page loads the files of one build, whatever is cached or changes meanwhile.
"""

import base64
import hashlib
import json
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from ticktape_ui import theme
from ticktape_web.site import downloads
from ticktape_web.site.bundles import SITE_PACKAGES, Files, bundle, digest_of
from ticktape_web.site.packages import package_files
from ticktape_web.site.runtime import runtime_files

INDEX = "index.html"
WORKER = "service-worker.js"
_MANIFEST = "manifest.json"
TOP_FILES = INDEX, _MANIFEST, WORKER


def site_files(say: downloads.Say, server: str = "") -> Files:
    """`server` is the score server that the app starts with. Raises DataError."""
    runtime = runtime_files(say)
    runtime_folder = f"runtime-{digest_of(runtime)}"
    app = dict(_files_in(files("ticktape_web") / "static"))
    failure = app["failure.js"].replace(b"\r\n", b"\n")  # As a browser reads it, to hash it.
    templates = {name: Template(app.pop(name).decode()) for name in TOP_FILES}
    packages = {f"{SITE_PACKAGES}/{path}": data for path, data in package_files(say).items()}
    app["packages.bin"] = bundle(packages)
    app["icon.png"] = (files("ticktape_ui") / "icon.png").read_bytes()
    build = {
        "runtime": f"../{runtime_folder}/",
        "bytes": sum(len(data) for name, data in {**runtime, **app}.items() if ".bin" in name),
        "python": downloads.PYTHON,
        "abi": downloads.ABI,
        "server": server,
    }
    app["build.json"] = json.dumps(build).encode()
    sources = {name: template.template.encode() for name, template in templates.items()}
    app_folder = f"app-{digest_of(app | sources)}"
    site = {f"{runtime_folder}/{name}": data for name, data in runtime.items()}
    site |= {f"{app_folder}/{name}": data for name, data in app.items()}
    values = {
        "app": app_folder,
        "failure": failure.decode(),
        "failure_hash": "sha256-" + base64.b64encode(hashlib.sha256(failure).digest()).decode(),
        "files": " ".join(sorted([*site, _MANIFEST])),
        "ground": "#" + bytes(round(255 * part) for part in theme.GROUND[:3]).hex(),
    }
    return site | {name: one.safe_substitute(values).encode() for name, one in templates.items()}


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        elif not entry.name.endswith(".d.ts"):
            yield prefix + entry.name, entry.read_bytes()
