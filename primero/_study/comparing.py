"""Sets two accounts of one hand side by side, and finds where they disagree."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, permutations, zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from primero._game.cards import HAND_SIZE
from primero._game.forms import VERBS
from primero._game.hands import Hand, judge_hand, states
from primero._game.referee import Audit
from primero._game.verbs import Coins
from primero._notation import step_text
from primero_events import Call, Count, Deal, Note, Prove, Stake, Statement, Step
from primero_events._steps import Draw

_ONLY_SAYS_MORE = (Deal, Statement, Prove, Note, Count)


class Difference(Struct, frozen=True):
    """A line of each account, with its step. A side is None if it has no such line."""

    first_step: int | None
    first: str | None
    second_step: int | None
    second: str | None


class Comparison(Struct, frozen=True):
    same_money: bool
    differences: list[Difference]
    audits: tuple[Audit, Audit]


class _Line(NamedTuple):
    number: int
    step: Step
    coins: int  # What it moved, which a line with no amount does not say.


def compare_hands(first: Hand, second: Hand) -> Comparison:
    audits = judge_hand(first).audit, judge_hand(second).audit
    ours, theirs = ({(p.name, p.net, p.owed) for p in audit.players} for audit in audits)
    differences = [*_in_headers(first, second), *_in_steps(_lines(first), _lines(second))]
    return Comparison(ours == theirs, differences, audits)


def _in_headers(first: Hand, second: Hand) -> Iterator[Difference]:
    def bearing(hand: Hand) -> list[str]:
        players, header = hand.header.players, hand.header
        start = players.index(min(players))  # The same ring may be written from any seat.
        ring = ", ".join(players[start:] + players[:start])
        return [
            f"Players: {ring}",
            f"Dealer: {hand.dealer}",
            f"Rules: {header.rules}",
            f"Carried: {header.carried}",
        ]

    pairs = zip(bearing(first), bearing(second), strict=True)
    yield from (Difference(None, one, None, other) for one, other in pairs if one != other)
    coins = first.header.currency, second.header.currency
    if all(coins) and coins[0] != coins[1]:
        yield Difference(None, f"Currency: {coins[0]}", None, f"Currency: {coins[1]}")


def _lines(hand: Hand) -> list[_Line]:
    taken = iter(judge_hand(hand).taken)
    return [
        _Line(
            after.step,
            step,
            next(taken, 0) if VERBS[type(step)].coins is Coins.TAKEN else after.pot - before.pot,
        )
        for step, (before, after) in zip(hand.steps, pairwise(states(hand)), strict=True)
    ]


def _subject(line: _Line) -> tuple[object, ...]:
    step = line.step
    kind = Stake if isinstance(step, Stake) else Call if isinstance(step, Call) else type(step)
    return kind, getattr(step, "player", None)


def _in_steps(first: list[_Line], second: list[_Line]) -> Iterator[Difference]:
    matcher = SequenceMatcher(
        None, list(map(_subject, first)), list(map(_subject, second)), autojunk=False
    )
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        sides = [first[start:end], second[other_start:other_end]]
        if tag != "equal":
            sides = [
                [one for one in side if not isinstance(one.step, _ONLY_SAYS_MORE)] for side in sides
            ]
        for one, other in zip_longest(*sides):
            if tag != "equal" or not _agree(one, other):
                yield Difference(*_place(one), *_place(other))


def _place(line: _Line | None) -> tuple[int | None, str | None]:
    return (line.number, step_text(line.step)) if line else (None, None)


def _agree(one: _Line, other: _Line) -> bool:
    """Says whether both lines can be true of one event."""
    if isinstance(one.step, Draw) and isinstance(other.step, Draw):
        ours, theirs = one.step.spelled_out(), other.step.spelled_out()
        return not (ours and theirs) or all(
            len(a) == len(b) and _cards_agree(a, b) for a, b in zip(ours, theirs, strict=True)
        )
    fields, others = asdict(one.step), asdict(other.step)
    if (
        "amount" in fields
        and (fields["amount"] is None) != (others["amount"] is None)
        and VERBS[type(one.step)].coins is not Coins.NONE
    ):
        return one.coins == other.coins
    return isinstance(one.step, Note) or all(
        _cards_agree(value, others[name])
        if name == "cards"
        else None in (value, others[name]) or value == others[name]
        for name, value in fields.items()
        if name != "all_in"
    )


def _cards_agree(one: Sequence[str], other: Sequence[str]) -> bool:
    """Says whether one hand can hold both sets of cards, where `?` fits anything."""
    if max(len(one), len(other)) > HAND_SIZE:
        return sorted(one) == sorted(other)
    size = max(len(one), len(other))
    ours, theirs = ([*cards, *["??"] * (size - len(cards))] for cards in (one, other))
    return any(
        all(a == b or "?" in (a, b) for a, b in zip("".join(ours), "".join(order), strict=True))
        for order in permutations(theirs)
    )
