"""Decides what one hand of ours gains from their copy of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from primero._books import left_after_void, outlives_a_void
from primero._club.changes import lost_payments, results_in_words, struck_payments
from primero._club.combining import notes_of, with_both, with_both_sides_notes, without_notes
from primero._club.lineage import Lineage, mark_after
from primero._club.names import AS_SPELLED_HERE, Spellings
from primero._game.hands import Hand, at_table, fingerprint, judge_hand, kind_of
from primero._notation import step_text
from primero._store import Stream, after_renamings, amendment, corrected
from primero_events import Settlement
from primero_events._codec import from_json
from primero_events._log.chain import Row
from primero_events._stream import Amended, Merged, Restored, Voided

Side: TypeAlias = Literal["ours", "theirs", "both"]
Choose: TypeAlias = Callable[[str], Side | None]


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
    both: Hand | None = None  # With the changes of both, if they touch different lines.
    adds_an_aside: bool = False  # Whether a side changed a name or a note, or undid a void.


def join(ours: Lineage, theirs: Lineage, choose: Choose) -> Gain | Fork:
    """Works out what our copy gains from theirs. `choose` is asked about a fork, by its key."""
    if not (ours.stream.voided or theirs.stream.voided):
        return _join_histories(ours, theirs, choose)
    if not (_has_undone(ours, theirs) or _has_undone(theirs, ours)):
        return _join_voided(ours, theirs, choose)
    gain = _join_histories(ours, theirs, choose)
    if isinstance(gain, Fork) or not ours.stream.voided or _last(Restored, gain.rows):
        return gain
    return replace(gain, rows=[*gain.rows, *_last(Restored, theirs.rows)])


def _last(kind: type[Voided | Restored], rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.kind == kind.kind][-1:]


def _has_undone(live: Lineage, voided: Lineage) -> bool:
    """Says whether one copy has had the void under which the other stands, and has undone it."""
    times = {row.recorded_at for row in live.rows if row.kind == Voided.kind}
    is_known = any(row.recorded_at in times for row in _last(Voided, voided.rows))
    return is_known and voided.stream.voided and not live.stream.voided


def _join_histories(ours: Lineage, theirs: Lineage, choose: Choose) -> Gain | Fork:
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


def payments_passed_over(ours: Lineage, theirs: Lineage, gain: Gain) -> list[str]:
    """Warns of the payments in their copy that ours does not take up."""
    if ours.stream.voided or theirs.stream.voided or gain.rows or not gain.link:
        return []
    linked = theirs.hand if gain.passed_over else ours.hand
    return list(lost_payments(theirs.hand, corrected(linked, gain.link)))


def payments_lost(old: Stream, new: Stream) -> list[str]:
    """Warns of the payments that our copy had before a merge, and has no longer."""
    if not new.voided:
        return list(lost_payments(old.hand, new.hand))
    if not old.voided and kind_of(old.hand) == "payments":
        return [f"the payment '{old.hand.id}' was taken back in the other log."]
    struck = () if old.voided else struck_payments(old.hand)
    return [f"'{old.hand.id}' is voided: {one}" for one in struck]


def _turned_back(one: Lineage, other: Lineage, place: int) -> bool:
    """Whether one, which stands as the other did at `place`, has undone what that did next."""
    given_up = {fingerprint(version.hand) for version in one.stream.versions}
    given_up.discard(fingerprint(one.hand))
    since = range(place + 1, len(other.rows)) if given_up else ()
    return any(fingerprint(other.hand_at(at)) in given_up for at in since)


def _join_voided(ours: Lineage, theirs: Lineage, choose: Choose) -> Gain | Fork:
    """Voids our hand too. Its purse lines still count, so changes to them are joined as ever."""
    voided, other = (ours, theirs) if ours.stream.voided else (theirs, ours)
    gain: Gain | Fork = Gain()
    if _still_counts(ours.hand) != _still_counts(theirs.hand):
        gain = _join_histories(ours, theirs, choose)
    elif not ours.stream.voided and ours.mark in theirs.marks:
        gain = Gain(rows=theirs.rows[theirs.marks.index(ours.mark) + 1 :])
    if isinstance(gain, Fork) or other.stream.voided:
        return gain
    if not voided.knows(other) and voided.went_through(other) is None:
        here, there = ("here", "there") if voided is ours else ("there", "here")
        warning = f"'{ours.hand.id}' was voided {here} and changed {there}. It is voided."
        if judge_hand(other.hand).audit.money_is_known:
            warning += f" As changed, it gave {results_in_words(other.hand)}."
        gain = replace(gain, warning=warning)
    if voided is ours or any(row.kind == Voided.kind for row in gain.rows):
        return gain
    return replace(gain, rows=[*gain.rows, *_last(Voided, theirs.rows)])


def _still_counts(hand: Hand) -> Hand | None:
    return left_after_void(hand) if outlives_a_void(hand) else None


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


def _join_forked(ours: Lineage, theirs: Lineage, choose: Choose) -> Gain | Fork:
    fork = _fork_between(ours, theirs)
    seen, warning = theirs.marks_to_tell(ours, len(theirs.rows)), None
    if agreed := _with_no_choice_to_make(fork):
        hand, reason = agreed[0], "; ".join([agreed[1], *fork.their_reasons])
    else:
        side = _only_one_changed_the_purses(fork.parted, ours, theirs) or choose(fork.key)
        if not side or not (chosen := _as_chosen(fork, side)):
            return fork
        hand, warning = chosen, _what_was_dropped(fork, side, chosen)
        reason = "; ".join([f"chose {side}", *(f"theirs: {why}" for why in fork.their_reasons)])
    mark = mark_after(fork.key, fingerprint(hand))
    if not fork.two_accounts or hand != ours.hand:
        return Gain(_link(ours.hand, hand, mark, seen, reason), warning=warning)
    other = amendment(ours.hand, theirs.hand, "their account")
    return Gain(_link(theirs.hand, hand, mark, seen, reason), (), warning, other)


def _fork_between(ours: Lineage, theirs: Lineage) -> Fork:
    """Sets two copies side by side, with the new names that either has given to a player."""
    shared = theirs.places_unknown_to(ours).start - 1
    parted = theirs.hand_at(shared) if shared >= 0 else _last_alike(ours, theirs)
    held = {fingerprint(version.hand) for version in ours.stream.versions}
    two_accounts = ours.rows[0].recorded_at != theirs.rows[0].recorded_at and held.isdisjoint(
        fingerprint(one.hand) for one in theirs.stream.versions
    )
    here, there = ours.renamings_unknown_to(theirs), theirs.renamings_unknown_to(ours)
    mine, other = after_renamings(ours.hand, there), after_renamings(theirs.hand, here)
    if here and there and mine.header.players != other.header.players:  # The new names clash.
        mine, other, here, there = ours.hand, theirs.hand, [], []
    was_restored = any(
        one.rows[place].kind == Restored.kind
        for one, rival in ((ours, theirs), (theirs, ours))
        for place in one.places_unknown_to(rival)
    )
    # A merge gives new hands this log's capitals, which is no change to choose between.
    spellings = Spellings.in_hand(mine)
    parted, other = spellings.hand(after_renamings(parted, [*here, *there])), spellings.hand(other)
    return Fork(
        mark_after(ours.mark, theirs.mark),
        parted,
        mine,
        other,
        ours.reasons_unknown_to(theirs),
        theirs.reasons_unknown_to(ours),
        two_accounts,
        None if two_accounts else with_both(parted, mine, other),
        bool(here or there) or was_restored or notes_of(mine) != notes_of(other),
    )


def _with_no_choice_to_make(fork: Fork) -> tuple[Hand, str] | None:
    """Joins copies of which one has only been moved, paid, noted or renamed; and says which."""
    if moved := _moved_and_changed(fork.parted, fork.ours, fork.theirs):
        return moved, "changed on one side, moved on the other"
    if fork.two_accounts:
        return None
    if fork.ours == fork.parted and AS_SPELLED_HERE in fork.our_reasons:
        return fork.theirs, "changed on one side, respelled on the other"
    versions = fork.parted, fork.ours, fork.theirs
    parted, ours, theirs = map(without_notes, versions)
    if paid := _apart_only_in_payments(parted, ours, theirs):
        return with_both_sides_notes(paid, *versions), "the payments of both sides"
    if fork.both and (ours == theirs or parted in (ours, theirs)) and fork.adds_an_aside:
        return fork.both, "the changes of both sides"
    return None


def _as_chosen(fork: Fork, side: Side) -> Hand | None:
    """Gives the side that was chosen, with the other's notes and payments."""
    hand = {"ours": fork.ours, "theirs": fork.theirs, "both": fork.both}[side]
    if hand is None or fork.two_accounts:
        return hand
    versions = fork.parted, fork.ours, fork.theirs
    if hand.header.table == fork.parted.header.table:  # It stays where the other side moved it.
        hand = at_table(hand, (fork.theirs if side == "ours" else fork.ours).header.table)
    return with_both_sides_notes(_with_both_sides_payments(hand, *versions) or hand, *versions)


