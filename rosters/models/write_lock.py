"""Writers to a SQLite file stand in line. SQLite's own waiting is by naps, in which a busy process keeps the lock."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


@contextmanager
def write_lock() -> Iterator[None]:
    # One that is in a transaction has the database's lock already.
    if sys.platform == "win32" or connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    import fcntl

    # The folder is locked, as closing the file itself would drop SQLite's locks on it.
    folder = os.open(Path(connection.settings_dict["NAME"]).parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
