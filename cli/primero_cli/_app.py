"""The table of commands."""

import os
from importlib import import_module
from inspect import getdoc
from typing import Annotated, NamedTuple

import typer

from primero_cli._options import Db


class Command(NamedTuple):
    """`function` is in `_commands`. Its docstring follows `summary`, and ends in an example."""

    function: str
    summary: str


COMMANDS = {
    "demo": Command("demo.demo", "Show the whole product on the sample hand."),
    "serve": Command("serve.serve", "Keep score from a phone, follow along, and browse."),
    "record": Command("record.record", "Record at the table, a line at a time."),
    "import": Command("importing.import_hands", "Add hands to the log: all of them, or none."),
    "merge": Command("merge.merge", "Take in another scorekeeper's log or backup."),
    "list": Command("listing.list_hands", "List the hands of the log, in the order played."),
    "replay": Command("replay.replay", "Step through a hand, with annotations and odds."),
    "audit": Command("audit.audit", "Say who won, what broke the rules and who owes whom."),
    "review": Command("review.review", "Weigh each decision: what was best, and what it cost."),
    "deduce": Command("deduce.deduce", "Work out what the unknown cards must or can have been."),
    "amend": Command("amend.amend", "Correct a logged hand, by a new event."),
    "note": Command("corrections.note", "Add a comment to a logged hand."),
    "void": Command("corrections.void", "Strike out a hand, such as a misdeal."),
    "rename": Command("corrections.rename", "Give all of a player's hands to another name."),
    "history": Command(
        "corrections.history", "Show each version of a hand: when, why, and what changed."
    ),
    "verify": Command("integrity.verify", "Check that the log is as it was written."),
    "rebuild": Command("integrity.rebuild", "Make every derived table again from the events."),
    "sql": Command("sql.sql", "Query the history, read-only."),
    "evening": Command(
        "evening.evening", "Give an evening's results and purses, and who pays whom."
    ),
    "stats": Command("season.stats", "Totals per player and per game, and how to settle up."),
    "settle": Command("season.settle", "Record that what is owed in these hands has been paid."),
    "export": Command("export.export", "Write hands as text, a backup, a table or a web page."),
    "rank": Command("rank.rank", "Rank four cards, and give the odds of each discard."),
    "rules": Command(
        "rules.rules", "Print the rules in force, as a sheet for a table to agree on."
    ),
    "simulate": Command("simulate.simulate", "Print legal hands in the notation."),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"primero {version('primero')}")
        raise typer.Exit


def _primero(
    context: typer.Context,
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Record, replay and audit hands of Primero.

    A HAND is a file or folder, - for standard input, sample, sample-as-printed, last, a hand's id
    in the log, or the first parts of an id for a whole game or evening.

    \b
    Example:
      primero demo
    """
    if db is not None:
        context.default_map = {context.invoked_subcommand or "": {"db": db}}


def build_app(arguments: list[str]) -> typer.Typer:
    """Only a command that the arguments name is loaded, since loading them all is slow."""
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_primero)
    completing = "_PRIMERO_COMPLETE" in os.environ
    for name, command in COMMANDS.items():
        if completing or name in arguments:
            module, _, function_name = command.function.partition(".")
            function = getattr(import_module(f"primero_cli._commands.{module}"), function_name)
            app.command(name, help=_help(command.summary, getdoc(function) or ""))(function)
        elif not arguments or arguments[0] not in COMMANDS:
            app.command(name, help=command.summary)(_only_listed)
    return app


def _help(summary: str, docstring: str) -> str:
    details, _, example = docstring.partition("Example:")
    return f"{summary}\n\n{details}\n\n\b\nExample:\n  {example.strip()}"  # \b stops the wrapping.


def _only_listed() -> None:
    """Stands for a command in the list of commands."""