def _what_was_dropped(fork: Fork, side: Side, kept: Hand) -> str | None:
    if side == "both":
        return None
    whose, dropped = ("Their", fork.theirs) if side == "ours" else ("Our", fork.ours)
    was, now = results_in_words(dropped), results_in_words(kept)
    money = "The money is the same by both." if was == now else f"It gave {was}. Now: {now}."
    if fork.two_accounts:
        fate = "had two accounts. The other stays in its history, and counts for nothing."
        return f"'{kept.id}' {fate} {money}"
    return f"{whose} correction of '{kept.id}' is dropped. {money}"


def _only_one_changed_the_purses(parted: Hand, ours: Lineage, theirs: Lineage) -> Side | None:
    """Nothing else of a voided hand matters, so there is nothing to ask."""
    is_undone = _has_undone(ours, theirs) or _has_undone(theirs, ours)
    if is_undone or not (ours.stream.voided or theirs.stream.voided):
        return None
    if _still_counts(parted) == _still_counts(ours.hand):
        return "theirs"
    return "ours" if _still_counts(parted) == _still_counts(theirs.hand) else None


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


def _apart_only_in_payments(parted: Hand, ours: Hand, theirs: Hand) -> Hand | None:
    """Joins two copies of a hand, if on one side only its `settles` lines have changed."""
    if kind_of(parted) == "payments":
        return None
    one, other = sorted((ours, theirs), key=fingerprint)  # So that both logs come to the same.
    for kept, paid in ((one, other), (other, one)):
        only_paid = _settlements(paid) != _settlements(parted)
        if only_paid and _without_payments(paid) in map(_without_payments, (parted, kept)):
            return _with_both_sides_payments(kept, parted, ours, theirs)
    return None


def _settlements(hand: Hand) -> Counter[Settlement]:
    return Counter(step for step in hand.steps if isinstance(step, Settlement))


def _without_payments(hand: Hand) -> Hand:
    return replace(hand, steps=tuple(step for step in hand.steps if type(step) is not Settlement))


def _with_both_sides_payments(hand: Hand, parted: Hand, ours: Hand, theirs: Hand) -> Hand | None:
    """Gives a hand the `settles` lines that either side added, less those that either dropped."""
    wanted, steps = _settlements(ours) + _settlements(theirs) - _settlements(parted), []
    if kind_of(parted) == "payments" or any(
        {line.player, line.payee} - {None, *hand.header.players} for line in wanted
    ):
        return None
    for step in hand.steps:
        if isinstance(step, Settlement):
            wanted[step] -= 1
        steps += [] if isinstance(step, Settlement) and wanted[step] < 0 else [step]
    return replace(hand, steps=(*steps, *sorted(wanted.elements(), key=step_text)))


def _link(old: Hand, hand: Hand, mark: str, seen: tuple[str, ...], reason: str) -> Merged:
    return Merged(**asdict(amendment(old, hand, reason)), mark=mark, seen=seen)
