"""`primero simulate`."""

import sys
from typing import Annotated, Literal

import typer

from primero._notation import hand_texts
from primero._simulator import simulate as simulated_hands
from primero_cli._options import RulesText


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
) -> None:
    """Example:
    primero simulate --hands 3 --seed 7 --rules play=rounds
    """
    sys.stdout.writelines(hand_texts(simulated_hands(hands, seed, rules, cards, players, purses)))
