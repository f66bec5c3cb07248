"""Reads hands from files, folders, streams and strings, and spools them to read again."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from primero._game.english import listed
from primero._game.hands import Hand
from primero._game.syntax import MAX_PROBLEMS, NotationError, Problem
from primero._notation.reader import read_hands
from primero._notation.sources.opening import TYPED_UP, Part, parts_of
from primero._notation.sources.text import ByteSource, Warn, lines_of
from primero_events import PrimeroError
from primero_events._folders import bundled

SAMPLES = ("sample", "sample-as-printed")
_HAND_SUFFIXES = (".primero", ".txt")


def sample_path(name: str) -> Path:
    return bundled(f"fixtures/hands/{name}.primero")


def read_string(text: str, source: str, warn: Warn) -> Iterator[Hand]:
    return read_hands([Part("", lines_of([text]))], source, warn)


def read_stream(stream: ByteSource, source: str, warn: Warn, game: str | None) -> Iterator[Hand]:
    parts = parts_of(stream, lambda message: warn(f"{source}: {message}"))
    return read_hands(parts, source, warn, game)


def read_path(path: Path, warn: Warn, game: str | None = None) -> Iterator[Hand]:
    return all_errors_together(_read_file(file, warn, game) for file in files_at(path, warn))


def _read_file(path: Path, warn: Warn, game: str | None) -> Iterator[Hand]:
    try:
        with path.open("rb") as stream:
            yield from read_stream(stream, str(path), warn, game)
    except OSError as error:
        raise PrimeroError(f"Cannot read {path}: {error.strerror}.") from None


def files_at(path: Path, warn: Warn) -> list[Path]:
    """The file itself, or a folder's hand files at any depth, with `2` before `10`."""
    if not path.is_dir():
        return [path]

    def refuse(error: OSError) -> None:
        raise PrimeroError(f"Cannot read {error.filename}: {error.strerror}.")

    found: list[Path] = []
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
    files = [file for file in found if file.name.lower().endswith(_HAND_SUFFIXES)]
    files = [file for file in files if file.is_file() or not file.exists()]  # No pipe or device.
    if any(file.suffix.lower() == ".primero" for file in files):
        files = [file for file in files if ".primero" in file.name.lower()]
    others = sorted(str(file.relative_to(path)) for file in set(found) - set(files))
    readable = [name for name in others if name.lower().endswith(TYPED_UP)]
    unread = f"left {listed(readable)} unread. Name such a file to read it." if readable else ""
    if not files:
        raise PrimeroError(
            f"There are no .primero or .txt files in {path}.{unread and f' That {unread}'}"
        )
    if unread:
        warn(f"{path}: {unread}")
    if others := [name for name in others if name not in readable]:
        warn(f"{path}: passed over {', '.join(others[:5])}{', …' if others[5:] else ''}.")
    return sorted(files, key=natural_order)


def natural_order(path: Path | str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", str(path))]


def all_errors_together(sources: Iterable[Iterable[Hand]]) -> Iterator[Hand]:
    """Yields hands up to the first error, and reports the errors of every source at the end."""
    problems: list[Problem] = []
    for hands in sources:
        try:
            for hand in hands:
                if not problems:
                    yield hand
        except NotationError as error:
            problems += error.problems
            if len(problems) >= MAX_PROBLEMS:
                break
    if problems:
        raise NotationError(problems)


class Spooled:
    """Hands read to the end into a temporary file, to go through as often as needed."""

    def __init__(self, hands: Iterable[Hand]) -> None:
        import pickle
        from tempfile import TemporaryFile

        self._file = TemporaryFile()  # noqa: SIM115 (closed with this object)
        self._count = 0
        for hand in hands:
            pickle.dump(hand, self._file)
            self._count += 1

    def __iter__(self) -> Iterator[Hand]:
        import pickle

        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
