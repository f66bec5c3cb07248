"""Finds the data files that come with Primero, and makes its temporary folders."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_PREFIX = "primero-scratch-"
_LOCK = "in-use.lock"


def bundled(relative: str) -> Path:
    package = Path(__file__).parent
    installed = package / "_bundled"
    return (installed if installed.is_dir() else package.parent.parent) / relative


@contextmanager
def scratch_folder() -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    from filelock import FileLock

    _sweep()
    # On Windows another program's sweep may have the lock open just as the folder is removed.
    temporary = TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    with temporary as folder, FileLock(Path(folder, _LOCK)):
        inner = Path(folder, "work")  # Made under the lock, so a folder that has it was locked.
        inner.mkdir()
        yield inner


@cache
def _sweep() -> None:
    """Removes, once a run, the temporary folders whose owner has died."""
    from tempfile import gettempdir

    from filelock import FileLock

    for inner in Path(gettempdir()).glob(f"{_PREFIX}*/work"):
        with suppress(OSError):  # It is in use, or another user's.
            if not inner.parent.is_symlink():
                FileLock(inner.parent / _LOCK).acquire(blocking=False).lock.release()
                shutil.rmtree(inner.parent)
