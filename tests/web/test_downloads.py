"""Pyodide is fetched from a mock of its address, and by stand-ins for npm."""

import hashlib
import os
import sys
import tarfile

import pytest

from tests.support.browser import serving
from tests.support.cli import ticktape
from ticktape.engine import DataError
from ticktape_web.site import downloads

FILES = {"pyodide.mjs": b"the loader", "pyodide.asm.wasm": b"the interpreter"}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """No npm is on the PATH, and the cache is empty."""
    for folder in ("package", "bin"):
        (tmp_path / folder).mkdir()
    for name, data in FILES.items():
        (tmp_path / "package" / name).write_bytes(data)
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
    monkeypatch.setattr(downloads, "PYODIDE_FILES", hashes)
    monkeypatch.setenv("TICKTAPE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(tmp_path / "package") as server:
        monkeypatch.setenv("TICKTAPE_PYODIDE_URL", server.url)
        yield server


def put_npm_on_the_path(tmp_path, python):
    if os.name == "nt":
        pytest.skip("the stand-in is a script for a POSIX system")
    npm = tmp_path / "bin" / "npm"
    npm.write_text(f"#!{sys.executable}\nimport shutil, sys\n{python}\n")
    npm.chmod(0o755)


def test_without_npm_it_comes_from_its_address_once(host):
    said = []
    assert downloads.pyodide_files(said.append) == FILES
    assert downloads.pyodide_files(said.append) == FILES
    assert len(host.sent) == len(FILES)
    assert len(said) == 1


def test_a_damaged_copy_in_the_cache_is_fetched_again(host, tmp_path):
    downloads.pyodide_files(print)
    next((tmp_path / "cache").rglob("*.wasm")).write_bytes(b"the inter")
    assert downloads.pyodide_files(print) == FILES


def test_npm_is_used_where_there_is_one(host, tmp_path):
    with tarfile.open(tmp_path / "packed.tgz", "w:gz") as archive:
        archive.add(tmp_path / "package", "package")
    copy = f"shutil.copy({str(tmp_path / 'packed.tgz')!r}, sys.argv[-1].replace('@', '-') + '.tgz')"
    put_npm_on_the_path(tmp_path, copy)
    assert downloads.pyodide_files(print) == FILES
    assert host.sent == []


def test_a_failure_of_npm_is_passed_on(host, tmp_path):
    put_npm_on_the_path(tmp_path, "sys.exit('npm error code ENOTFOUND')")
    with pytest.raises(DataError, match="npm failed: npm error code ENOTFOUND"):
        downloads.pyodide_files(print)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (
            lambda host, file: file.write_bytes(b"<h1>Log in to this network</h1>"),
            "SHA-256 differs",
        ),
        (lambda host, file: file.unlink(), "pyodide.asm.wasm: 404"),
        (lambda host, file: (host.shutdown(), host.server_close()), "refused"),
    ],
    ids=["other file", "missing", "down"],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(host, tmp_path, harm, cause):
    harm(host, tmp_path / "package" / "pyodide.asm.wasm")
    result = ticktape("web", "--out", tmp_path / "site")
    assert result.status == 2
    assert "could not be fetched" in result.err
    assert cause in result.err
    assert not (tmp_path / "site").exists()
    assert not (tmp_path / "cache").exists()
