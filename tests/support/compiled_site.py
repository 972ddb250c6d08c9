"""The site with Python's bytecode in it, since compiling is most of the cost of a first visit."""

import base64
import gzip
import json
import os
import pickle
import tempfile
from pathlib import Path

import pytest

from tests.support.browser import built_site, chromium, new_profile, serving
from ticktape_web.site.folder import write_site

_COMPILE = """
import base64, compileall, contextlib, importlib, pathlib, pickle, pkgutil
import numpy.random, pyodide.ffi.wrappers, segno, ticktape, ticktape_ui, ticktape_web
for package in ticktape, ticktape_ui:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        with contextlib.suppress(ImportError):
            importlib.import_module(module.name)
compileall.compile_dir(ticktape_web.__path__[0], quiet=1)
files = {f"../..{file}": file.read_bytes() for file in pathlib.Path("/bytecode").rglob("*.pyc")}
base64.b64encode(pickle.dumps(files)).decode()
"""


def compiled_site(tmp_path_factory):
    """The first of pytest's workers to ask makes it for all."""
    fcntl = pytest.importorskip("fcntl")
    folder = tmp_path_factory.getbasetemp()
    shared = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    with (shared / "site.pickle").open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if not (data := file.read()):
            file.write(data := pickle.dumps(_with_bytecode(built_site())))
    return pickle.loads(data)


def run_python(browser, site, code):
    """The value of `code` in the site's own Python, with no app."""
    script = """async ([app, code]) =>
      (await (await import(`./${app}/python.js`)).loadPython()).runPythonAsync(code)"""
    with tempfile.TemporaryDirectory() as folder, serving(folder) as host:
        write_site({**site, "blank.html": b"<title>No app</title>"}, Path(folder))
        page = new_profile(browser).new_page()
        page.goto(f"{host.url}blank.html")
        return page.evaluate(script, [next(Path(folder).glob("app-*")).name, code])


def _with_bytecode(site):
    with chromium() as browser:
        bytecode = pickle.loads(base64.b64decode(run_python(browser, site, _COMPILE)))
    path = next(path for path in site if path.endswith("packages.bin"))
    line, _, sources = gzip.decompress(site[path]).partition(b"\n")
    index = json.loads(line)
    index["files"] += [(name, len(data)) for name, data in bytecode.items()]
    whole = b"".join([json.dumps(index).encode(), b"\n", sources, *bytecode.values()])
    return {**site, path: gzip.compress(whole, compresslevel=0)}
