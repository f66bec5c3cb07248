"""Turns a record of every card into what someone at the table would have seen."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from primero._game.cards import UNKNOWN
from primero_events import Deal, Prove, Show, Statement, Step
from primero_events._steps import Draw


def showdown_only(steps: Iterable[Step], _: Random) -> Iterator[Step]:
    for step in steps:
        if isinstance(step, Draw):
            yield replace(step, discards=None, draws=None, count=len(step.draws or ()))
        elif not isinstance(step, Deal | Statement):
            yield step


def hidden_at_random(steps: Iterable[Step], rng: Random) -> Iterator[Step]:
    def blurred(cards: tuple[str, ...] | None) -> tuple[str, ...]:
        return tuple(
            rng.choice((card, card, UNKNOWN, UNKNOWN, f"?{card[1]}", f"{card[0]}?"))
            for card in cards or ()
        )

    for step in steps:
        chance = rng.random()
        if isinstance(step, Draw) and step.count == 0:
            yield step
        elif isinstance(step, Draw) and chance < 0.25:
            count = len(step.draws or ()) if chance < 0.15 else None
            yield replace(step, discards=None, draws=None, count=count)
        elif isinstance(step, Draw):
            yield replace(step, discards=blurred(step.discards), draws=blurred(step.draws))
        elif isinstance(step, Deal):
            yield replace(step, cards=blurred(step.cards))
        elif isinstance(step, Show | Prove) and step.cards and chance < 0.3:
            yield replace(step, cards=blurred(step.cards)[: rng.randint(1, len(step.cards))])
        else:
            yield step


def all_named(steps: Iterable[Step], _: Random) -> Iterator[Step]:
    return iter(steps)


HIDING = {"all": all_named, "showdown": showdown_only, "random": hidden_at_random}
