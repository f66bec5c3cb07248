"""What a table should be asked about a disputed hand, before anyone pays."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from primero._game.english import counted
from primero._game.hands import Hand, judge_hand
from primero._game.referee import Audit, Judgement, Mend, Slip, Transfer, has_error
from primero._game.verbs import RULINGS
from primero._mends.edits import miswritten_cards
from primero._mends.other_rules import clean_under
from primero._mends.search import Fit, Search
from primero._mends.wording import as_mend
from primero._notation import next_hand_at
from primero_events import Objection, PrimeroError

_MOST_MENDS = 10
MOST_DISPUTES_TO_SEARCH = 20  # In one report.


class Doubt(Struct, frozen=True):
    """A hand whose `debts` are not `firm`, or would be changed by its mend with this `number`."""

    hand: str
    debts: tuple[Transfer, ...]
    number: int | None
    mend: Mend | None
    firm: bool = True
    reason: str | None = None  # Why they are not firm.


def with_mends(hand: Hand, judgement: Judgement, slips: Sequence[Slip] | None = None) -> Judgement:
    """Adds to the judgement the mends and the other rules that would clear its errors.

    `slips` are for errors that only the whole record shows, which the search cannot see.
    """
    audit = judgement.audit
    if not has_error(audit.findings) or _table_has_spoken(hand):
        return judgement
    fits, complete = _best_fits(hand, audit) if slips is None else (_as_fits(hand, slips), True)
    errors = sum(one.severity == "error" for one in audit.findings)
    outcomes = [_money(audit), *(_money(fit.audit) for fit in fits)]
    audit = replace(
        audit,
        mends=tuple(
            as_mend(hand, errors, fit, new_money=outcomes.index(outcomes[number]) == number)
            for number, fit in enumerate(fits[:_MOST_MENDS], 1)
        ),
        clean_under=clean_under(hand, judgement) if slips is None else (),
        complete=complete and audit.complete is not False,
        next_hand_at=next_hand_at(hand),
    )
    return replace(judgement, audit=audit)


def _table_has_spoken(hand: Hand) -> bool:
    """Says whether the hand has an objection or a ruling, so that a slip is beside the point."""
    return any(isinstance(step, (Objection, *RULINGS)) for step in hand.steps)


def _money(audit: Audit) -> frozenset[object]:
    return frozenset((one.name, one.net, one.owed) for one in audit.players)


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
        by_outcome.setdefault(_money(fit.audit), []).append(fit)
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
    return replace(fits[number - 1].edit.applied(hand), key=hand.key)


def doubts_about(owing: Sequence[tuple[Hand, Audit]]) -> tuple[tuple[Doubt, ...], int]:
    """Finds the debts that are not firm, or that a mend changes. Also counts hands unsearched."""
    doubts = []
    for place, (hand, audit) in enumerate(owing):
        errors = sum(one.severity == "error" for one in audit.findings)
        fits = (
            _best_fits(hand, audit)[0]
            if errors and not _table_has_spoken(hand) and place < MOST_DISPUTES_TO_SEARCH
            else []
        )
        changing = (
            (number, as_mend(hand, errors, fit))
            for number, fit in enumerate(fits, 1)
            if fit.audit.transfers != audit.transfers
        )
        number, mend = next(changing, (None, None))
        if audit.transfers and (mend or not audit.firm):
            doubts.append(Doubt(hand.id, audit.transfers, number, mend, audit.firm, audit.doubt))
    return tuple(doubts), len(owing[MOST_DISPUTES_TO_SEARCH:])
