"""Warns of lines that can be read, and may not do what their writer meant."""

from collections.abc import Iterator

from msgspec.structs import replace

from primero._game.hands import Hand, judge_hand
from primero._game.syntax import lazy
from primero._notation.name_finder import NameFinder
from primero_events import Award, DeadHand, DebtStands, Pay, Ruling

_PAYING = lazy(
    r"(?i)\b(?:(?:re)?pa(?:ys?|id|ying)|owe[sd]?|g[ia]ves?|refunds?|returns?|awarded|gets?"
    r"|hands?(?= \w+ \w+ (?:back|over)| (?:back|over))|goes to|belongs to|wins|makes? good)\b"
)
_AMOUNT = lazy(r"(?i)[0-9]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b")
_UPHOLDING = lazy(r"(?i)\bdebts? (?:still )?(?:stands?|holds?)\b")
_KILLING = lazy(
    r"(?i)\b(?:dead|void(?:ed)?|misdeal|annulled|replay(?:ed)?|(?:stakes|bets) (?:go |are )?"
    r"(?:back|returned))\b"
)
_FORGIVING = lazy(
    r"(?i)\b(?:forgiv\w+|waive[sd]?|excused|nothing|nobody|no|not|never|keeps?)\b|n['\u2019]t\b"
)


def cautions(hand: Hand, steps: range) -> Iterator[tuple[int, str]]:
    """Gives the number and a warning for each of these steps that needs one."""
    for number in steps:
        step = hand.steps[number - 1]
        if isinstance(step, Ruling) and (meant := _line_that_was_meant(step.text, hand)):
            forgives = "a ruling's words move no money: `Ruling:` forgives the hand's debts."
            yield number, f"{forgives} {meant}"
        elif isinstance(step, Pay) and step.player and _leaves_owed(hand, number, step.player):
            line = f"{step.player} settles {step.amount} with {step.payee or 'the table'}"
            yield (
                number,
                (
                    f"this leaves {step.player} owed money, since `pays` only puts one hand right. "
                    f"For winnings that were handed over, write `{line}`."
                ),
            )


def _line_that_was_meant(words: str, hand: Hand) -> str | None:
    """Gives the line to write, if a ruling's words seem to ask for more than forgiveness."""
    if not {Award, DeadHand, DebtStands}.isdisjoint(map(type, hand.steps)):
        return None
    names_a_player = NameFinder(dict.fromkeys(hand.header.players, "\0")).replaced(words) != words
    pays = _PAYING.search(words)
    if not (pays and names_a_player and _AMOUNT.search(words)):
        if _KILLING.search(words):
            return "If all the stakes go back, write `The hand is dead`."
        if _FORGIVING.search(words) or not (pays or _UPHOLDING.search(words)):
            return None
    unruled = replace(hand, steps=tuple(s for s in hand.steps if type(s) is not Ruling), lines=None)
    debts = judge_hand(unruled).audit.transfers
    if not debts:
        one, other = hand.header.players[:2]
        return f"For a debt, write a line such as `{one} owes {other} 9`."
    payer, payee = debts[0].payer or "The table", debts[0].payee or "the table"
    award = f"{payer} owes {payee} {debts[0].amount}"
    return f"To keep them, write `The debt stands`; or name the sum, as in `{award}`."


def _leaves_owed(hand: Hand, number: int, payer: str) -> bool:
    """Looks at the whole hand, without the payments after this one."""
    later = (step for step in hand.steps[number:] if not isinstance(step, Pay))
    audit = judge_hand(replace(hand, steps=(*hand.steps[:number], *later), lines=None)).audit
    return (audit.players[hand.header.players.index(payer)].owed or 0) > 0
