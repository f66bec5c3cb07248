"""`primero demo` and `primero simulate`: hands to try things on."""

import sys
from typing import Annotated, Literal

import typer

from primero._notation import hand_texts, sample_path
from primero._simulator import simulate as simulated_hands
from primero._study import NoSolverError
from primero_cli._commands.audit import audit
from primero_cli._commands.importing import import_hands
from primero_cli._commands.replay import replay
from primero_cli._commands.sql import sql
from primero_cli._options import Db, RulesText
from primero_cli._output import show, warn
from primero_events._folders import scratch_folder

_HAND = "Sample/1"
_QUERY = "SELECT player, cards, type, points, paid, net FROM seats ORDER BY net DESC"


def demo(db: Db = None) -> None:
    """It works in a temporary log of its own, and leaves yours alone.

    Example:
      primero demo
    """
    with scratch_folder() as folder:
        db = str(folder / "demo.duckdb")
        _heading("Read the sample hand into a new log", "import sample")
        import_hands([str(sample_path("sample"))], db=db)
        _heading("Rebuild it from its events", f"replay {_HAND} --print")
        replay(["last"], printed=True, db=db)
        _heading("Audit it", f"audit {_HAND}")
        audit(db=db)
        _heading(
            "Audit the hand as it was printed, with its slip", "audit sample-as-printed --deep"
        )
        try:
            audit([str(sample_path("sample-as-printed"))], deep=True)
        except NoSolverError as error:
            warn(str(error))
            audit([str(sample_path("sample-as-printed"))])
        _heading("Query the log", f'sql "{_QUERY}"')
        sql(_QUERY, db=db)
    show(["", "Next, try `primero replay sample` or `primero record`."])


def _heading(title: str, command: str) -> None:
    show(["", [("bold magenta", f"== {title}")], [("dim", f"$ primero {command}")], ""])


def simulate(
    hands: Annotated[int, typer.Option(min=0, max=50_000_000, help="How many.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same hands.")] = 1,
    rules: RulesText = "default",
    cards: Annotated[
        Literal["all", "showdown", "random"], typer.Option(help="Which cards the record names.")
    ] = "all",
    players: Annotated[
        int | None, typer.Option(min=2, max=8, help="Else from two to eight.")
    ] = None,
    purses: Annotated[
        bool, typer.Option("--purses", help="With buy-ins, counts and pots that are carried.")
    ] = False,
    missed: Annotated[
        bool, typer.Option("--missed", help="With some turns missed, and each player's total.")
    ] = False,
) -> None:
    """Example:
    primero simulate --hands 3 --seed 7 --rules play=rounds
    """
    sys.stdout.writelines(
        hand_texts(simulated_hands(hands, seed, rules, cards, players, purses, missed))
    )
