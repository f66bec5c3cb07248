"""Turns HAND arguments into hands."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from glob import glob
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import primero
from primero import Hand, PrimeroError
from primero._game.english import suggestion
from primero._game.hands import evening_key_of, kind_of
from primero._game.referee import Audit
from primero._game.syntax import UnreadableError
from primero._notation import (
    SAMPLES,
    all_errors_together,
    decode_lines,
    natural_order,
    read_stream,
    sample_path,
)
from primero_cli._terminal.options import LogChoice, log_path, open_club, open_log
from primero_cli._terminal.output import warn
from primero_events import Settlement

if TYPE_CHECKING:
    from primero._books import Ledger, Purses
    from primero._club import Club
    from primero._store.duck import Log

    FromLog: TypeAlias = Callable[[Club, Sequence[str]], Iterator[Hand]]


def standard_input() -> io.BufferedReader:
    if sys.stdin is None or not isinstance(sys.stdin.buffer, io.BufferedReader):
        raise PrimeroError("Standard input is closed.")
    return sys.stdin.buffer


def file_of(argument: str) -> Path | None:
    if os.path.exists(argument):  # noqa: PTH110 (Path's raises on a name that is too long)
        return Path(argument)
    return sample_path(argument) if argument in SAMPLES else None


def expanded(arguments: Iterable[str]) -> list[str]:
    """Windows leaves `*.primero` for the program to expand."""
    names = []
    for argument in arguments:
        is_pattern = re.search(r"[*?]", argument) and file_of(argument) is None
        matches = glob(argument.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        names += sorted(matches, key=natural_order) or [argument]
    return names


def in_log(argument: str) -> bool:
    return argument != "-" and file_of(argument) is None


def files_among(arguments: Iterable[str]) -> Iterator[str]:
    return (one for one in arguments if not in_log(one))


def no_such_file(argument: str, more: str = "") -> PrimeroError:
    return PrimeroError(
        f"There is no file called '{argument}'{more}.{suggestion(argument, SAMPLES)}"
    )


def read_file(argument: str, game: str | None = None) -> Iterator[Hand]:
    if argument == "-":
        return read_stream(standard_input(), "<stdin>", warn, game)
    path = file_of(argument)
    if path is None:
        raise no_such_file(argument)
    return primero.read(path, game=game, warn=warn)


def with_ids(arguments: Sequence[str] | None, ids: str | None) -> list[str]:
    if ids is None:
        return expanded(arguments or ())
    with standard_input() if ids == "-" else Path(ids).open("rb") as file:
        try:
            listed = [line.strip() for line in decode_lines(file, warn) if line.strip()]
        except UnreadableError as error:
            raise PrimeroError(f"{ids}: {error.message}") from None
    if not listed and not arguments:
        raise PrimeroError("--ids was given no ids.")
    return [*expanded(arguments or ()), *(line.removeprefix("\ufeff") for line in listed)]


def log_for(names: Sequence[str], db: LogChoice) -> "Log":
    """Opens the log for arguments that are no files, and so may be a file's name mistyped."""
    if names and names[0] != "last" and not log_path(db).exists():
        raise no_such_file(names[0], f", and no log at {log_path(db)} to look in")
    return open_log(db)


def hands_of(
    arguments: Sequence[str], db: LogChoice, original: bool = False, way: "FromLog | None" = None
) -> Iterator[Hand]:
    """Reads the hands that the arguments name; with none, the whole log."""

    def from_log(names: Sequence[str]) -> Iterator[Hand]:
        from primero._club import Club

        club = Club(log_for(names, db))
        if way:
            return way(club, names)
        return (stream.original if original else stream.hand for stream in club.find(names))

    def each_source() -> Iterator[Iterator[Hand]]:
        for logged, group in groupby(arguments, in_log):
            names = list(group)
            yield from [from_log(names)] if logged else map(read_file, names)

    return all_errors_together(each_source()) if arguments else from_log(())


def batches_of(hands: Iterable[Hand], size: int) -> Iterator[list[Hand]]:
    """Groups hands into batches. If the reading fails, the hands before the fault come first."""
    batch = []
    try:
        for hand in hands:
            batch.append(hand)
            if len(batch) == size:
                yield batch
                batch = []
    except PrimeroError:
        yield batch
        raise
    yield batch


AsPaid: TypeAlias = Callable[[Hand, Audit], Audit]
WithPurses: TypeAlias = tuple[Hand, "Purses"]


def with_purses(arguments: Sequence[str], db: LogChoice, original: bool) -> Iterator[WithPurses]:
    """Each hand with the purses that its evening had left, in the log or in the files."""
    from primero._books import TalliesByEvening

    if all(map(in_log, arguments)) and log_path(db).exists():
        club = open_club(db)
        evening_on = lru_cache(maxsize=1)(club.evening)
        for stream in club.find(arguments):
            if kind_of(stream.hand) == "payments":
                _refuse_if_named(stream.hand, arguments)
                continue
            header = stream.hand.header
            before = evening_on(evening_key_of(header)).tally_before(stream.key, header.currency)
            yield stream.original if original else stream.hand, before.purses
        return
    evenings = TalliesByEvening()
    for hand in hands_of(arguments, db, original):
        if kind_of(hand) != "payments":
            yield hand, evenings.before(hand).purses
        evenings.add(hand)


def only_hands(records: Iterable[Hand], arguments: Sequence[str]) -> Iterator[Hand]:
    """Leaves out the payments, and the lines that stand outside play."""
    piped = "-" in arguments
    for record in records:
        if piped and Settlement in map(type, record.steps):
            warn(
                "piped payments are not set against the hands' debts. Give the file's name instead."
            )
            piped = False
        if (kind := kind_of(record)) == "hand":
            yield record
        elif kind == "payments":
            _refuse_if_named(record, arguments)


def _refuse_if_named(payment: Hand, arguments: Sequence[str]) -> None:
    if payment.id in arguments:
        raise PrimeroError(
            f"'{payment.id}' is a payment, and no hand. `primero list --payments` shows it."
        )


class PaidDebts:
    """Takes from an audit what has been paid: in the log, or in the files that were named."""

    def __init__(self, arguments: Sequence[str], db: LogChoice) -> None:
        self._files, self._db = [file for file in map(file_of, arguments) if file], db

    def __call__(self, hand: Hand, audit: Audit) -> Audit:
        if not (audit.transfers and audit.firm):
            return audit
        return (self._of_the_log if hand.lines is None else self._of_the_files).as_paid(audit)

    @cached_property
    def _of_the_log(self) -> "Ledger":
        return open_club(self._db).ledger()

    @cached_property
    def _of_the_files(self) -> "Ledger":
        """Reads the files a second time, since a payment may come after its hand."""
        from primero._books import Ledger, each_once, reckon

        def quietly(_: str) -> None:
            pass

        files = [path for path in self._files if path.is_dir() or path.is_file()]  # No pipe.
        if any(map(_may_hold_a_payment, files)):
            with suppress(PrimeroError):  # The first reading reports it.
                hands = (hand for path in files for hand in primero.read(path, warn=quietly))
                return Ledger(reckon(each_once(hands, quietly)))
        return Ledger(())


def _may_hold_a_payment(path: Path) -> bool:
    """Spares a large archive of plain text its second reading, if it has no such word."""
    if path.is_dir():
        return any(map(_may_hold_a_payment, filter(Path.is_file, path.rglob("*"))))
    if path.suffix != ".primero":
        return True
    return b"settle" in path.read_bytes().replace(b"\0", b"").lower()
