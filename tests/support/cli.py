"""Runs the `ticktape` command: in this process, which is quick, or in one of its own."""

import io
import json
import os
import subprocess
import sys
from unittest import mock

import attrs

from ticktape_cli import main


@attrs.frozen
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def ticktape(*args, stdin=b""):
    streams = {
        name: io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n", write_through=True)
        for name, data in {"stdin": stdin, "stdout": b"", "stderr": b""}.items()
    }
    status = 0
    with mock.patch.multiple(sys, argv=["ticktape", *map(str, args)], **streams):
        try:
            main()
        except SystemExit as leaving:
            status = leaving.code or 0
    return Result(status, *(streams[n].buffer.getvalue().decode() for n in ("stdout", "stderr")))


def ticktape_process(*args, python_options=(), **environment):
    done = subprocess.run(
        [sys.executable, *python_options, "-m", "ticktape_cli", *map(str, args)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return Result(done.returncode, done.stdout, done.stderr)
