"""Looks at an earlier hand of the evening, or corrects it, without leaving the table."""

from collections.abc import Sequence

from primero._club.club import Club
from primero._club.corrections import Amend, Void
from primero._club.session.commands import (
    AmendHand,
    Balance,
    EveningCommand,
    ListHands,
    ShowHand,
    VoidHand,
)
from primero._club.session.notices import HandInFull, Listing, Report
from primero._club.session.numbering import numbers_of
from primero._game.hands import judge_hand, kind_of
from primero._game.syntax import UnreadableError
from primero._notation import number_of
from primero._store import FollowedEvening, Store, Stream
from primero_events._errors import Hinted


def fulfil(
    command: EveningCommand,
    store: Store,
    evening: FollowedEvening,
    currency: str | None,
    only_a_plan: bool = False,
) -> Report:
    carry_out = Club(store).plan if only_a_plan else Club(store).do
    # Buy-ins that wait for their hand's first turn have its number, and can be corrected by it.
    live = [
        one
        for one in evening.live()
        if kind_of(one.hand) == "hand" or number_of(one.hand.header.label)
    ]
    match command:
        case ListHands():
            return Listing(
                [one.hand for one in live if kind_of(one.hand) == "hand"], Club(store).ledger()
            )
        case Balance():
            return evening.tally_before(None, currency).reckoning(Club(store).ledger())
        case ShowHand(number):
            return HandInFull(_numbered(live, number).hand, Club(store).ledger())
        case VoidHand(number):
            return carry_out(Void(_numbered(live, number), "record"))
        case AmendHand(which, edit):
            stream = _last_disputed(live) if which is None else _numbered(live, which)
            change = carry_out(Amend(stream, [edit], "record"))
            if change is None:
                raise UnreadableError(f"That is what hand {which} has already.")
            return change


def _last_disputed(streams: Sequence[Stream]) -> Stream:
    for stream in reversed(streams):
        if judge_hand(stream.hand).audit.verdict == "disputed":
            return stream
    raise UnreadableError("No hand of this evening is disputed.")


def _numbered(streams: Sequence[Stream], number: int) -> Stream:
    for stream, own in zip(streams, numbers_of([one.hand for one in streams]), strict=True):
        if own == number:
            return stream
    raise UnreadableError(Hinted(f"This evening has no hand {number}.", "`list` shows its hands."))
