"""Writes an export to a file, whole or not at all, or to standard output."""

import os
import sys
import time
from codecs import iterencode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from secrets import token_hex
from shutil import copyfileobj, copymode
from tempfile import TemporaryFile
from typing import IO

from primero._notation import is_duckdb
from primero._reports.text import safe
from primero_events import PrimeroError
from primero_events._disk import sync_file, sync_folder

_DRAFT = ".primero-draft-"
_SECONDS_A_DRAFT_LIVES = 600


def write_texts(texts: Iterable[str], target: Path | None, encoding: str = "utf-8") -> None:
    if target is None:
        for text in texts:
            sys.stdout.write(safe(text) if sys.stdout.isatty() else text)
        return
    with whole_or_nothing(target) as file:
        for chunk in iterencode(texts, encoding):
            file.write(chunk)


@contextmanager
def whole_or_nothing(target: Path | None) -> Iterator[IO[bytes]]:
    """A file with no name, so that a killed export leaves nothing. Once whole, it is the target."""
    try:
        if target and target.is_dir():
            raise PrimeroError(f"{target} is a folder. Give a file's name.")
        replaceable = target is not None and (target.is_file() or not target.exists())
        real = Path(os.path.realpath(target)) if target and replaceable else None
        if real and real.exists() and _is_a_log(real):
            raise PrimeroError(f"{target} is a DuckDB file, perhaps a log, and is not overwritten.")
        with TemporaryFile(dir=real and real.parent) as file:
            yield file
            file.seek(0)
            if real:
                _replace(real, file)
                return
            with target.open("wb") if target else nullcontext(sys.stdout.buffer) as device:
                copyfileobj(file, device)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PrimeroError(f"Cannot write {target or 'the export'}: {error.strerror}.") from None


def _replace(target: Path, whole: IO[bytes]) -> None:
    """The draft is an ordinary file beside the target, and so gets the folder's permissions."""
    for old in target.parent.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _SECONDS_A_DRAFT_LIVES:
                old.unlink()
    draft = target.with_name(_DRAFT + token_hex(8))
    try:
        with draft.open("xb") as file:
            if target.exists():
                copymode(target, draft)
            copyfileobj(whole, file)
            sync_file(file)
        draft.replace(target)
        sync_folder(target.parent)
    finally:
        draft.unlink(missing_ok=True)


def _is_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return is_duckdb(file.read(12))


def refuse_the_log(path: Path, log: Path) -> None:
    """Refuses one of the log's own files, since opening it would drop DuckDB's lock."""
    from primero_events._log.file import LogFile

    is_named_so = os.path.realpath(path) == os.path.realpath(log)
    if is_named_so or (os.path.exists(log) and LogFile(log).owns(path)):  # noqa: PTH110
        raise PrimeroError(f"{path} is the log itself, and cannot be an input or an output.")
