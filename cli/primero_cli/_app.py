"""The table of commands."""

from importlib import import_module
from typing import Annotated

import typer

from primero_cli._options import Db

# Each command's module in `_commands`, and its function there.
COMMANDS = {
    "demo": ("demo", "demo"),
    "record": ("record", "record"),
    "import": ("importing", "import_hands"),
    "list": ("listing", "list_hands"),
    "replay": ("replay", "replay"),
    "audit": ("audit", "audit"),
    "deduce": ("deduce", "deduce"),
    "amend": ("amend", "amend"),
    "note": ("corrections", "note"),
    "void": ("corrections", "void"),
    "rename": ("corrections", "rename"),
    "history": ("corrections", "history"),
    "verify": ("integrity", "verify"),
    "rebuild": ("integrity", "rebuild"),
    "sql": ("sql", "sql"),
    "stats": ("season", "stats"),
    "settle": ("season", "settle"),
    "export": ("export", "export"),
    "rank": ("rank", "rank"),
    "rules": ("rules", "rules"),
    "simulate": ("simulate", "simulate"),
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
    """With only the command that is named, if one is, since loading them all is slow."""
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_primero)
    named = [arguments[0]] if arguments and arguments[0] in COMMANDS else COMMANDS
    for name in named:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f"primero_cli._commands.{module}"), function))
    return app
