"""`primero export`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from primero import Hand, PrimeroError
from primero._notation import Anonymiser, Spooled, hand_texts
from primero._reports.tables import FORMATS
from primero_cli._terminal.destination import whole_or_nothing, write_texts
from primero_cli._terminal.options import (
    AsOf,
    Db,
    Hands,
    Ids,
    LogChoice,
    chosen_log,
    open_log,
    refuse_the_log,
)
from primero_cli._terminal.output import at_terminal, counting, progress, tell, warn
from primero_cli._terminal.sources import (
    each_once,
    file_of,
    files_among,
    hands_of,
    in_log,
    with_ids,
)

if TYPE_CHECKING:
    from primero._store.duck import Log

Format = Literal["text", "jsonl", "csv", "parquet", "html"]
View = Literal[
    "actions",
    "hands",
    "seats",
    "findings",
    "transfers",
    "players",
    "events",
    "evenings",
    "results",
    "ledger",
    "league",
    "settlements",
    "states",
    "corrections",
]
_BY_SUFFIX: dict[str, Format] = {
    ".jsonl": "jsonl", ".csv": "csv", ".parquet": "parquet", ".html": "html", ".htm": "html",
}  # fmt: skip


def export(
    hands: Hands = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="Else by the ending of -o, else text.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="PATH", help="Else standard output.")
    ] = None,
    view: Annotated[View | None, typer.Option(help="For csv and parquet; else actions.")] = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Replace the players' names, in notes too.")
    ] = False,
    salvaging: Annotated[
        bool, typer.Option("--salvage", help="From a damaged log: the hands that can be read.")
    ] = False,
    ids: Ids = None,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """With no HAND, exports the whole log.

    Example:
      primero export sample -o sample.html
    """
    target = Path(output) if output not in (None, "-") else None
    form = form or _form_for(target)
    if view and form not in ("csv", "parquet"):
        raise PrimeroError("--view goes with --format csv or parquet.")
    if target:
        refuse_the_log(target, db)
    elif form == "parquet" and at_terminal():
        raise PrimeroError("Parquet is not text. Give a file with -o.")
    names = with_ids(hands, ids)
    if target and target.exists() and any(map(target.samefile, filter(None, map(file_of, names)))):
        raise PrimeroError(f"{target} is one of the inputs, and is not overwritten.")
    if as_of and salvaging:
        raise PrimeroError("--salvage saves all that it can, and does not go with --as-of.")
    source = chosen_log(db, as_of, files_among(names))
    with ExitStack() as stack, progress("Exporting", bool(target) or not at_terminal()) as advance:
        if salvaging:
            source = _salvaged(db, stack)
        elif form == "jsonl" and (any(map(in_log, names)) or (anonymous and not names)):
            from primero._store.duck import check_chain

            check_chain(open_log(db))
        if form in ("text", "html"):
            chosen = counting(_hands(names, source, anonymous, form == "html"), advance)
            write_texts(_page(chosen) if form == "html" else hand_texts(chosen), target)
        else:
            log = _log_of(names, source, anonymous, stack, advance)
            _export_tables(log, form, view or "actions", target, advance)
    if target and sys.stderr.isatty():
        tell(f"Wrote {target}")


def _form_for(target: Path | None) -> Format:
    suffix = target.suffix.lower() if target else ""
    if suffix not in (*_BY_SUFFIX, ".primero", ".txt", ""):
        warn(f"writing the notation to {target}. --format chooses another form.")
    return _BY_SUFFIX.get(suffix, "text")


def _salvaged(db: LogChoice, stack: ExitStack) -> str:
    """The path of a temporary log with what could be saved."""
    from primero._store.duck import salvage, scratch_log

    saved = stack.enter_context(scratch_log())
    salvage(open_log(db), saved, warn)
    return str(saved.file.path)


def _page(hands: Iterable[Hand]) -> Iterator[str]:
    from primero._pages import page

    return page(each_once(hands), warn)


def _hands(
    names: list[str], db: LogChoice, anonymous: bool, as_played: bool = False
) -> Iterable[Hand]:
    hands = hands_of(
        names, db, way=lambda log, ids: log.by_evening(ids) if as_played else log.for_a_file(ids)
    )
    if not anonymous:
        return hands
    spooled = Spooled(hands)
    players = dict.fromkeys(name for hand in spooled for name in hand.header.players)
    if not names or any(map(in_log, names)):
        from primero._store.duck import names_ever

        players |= dict.fromkeys(names_ever(open_log(db)))  # A note may name anyone in the club.
    return map(Anonymiser(players).hand, spooled)


def _log_of(
    names: list[str],
    db: LogChoice,
    anonymous: bool,
    stack: ExitStack,
    advance: Callable[[int], None],
) -> "Log":
    """The log itself, or a temporary one that holds just what is to be exported."""
    from primero._store.duck import copy_hands, scratch_log

    if anonymous or not all(map(in_log, names)):
        return stack.enter_context(scratch_log(_hands(names, db, anonymous), advance))
    if not names:
        return open_log(db)
    log = stack.enter_context(scratch_log())
    copy_hands(open_log(db), names, log)
    return log


def _export_tables(
    log: "Log", form: str, view: str, target: Path | None, advance: Callable[[int], None]
) -> None:
    from primero._store.duck import backup, run_query, view_query, write_parquet

    if form == "jsonl":
        write_texts(backup(log, advance), target)
    elif form == "csv":
        with run_query(log, view_query(view), {}) as result:
            write_texts(
                (line + "\n" for line in FORMATS["csv"](result.columns, result.rows)),
                target,
                "utf-8-sig",  # Without the mark, Excel takes it for the local code page.
            )
    else:
        with whole_or_nothing(target) as file:
            write_parquet(log, view, file)
