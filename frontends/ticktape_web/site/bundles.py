"""Many files as one download. It is gzipped here, since not every static host would do that."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from typing import TypeAlias

Files: TypeAlias = Mapping[str, bytes]
"""Contents, by paths with forward slashes."""

SITE_PACKAGES = "site-packages"


def digest_of(files: Files) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(f"{path} {len(files[path])}\n".encode())
        digest.update(files[path])
    return digest.hexdigest()[:12]


def bundle(files: Files) -> bytes:
    """A line of JSON that lists the files, and then their contents. `python.js` unpacks it.

    Their `date` stands for their contents, so that Python takes no stale bytecode for them.
    """
    paths = sorted(files)
    index = {"date": int(digest_of(files)[:7], 16), "files": [(p, len(files[p])) for p in paths]}
    return packed(b"".join([json.dumps(index).encode(), b"\n", *(files[path] for path in paths)]))


def packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)
