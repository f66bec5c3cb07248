"""The table of commands."""

import os
import re
import sys
from importlib import import_module
from inspect import getdoc
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

from primero_cli._terminal.options import Db
from primero_cli._terminal.output import SAVED, tell
from primero_cli._terminal.progress import showing_progress
from primero_events import PrimeroError


class Command(NamedTuple):
    """A command, whose `function` in `commands` has a docstring that ends in an example.

    `doing` heads its line of progress. One that talks with its user throughout has none.
    """

    function: str
    summary: str
    doing: str | None


_BY_PURPOSE = {
    "What a club needs most": {
        "serve": Command("serve.serve", "Keep score in a browser, here or on phones nearby.", None),
        "evening": Command(
            "listing.evening", "Show an evening's results, and who pays whom.", "Adding up"
        ),
        "accounts": Command(
            "accounts.accounts", "Show each player's balance, and who pays whom.", "Adding up"
        ),
        "pay": Command("accounts.pay", "Record that one player has paid another.", "Recording"),
        "stats": Command(
            "season.stats", "Show the league table, and how each player plays.", "Adding up"
        ),
        "export": Command(
            "export.export", "Save hands as a web page, a backup, text or a table.", "Exporting"
        ),
    },
    "To learn the game": {
        "demo": Command("demo.demo", "Show what Primero can do, on the sample hand.", "Working"),
        "play": Command("play.play", "Learn the game by playing against the computer.", None),
        "rules": Command(
            "rank.rules", "Print a sheet of the rules, for a table to agree on.", "Working"
        ),
    },
    "To record hands": {
        "record": Command(
            "record.record", "Keep score at the table, by typing a line at a time.", None
        ),
        "import": Command("importing.import_hands", "Add typed-up hands to the log.", "Importing"),
        "merge": Command(
            "importing.merge", "Take in another scorekeeper's log or backup.", "Merging"
        ),
    },
    "To look at a hand": {
        "list": Command(
            "listing.list_hands", "List the hands in the log, in the order played.", "Looking"
        ),
        "replay": Command(
            "replay.replay", "Step through a hand, with comments and odds.", "Replaying"
        ),
        "audit": Command(
            "audit.audit", "Say who won, what broke the rules and who owes whom.", "Auditing"
        ),
        "compare": Command(
            "compare.compare", "Show where two accounts of one hand differ.", "Comparing"
        ),
        "review": Command(
            "review.review", "Say how well each turn of a hand was played.", "Reviewing"
        ),
        "deduce": Command(
            "deduce.deduce", "Work out what the unseen cards can have been.", "Deducing"
        ),
        "rank": Command(
            "rank.rank", "Say what four cards are worth, and which to discard.", "Working"
        ),
    },
    "To correct a hand": {
        "amend": Command("amend.amend", "Correct a hand. The old version is kept.", "Correcting"),
        "settle": Command(
            "season.settle", "Close the debts from mistakes. For winnings, use pay.", "Settling"
        ),
        "note": Command("corrections.note", "Add a comment to a hand in the log.", "Recording"),
        "void": Command(
            "corrections.void", "Strike out a hand, or take back a payment.", "Correcting"
        ),
        "rename": Command(
            "corrections.rename", "Change a player's name in every hand.", "Renaming"
        ),
        "history": Command(
            "corrections.history", "Show each version of a hand, and what changed in it.", "Looking"
        ),
    },
    "To look after the log": {
        "sql": Command("sql.sql", "Ask the log a question in SQL. It changes nothing.", "Querying"),
        "verify": Command(
            "integrity.verify", "Check that nobody has tampered with the log.", "Verifying"
        ),
        "rebuild": Command(
            "integrity.rebuild", "Work out every verdict and total again.", "Rebuilding"
        ),
        "simulate": Command("demo.simulate", "Make up some hands, to try things on.", "Playing"),
    },
}
COMMANDS = {name: one for group in _BY_PURPOSE.values() for name, one in group.items()}

_PLAINER = (
    ("<str>", "TEXT"),
    ("<int( range)?>", "N"),
    (r"<([\w|]+)>", r"\1"),
    (r"; [0-9<=]*x[<>]=[0-9]+| +\[(required|[0-9<=]*x[<>]=[0-9]+)\]", ""),
)


class _ByPurpose(TyperGroup):
    def format_commands(self, ctx: object, formatter: Any) -> None:
        """Lists the commands by purpose. typer keeps the formatter's class private."""
        width = max(map(len, COMMANDS))
        for purpose, group in _BY_PURPOSE.items():
            with formatter.section(purpose):
                formatter.write_dl([(name.ljust(width), group[name].summary) for name in group])


class _Subcommand(TyperCommand):
    def invoke(self, ctx: Any) -> object:
        doing = COMMANDS[self.name or ""].doing
        if doing is None:
            return super().invoke(ctx)
        try:
            with showing_progress(doing):
                return super().invoke(ctx)
        except (KeyboardInterrupt, typer.Abort):
            if sys.stderr.isatty() and not SAVED.is_set():
                tell("\nStopped. Nothing was changed.")
            raise

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Lists the arguments and options without a programmer's signs for types and ranges."""
        for kind in ("argument", "option"):
            own = (param for param in self.get_params(ctx) if param.param_type_name == kind)
            records = filter(None, (param.get_help_record(ctx) for param in own))
            if rows := [tuple(map(_in_plain_words, record)) for record in records]:
                with formatter.section(f"{kind.capitalize()}s"):
                    formatter.write_dl(rows)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuses a second value for an option that takes one, and notes the options' order."""
        order = self.make_parser(ctx).parse_args(args=list(args))[2]
        ctx.meta["order"] = [param.name for param in order]
        for param in order:
            takes_one = param.param_type_name == "option" and not (
                param.multiple or getattr(param, "is_flag", False)
            )
            if takes_one and order.count(param) > 1 and not ctx.resilient_parsing:
                raise PrimeroError(f"{param.opts[0]} is given twice, and takes one value.")
        return super().parse_args(ctx, args)


def _in_plain_words(text: str) -> str:
    for pattern, plain in _PLAINER:
        text = re.sub(pattern, plain, text)
    return text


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

    Your hands are kept in one file, called the log. Where a command asks for a HAND, give one of
    these:

    \b
      last               the last hand in the log
      Club/2026-01-05/3  a hand's id, as `primero list` shows it
      Club/2026-01-05    a whole evening; or just Club, for all its evenings
      notes.txt          a file or a folder of typed-up hands; or - to pipe them in
      sample             the sample hand; sample-as-printed has a slip in it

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
            app.command(name, cls=_Subcommand, help=_help(command.summary, getdoc(function) or ""))(
                function
            )
        elif not arguments or arguments[0] not in COMMANDS:
            app.command(name, help=command.summary)(_only_listed)
    return app


def _help(summary: str, docstring: str) -> str:
    details, _, example = docstring.partition("Example:")
    return f"{summary}\n\n{details}\n\n\b\nExample:\n  {example.strip()}"  # \b stops the wrapping.


def _only_listed() -> None:
    """Stands for a command in the list of commands."""
