"""Writes an export to a file, whole or not at all, or to standard output."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copyfileobj, copymode
from tempfile import TemporaryDirectory

from primero import PrimeroError
from primero._notation import is_duckdb
from primero_cli._output import at_terminal, safe


def write_texts(texts: Iterable[str], target: Path | None) -> None:
    if target is None:
        sys.stdout.writelines(map(safe, texts) if at_terminal() else texts)
        return
    with draft_of(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(texts)


@contextmanager
def draft_of(target: Path | None) -> Iterator[Path]:
    """A file that takes the target's place only once it is whole."""
    try:
        if target and target.is_dir():
            raise PrimeroError(f"{target} is a folder. Give a file's name.")
        replaceable = target is not None and (target.is_file() or not target.exists())
        real = Path(os.path.realpath(target)) if target and replaceable else None
        if real and real.exists() and _is_a_log(real):
            raise PrimeroError(f"{target} is a DuckDB file, perhaps a log, and is not overwritten.")
        with TemporaryDirectory(prefix=".primero-", dir=real and real.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            if real is None:
                _pour(draft, target)
                return
            if real.exists():
                copymode(real, draft)
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            draft.replace(real)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PrimeroError(f"Cannot write {target or 'the export'}: {error.strerror}.") from None


def _is_a_log(path: Path) -> bool:
    with path.open("rb") as file:
        return is_duckdb(file.read(12))


def _pour(draft: Path, device: Path | None) -> None:
    with draft.open("rb") as source, ExitStack() as stack:
        copyfileobj(source, stack.enter_context(device.open("wb")) if device else sys.stdout.buffer)
