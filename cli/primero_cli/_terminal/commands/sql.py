"""`primero sql`."""

import re
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Annotated

import typer

from primero import PrimeroError
from primero._club import Club, Import
from primero._notation import decoded
from primero._reports.text import Line
from primero._store.duck import Log, run_query, scratch_log, views
from primero_cli._terminal.options import AsOf, Db, TableFormat, chosen_log, open_log
from primero_cli._terminal.output import print_rows, show, warn
from primero_cli._terminal.progress import count_hands
from primero_cli._terminal.sources import expanded, read_file, standard_input


def sql(
    query: Annotated[
        str | None,
        typer.Argument(metavar="[QUERY]", help="One query, or - to read it from standard input."),
    ] = None,
    output: Annotated[
        TableFormat,
        typer.Option(
            "--format", help="The form of the answer. Choose lines for a bare list, as --ids takes."
        ),
    ] = "table",
    parameters: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME in the query."),
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="FILE", help="Query these hand files instead of the log."),
    ] = None,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """With no QUERY, it lists the views and their columns.

    Example:
      primero sql --from sample "SELECT player, result FROM league"
    """

    if query == "-":
        if "-" in (files or ()):
            raise PrimeroError("Standard input can give the query or the hands, but not both.")
        query = "".join(decoded([standard_input().read()], warn))
    with ExitStack() as stack:
        log = open_log(chosen_log(db, as_of, files or ()))
        if files or (query is None and not log.file.exists()):
            log = stack.enter_context(scratch_log())
            Club(log).do(Import(list(map(read_file, expanded(files or ()))), progress=count_hands))
        if query is None:
            _list_views(open_log(db) if as_of else log, output)
        else:
            _print_query(log, query, dict(map(_parameter, parameters or ())), output)


def _parameter(written: str) -> tuple[str, object]:
    name, equals, value = written.partition("=")
    if not equals:
        raise PrimeroError(f"--param takes NAME=VALUE, not '{written}'.")
    is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value)
    return name.removeprefix("$"), int(value) if is_number else value


def _print_query(log: Log, query: str, parameters: Mapping[str, object], output: str) -> None:
    with run_query(log, query, parameters) as result:
        print_rows(output, result.columns, result.rows)


def _list_views(log: Log, output: str) -> None:
    if output != "table":
        rows = [(view.name, *column) for view in views(log) for column in view.columns]
        print_rows(output, ("view", "column", "type", "comment"), rows)
        return
    lines: list[Line] = []
    for view in views(log):
        lines.append([("bold", view.name), ("", f": {view.comment}")])
        lines += [
            [("", f"  {name:<13}"), ("dim", f"{kind:<10} "), ("", note)]
            for name, kind, note in view.columns
        ]
        lines.append("")
    show(lines[:-1])
