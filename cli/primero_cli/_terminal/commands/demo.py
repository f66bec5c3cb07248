"""`primero demo` and `primero simulate`: hands to try things on."""

from collections.abc import Iterator
from typing import Annotated, Literal

import typer

import primero
from primero._game.english import counted
from primero._notation import hand_texts, sample_path
from primero._reports.audits import finding_line, headline, ruling, said_lines, ways_for, ways_out
from primero._reports.text import Line
from primero._study import Replay
from primero_cli._terminal.commands.sql import sql
from primero_cli._terminal.options import Db, RulesText
from primero_cli._terminal.output import show, write
from primero_cli._terminal.progress import counting
from primero_cli._terminal.views.board import board
from primero_events import Deal
from primero_events._folders import scratch_folder

_HAND = "Sample/1"
_QUERY = "SELECT player, paid, net FROM seats ORDER BY net DESC"


def demo(db: Db = None) -> None:
    """It works in a temporary log of its own, and leaves yours alone.

    Example:
      primero demo
    """
    with scratch_folder() as folder:
        db = str(folder / "demo.duckdb")
        _heading("The Alberto–Domenico hand goes into a log", "import sample")
        added = primero.open_history(db).add([primero.sample()])
        show([f"Imported {counted(added.imported, 'hand')}, as {added.events} events."])
        _heading("It is rebuilt from those events", f"replay {_HAND}")
        (hand,) = primero.open_history(db).hands()
        show(_showing(Replay(hand)))
        _heading("As it was printed, the hand has a slip", "audit sample-as-printed")
        (printed,) = primero.read(sample_path("sample-as-printed"))
        audit = Replay(printed, odds=False).searched
        show([headline(audit, "scudi"), *(finding_line(one, 2) for one in audit.findings)])
        show(said_lines([*ruling(audit, "scudi"), *ways_out(audit, "scudi", ways_for(printed))]))
        _heading("The log answers questions", f'sql "{_QUERY}"')
        sql(_QUERY, db=db)
    _heading("Now see it at a card table, in your browser", "export sample -o sample.html")
    show(["Type that, and then open sample.html."])


def _heading(title: str, command: str) -> None:
    show(["", [("bold magenta", f"== {title}")], [("dim", f"$ primero {command}")]])


def _showing(replay: Replay) -> Iterator[Line]:
    """Annotates every step, but draws the table only after the deal and at the end."""
    dealt = sum(isinstance(step, Deal) for step in replay.hand.steps)
    for frame in replay:
        yield [("bold", f"{frame.step}. {frame.text}")]
        yield from (f"   {said}" for said in (frame.comment, frame.result) if said)
        if frame.step in (dealt, len(replay) - 1):
            yield from ("", *board(frame, replay.hand.header.currency), "")
    yield headline(replay.judgement.audit, replay.hand.header.currency)


def simulate(
    hands: Annotated[int, typer.Option(min=0, max=50_000_000, help="How many hands to make.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same hands.")] = 1,
    rules: RulesText = "default",
    cards: Annotated[
        Literal["all", "showdown", "random"], typer.Option(help="Which cards the record names.")
    ] = "all",
    players: Annotated[
        int | None, typer.Option(min=2, max=8, help="How many play. Without this, it varies.")
    ] = None,
    purses: Annotated[
        bool,
        typer.Option(
            "--purses", help="Add buy-ins, counts of the purses, and pots that are carried."
        ),
    ] = False,
    missed: Annotated[
        bool,
        typer.Option("--missed", help="Leave out some turns, and give what each player put in."),
    ] = False,
) -> None:
    """Its players are legal but not skilful, so their results say nothing of real play.

    Example:
      primero simulate --hands 3 --seed 7 --rules play=rounds
    """
    played = primero.simulate(
        hands, seed=seed, rules=rules, cards=cards, players=players, purses=purses, missed=missed
    )
    write(hand_texts(counting(played)))
