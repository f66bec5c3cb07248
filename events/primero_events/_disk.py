"""Waits until what was written is on the disk, where a power cut cannot take it."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO


def sync_file(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network drive has no such call.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Makes a new name or a renaming last."""
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
