import errno
import os
from contextlib import contextmanager

import pytest


@contextmanager
def full_disk(after=0):
    """Whole files fail to be written, but for the first few."""
    room, fsync = iter(range(after)), os.fsync

    def sync_unless_full(file):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(file)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", sync_unless_full)
        yield
