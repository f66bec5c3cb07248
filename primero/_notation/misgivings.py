"""Warns of lines that can be read, and may not do what their writer meant."""

from collections.abc import Iterator

from msgspec.structs import replace

from primero._game.hands import Hand, judge_hand
from primero._game.syntax import lazy
from primero._notation.name_finder import NameFinder
from primero_events import Award, Pay, Ruling

_PAYING = lazy(
    r"(?i)\b(?:(?:re)?pa(?:ys?|id|ying)|owe[sd]?|g[ia]ves?|refunds?|returns?|awarded|gets?)\b"
)
_AMOUNT = lazy(r"(?i)[0-9]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b")


def cautions(hand: Hand, steps: range) -> Iterator[tuple[int, str]]:
    """Gives the number and a warning for each of these steps that needs one."""
    for number in steps:
        step = hand.steps[number - 1]
        if isinstance(step, Ruling) and _names_a_payment(step.text, hand):
            one, other = hand.header.players[:2]
            yield (
                number,
                f"a ruling's words move no money. A line such as `{one} owes {other} 9` would.",
            )
        elif isinstance(step, Pay) and step.player and _leaves_owed(hand, number, step.player):
            line = f"{step.player} settles {step.amount} with {step.payee or 'the table'}"
            yield (
                number,
                (
                    f"this leaves {step.player} owed money, since `pays` only puts one hand right. "
                    f"For winnings that were handed over, write `{line}`."
                ),
            )


def _names_a_payment(text: str, hand: Hand) -> bool:
    if Award in map(type, hand.steps) or not (_PAYING.search(text) and _AMOUNT.search(text)):
        return False
    return NameFinder(dict.fromkeys(hand.header.players, "\0")).replaced(text) != text


def _leaves_owed(hand: Hand, number: int, payer: str) -> bool:
    """Looks at the whole hand, without the payments after this one."""
    later = (step for step in hand.steps[number:] if not isinstance(step, Pay))
    audit = judge_hand(replace(hand, steps=(*hand.steps[:number], *later), lines=None)).audit
    return (audit.players[hand.header.players.index(payer)].owed or 0) > 0
