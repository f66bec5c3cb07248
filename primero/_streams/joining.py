"""Decides what one hand of ours gains from their copy of it."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from primero._evening import has_purse_lines
from primero._hands import Hand, at_table, fingerprint
from primero._streams.changes import lost_payments, struck_payments
from primero._streams.lineage import Lineage, mark_after
from primero._streams.streams import amendment, corrected
from primero_events._codec import from_json
from primero_events._log.chain import Row
from primero_events._stream import Amended, Merged, Renamed, Voided

Side: TypeAlias = Literal["ours", "theirs"]


class Gain(Struct, frozen=True):
    """What to append to our hand: `link`, and then their `rows` as they are."""

    link: Merged | None = None
    rows: Sequence[Row] = ()
    warning: str | None = None
    passed_over: Amended | None = None  # Their account, kept in the history ahead of `link`.


class Fork(Struct, frozen=True):
    """Both copies of a hand went on from `parted`. `key` names this very pair of versions."""

    key: str
    parted: Hand
    ours: Hand
    theirs: Hand
    our_reasons: list[str]
    their_reasons: list[str]
    two_accounts: bool = False  # Whether each side wrote the hand down for itself.


def join(ours: Lineage, theirs: Lineage, choose: Callable[[str], Side | None]) -> Gain | Fork:
    """Works out what our copy gains from theirs. `choose` is asked about a fork, by its key."""
    if ours.stream.voided or theirs.stream.voided:
        return _join_voided(ours, theirs)
    if ours.knows(theirs):
        return Gain()
    if theirs.knows(ours):
        on_their_way = [place for place, mark in enumerate(theirs.marks) if mark == ours.mark]
        return _follow(ours, theirs, max(on_their_way, default=theirs.first_known_at[ours.mark]))
    if fingerprint(ours.hand) == fingerprint(theirs.hand):
        return Gain()
    # The same correction can have been made on both sides, or have come by way of a text file.
    we_passed, they_passed = ours.went_through(theirs), theirs.went_through(ours)
    if we_passed is not None and they_passed is None and not _turned_back(theirs, ours, we_passed):
        return Gain()
    if (
        they_passed is not None
        and we_passed is None
        and not _turned_back(ours, theirs, they_passed)
    ):
        return _follow(ours, theirs, they_passed)
    return _join_forked(ours, theirs, choose)


def payments_given_up(ours: Lineage, theirs: Lineage, gain: Gain) -> list[str]:
    """Warns of the `pays` lines that this gain takes from our hand, or passes over in theirs."""
    if ours.stream.voided:
        return []
    if theirs.stream.voided:
        return [f"'{ours.hand.id}' is voided: {one}" for one in struck_payments(ours.hand)]
    linked = theirs.hand if gain.passed_over else ours.hand
    hand = corrected(linked, gain.link) if gain.link and not gain.rows else theirs.hand
    return [*lost_payments(ours.hand, hand), *lost_payments(theirs.hand, hand)]


def _turned_back(one: Lineage, other: Lineage, place: int) -> bool:
    """Whether one, which stands as the other did at `place`, has undone what that did next."""
    given_up = {fingerprint(version.hand) for version in one.stream.versions}
    given_up.discard(fingerprint(one.hand))
    since = range(place + 1, len(other.rows)) if given_up else ()
    return any(fingerprint(other.hand_at(at)) in given_up for at in since)


def _join_voided(ours: Lineage, theirs: Lineage) -> Gain:
    if ours.stream.voided and theirs.stream.voided:
        return _renamings(ours, theirs)
    voided, other = (ours, theirs) if ours.stream.voided else (theirs, ours)
    warning = None
    if not voided.knows(other) and voided.went_through(other) is None:
        here, there = ("here", "there") if voided is ours else ("there", "here")
        warning = f"'{ours.hand.id}' was voided {here} and changed {there}. It is voided."
    if voided is ours:
        return Gain(warning=warning)
    if ours.mark in theirs.marks:
        return Gain(rows=theirs.rows[theirs.marks.index(ours.mark) + 1 :])
    return Gain(rows=[row for row in theirs.rows if row.kind == Voided.kind], warning=warning)


def _renamings(ours: Lineage, theirs: Lineage) -> Gain:
    """A voided hand is still renamed, since its purse lines count."""
    players, rows = set(ours.hand.header.players), []
    for place in theirs.places_unknown_to(ours):
        event = from_json(theirs.rows[place].payload)
        done = any(row.payload == theirs.rows[place].payload for row in ours.rows)
        if (
            isinstance(event, Renamed)
            and not done
            and players & {event.old, event.new} == {event.old}
        ):
            players ^= {event.old, event.new}
            rows.append(theirs.rows[place])
    return Gain(rows=rows if has_purse_lines(ours.hand) else ())


def _follow(ours: Lineage, theirs: Lineage, place: int) -> Gain:
    """Takes up their history from this place, which takes ours into account."""
    rest = theirs.rows[place + 1 :]
    if theirs.marks[place] == ours.mark:
        return Gain(rows=rest)
    event = from_json(theirs.rows[place].payload)
    reason = (
        "as was chosen in the other log" if isinstance(event, Merged) else "the same on both sides"
    )
    seen = theirs.marks_to_tell(ours, place)
    return Gain(_link(ours.hand, theirs.hand_at(place), theirs.marks[place], seen, reason), rest)


def _join_forked(
    ours: Lineage, theirs: Lineage, choose: Callable[[str], Side | None]
) -> Gain | Fork:
    key, shared = mark_after(ours.mark, theirs.mark), theirs.places_unknown_to(ours).start - 1
    parted = theirs.hand_at(shared) if shared >= 0 else _last_alike(ours, theirs)
    their_reasons = theirs.reasons_unknown_to(ours)
    held = {fingerprint(version.hand) for version in ours.stream.versions}
    apart = ours.rows[0].recorded_at != theirs.rows[0].recorded_at
    two_accounts = apart and held.isdisjoint(
        fingerprint(one.hand) for one in theirs.stream.versions
    )
    if agreed := _moved_and_changed(parted, ours.hand, theirs.hand):
        hand, reason = (
            agreed,
            "; ".join(["changed on one side, moved on the other", *their_reasons]),
        )
    elif side := choose(key):
        hand = ours.hand if side == "ours" else theirs.hand
        reason = "; ".join([f"chose {side}", *(f"theirs: {why}" for why in their_reasons)])
    else:
        our_reasons = ours.reasons_unknown_to(theirs)
        return Fork(key, parted, ours.hand, theirs.hand, our_reasons, their_reasons, two_accounts)
    seen = theirs.marks_to_tell(ours, len(theirs.rows))
    mark = mark_after(key, fingerprint(hand))
    if not two_accounts:
        return Gain(_link(ours.hand, hand, mark, seen, reason))
    warning = (
        f"'{hand.id}' had two accounts. The other stays in its history, and counts for nothing."
    )
    if hand != ours.hand:
        return Gain(_link(ours.hand, hand, mark, seen, reason), warning=warning)
    other = amendment(ours.hand, theirs.hand, "their account")
    return Gain(_link(theirs.hand, hand, mark, seen, reason), (), warning, other)


def _last_alike(ours: Lineage, theirs: Lineage) -> Hand:
    held = {fingerprint(version.hand) for version in ours.stream.versions}
    versions = [version.hand for version in theirs.stream.versions]
    return next((hand for hand in reversed(versions) if fingerprint(hand) in held), versions[0])


def _moved_and_changed(parted: Hand, one: Hand, other: Hand) -> Hand | None:
    """A hand that one side only gave to a table is in no conflict with a correction."""
    table = parted.header.table
    for moved, changed in ((one, other), (other, one)):
        only_moved = moved.header.table != table and at_table(moved, table) == parted
        if only_moved and changed.header.table in (table, moved.header.table):
            return at_table(changed, moved.header.table)
    return None


def _link(old: Hand, hand: Hand, mark: str, seen: tuple[str, ...], reason: str) -> Merged:
    return Merged(**asdict(amendment(old, hand, reason)), mark=mark, seen=seen)
