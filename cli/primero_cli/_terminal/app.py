"""The table of commands."""

import os
from importlib import import_module
from inspect import getdoc
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

from primero_cli._terminal.options import Db
from primero_events import PrimeroError


class Command(NamedTuple):
    """A command, whose `function` in `commands` has a docstring that ends in an example."""

    function: str
    summary: str


_BY_PURPOSE = {
    "What a club needs most": {
        "serve": Command("serve.serve", "Keep score from a phone, follow along, and browse."),
        "evening": Command(
            "listing.evening", "Give an evening's results and purses, and who pays whom."
        ),
        "accounts": Command("accounts.accounts", "Give each player's balance, and who pays whom."),
        "pay": Command("accounts.pay", "Record that one player has paid another."),
        "stats": Command("season.stats", "Give the league table, and who pays whom."),
        "export": Command("export.export", "Write hands as text, a backup, a table or a web page."),
    },
    "To learn the game": {
        "demo": Command("demo.demo", "Show what Primero can do, on the sample hand."),
        "play": Command("play.play", "Learn the game by playing against the computer."),
        "rules": Command(
            "rank.rules", "Print the rules in force, as a sheet for a table to agree on."
        ),
    },
    "To record hands": {
        "record": Command("record.record", "Record at the table, a line at a time."),
        "import": Command("importing.import_hands", "Add hands to the log: all of them, or none."),
        "merge": Command("importing.merge", "Take in another scorekeeper's log or backup."),
    },
    "To look at a hand": {
        "list": Command("listing.list_hands", "List the hands of the log, in the order played."),
        "replay": Command("replay.replay", "Step through a hand, with annotations and odds."),
        "audit": Command("audit.audit", "Say who won, what broke the rules and who owes whom."),
        "compare": Command("compare.compare", "Show where two accounts of one hand differ."),
        "review": Command("review.review", "Weigh each decision: what was best, and what it cost."),
        "deduce": Command(
            "deduce.deduce", "Work out what the unknown cards must or can have been."
        ),
        "rank": Command("rank.rank", "Rank four cards, and give the odds of each discard."),
    },
    "To correct a hand": {
        "amend": Command("amend.amend", "Correct a hand. The old version is kept."),
        "settle": Command(
            "season.settle", "Record that the firm debts of these hands have been paid."
        ),
        "note": Command("corrections.note", "Add a comment to a logged hand."),
        "void": Command("corrections.void", "Strike out a hand, such as a misdeal."),
        "rename": Command("corrections.rename", "Give all of a player's hands to another name."),
        "history": Command(
            "corrections.history", "Show each version of a hand: when, why, and what changed."
        ),
    },
    "To look after the log": {
        "sql": Command("sql.sql", "Ask the log a question in SQL. It changes nothing."),
        "verify": Command("integrity.verify", "Check that the log is as it was written."),
        "rebuild": Command("integrity.rebuild", "Work out every verdict and total again."),
        "simulate": Command("demo.simulate", "Print legal hands in the notation."),
    },
}
COMMANDS = {name: one for group in _BY_PURPOSE.values() for name, one in group.items()}


class _ByPurpose(TyperGroup):
    def format_commands(self, ctx: object, formatter: Any) -> None:
        """Lists the commands by purpose. typer keeps the formatter's class private."""
        width = max(map(len, COMMANDS))
        for purpose, group in _BY_PURPOSE.items():
            with formatter.section(purpose):
                formatter.write_dl([(name.ljust(width), group[name].summary) for name in group])


class _NothingDropped(TyperCommand):
    """Refuses a second value for an option that takes one, and notes the order of the options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        order = self.make_parser(ctx).parse_args(args=list(args))[2]
        ctx.meta["order"] = [param.name for param in order]
        for param in order:
            takes_one = param.param_type_name == "option" and not (
                param.multiple or getattr(param, "is_flag", False)
            )
            if takes_one and order.count(param) > 1 and not ctx.resilient_parsing:
                raise PrimeroError(f"{param.opts[0]} is given twice, and takes one value.")
        return super().parse_args(ctx, args)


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
    """Builds the command line with only the command that is named, since all are slow to load."""
    app = typer.Typer(
        cls=_ByPurpose,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_primero)
    completing = "_PRIMERO_COMPLETE" in os.environ
    for name, command in COMMANDS.items():
        if completing or name in arguments:
            module, _, function_name = command.function.partition(".")
            function = getattr(
                import_module(f"primero_cli._terminal.commands.{module}"), function_name
            )
            app.command(
                name, cls=_NothingDropped, help=_help(command.summary, getdoc(function) or "")
            )(function)
        elif not arguments or arguments[0] not in COMMANDS:
            app.command(name, help=command.summary)(_only_listed)
    return app


def _help(summary: str, docstring: str) -> str:
    details, _, example = docstring.partition("Example:")
    return f"{summary}\n\n{details}\n\n\b\nExample:\n  {example.strip()}"  # \b stops the wrapping.


def _only_listed() -> None:
    """Stands for a command in the list of commands."""
