"""What a table should be asked about a disputed hand, before anyone pays."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from primero._english import counted
from primero._hands import Hand, judge_hand
from primero._mends.edits import miswritten_cards
from primero._mends.other_rules import clean_under
from primero._mends.search import Fit, Search
from primero._mends.wording import as_mend
from primero._notation import next_hand_at
from primero._referee import Audit, Judgement, Mend, Slip, Transfer, has_error
from primero_events import PrimeroError

_MOST_MENDS = 10
MOST_DISPUTES_TO_SEARCH = 20  # In one report.


class Doubt(Struct, frozen=True):
    """A hand whose `debts` would be cancelled by its mend with this `number`."""

    hand: str
    debts: tuple[Transfer, ...]
    number: int
    mend: Mend


def with_mends(hand: Hand, judgement: Judgement, slips: Sequence[Slip] | None = None) -> Judgement:
    """Adds to the judgement the mends and the other rules that would clear its errors.

    `slips` are for errors that only the whole record shows, which the search cannot see.
    """
    audit = judgement.audit
    if not has_error(audit.findings):
        return judgement
    fits, complete = _best_fits(hand, audit) if slips is None else (_as_fits(hand, slips), True)
    errors = sum(one.severity == "error" for one in audit.findings)
    audit = replace(
        audit,
        mends=tuple(as_mend(hand, errors, fit) for fit in fits[:_MOST_MENDS]),
        clean_under=clean_under(hand, judgement) if slips is None else (),
        complete=complete and audit.complete is not False,
        next_hand_at=next_hand_at(hand),
    )
    return replace(judgement, audit=audit)


def _as_fits(hand: Hand, slips: Sequence[Slip]) -> list[Fit]:
    return [
        Fit(edit, judge_hand(edit.applied(hand)).audit)
        for slip in slips
        for written, other, edit in miswritten_cards(hand, slip.step - 1)
        if (written, other) == (slip.recorded, slip.suggested)
    ]


def _best_fits(hand: Hand, audit: Audit) -> tuple[list[Fit], bool]:
    """Searches for mends, and lists each money outcome's likeliest, then its next, and so on."""
    search = Search(hand, audit)
    by_outcome: dict[object, list[Fit]] = {}
    for fit in sorted(search.fits(), key=lambda fit: -fit.edit.weight):
        by_outcome.setdefault(tuple((one.net, one.owed) for one in fit.audit.players), []).append(
            fit
        )
    rounds = zip_longest(*by_outcome.values())
    return [fit for fits in rounds for fit in fits if fit][:_MOST_MENDS], search.complete


def mended(hand: Hand, number: int) -> Hand:
    """Applies the mend to which `audit` gives this number, counting from 1."""
    audit = judge_hand(hand).audit
    if not has_error(audit.findings):
        raise PrimeroError(f"'{hand.id}' has no error to mend.")
    fits = _best_fits(hand, audit)[0]
    if not 1 <= number <= len(fits):
        raise PrimeroError(
            f"There is no mend {number}: '{hand.id}' has {counted(len(fits), 'mend')}."
        )
    return replace(hand, steps=fits[number - 1].edit.applied(hand).steps, lines=None)


def doubts_about(hands: Iterable[Hand]) -> tuple[tuple[Doubt, ...], int]:
    """Finds a mend that changes each hand's debts, and counts the hands left unsearched."""
    doubts, rest = [], iter(hands)
    for hand in islice(rest, MOST_DISPUTES_TO_SEARCH):
        audit = judge_hand(hand).audit
        errors = sum(one.severity == "error" for one in audit.findings)
        fits = _best_fits(hand, audit)[0] if errors else []
        for number, fit in enumerate(fits, 1):
            if audit.transfers and fit.audit.transfers != audit.transfers:
                doubts.append(Doubt(hand.id, audit.transfers, number, as_mend(hand, errors, fit)))
                break
    return tuple(doubts), sum(1 for _ in rest)
