"""Finds our copy of each of their hands, by its history and not by its id."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from primero._club.lineage import Lineage
from primero._club.other_logs import OtherLog
from primero._game.hands import copy_number, fingerprint, has_own_id
from primero._store import Records, phone_of
from primero_events._log.chain import Row


class Pairing:
    """Pairs each hand that we held before the merge with at most one of theirs."""

    def __init__(self, records: Records, theirs: OtherLog, second_accounts: bool = False) -> None:
        self._records, self._theirs, self._second_accounts = records, theirs, second_accounts
        self._until = records.head()[0]
        self._ours_of: dict[int, int] = {}
        self.taken: set[int] = set()
        # Copied events keep their time, so a first event with its time is as good as a name.
        ours = defaultdict(list)
        for row in records.openings():
            ours[row.recorded_at, row.payload].append(row.stream)
        alike = [
            (row.stream, key)
            for row in theirs.openings
            for key in ours[row.recorded_at, row.payload]
        ]
        for pair in sorted(alike, key=lambda pair: (pair[0] != pair[1], pair)):
            self._pair(*pair)

    def _pair(self, theirs: int, ours: int) -> None:
        if theirs not in self._ours_of and ours not in self.taken and ours <= self._until:
            self._ours_of[theirs] = ours
            self.taken.add(ours)

    def pairs(self, keys: Sequence[int]) -> Iterator[tuple[list[Row] | None, list[Row]]]:
        """Yields the rows of each hand of theirs, with ours if we have it."""
        theirs = {key: self._theirs.rows_of(key) for key in keys}
        strangers = [Lineage(theirs[key]) for key in keys if key not in self._ours_of]
        # A hand whose only line was undone has no content by which it could be known.
        if strangers := [one for one in strangers if one.hand.steps or not one.stream.voided]:
            self._pair_by_content(strangers)
        paired = [self._ours_of[key] for key in keys if key in self._ours_of]
        ours = self._records.rows_of(paired)
        return ((ours.get(self._ours_of.get(key, 0)), theirs[key]) for key in keys)

    def _pair_by_content(self, strangers: list[Lineage]) -> None:
        """Pairs a hand that each side imported or recorded for itself."""
        prints = {one.key: [fingerprint(v.hand) for v in one.stream.versions] for one in strangers}
        holders = self._records.keys_by_version(list(chain(*prints.values())))
        namesakes = self._records.holders([one.hand.id for one in strangers])
        same_id = {hand: keys[0] for hand, keys in namesakes.items()}
        free = {*chain(*holders.values()), *same_id.values()} - self.taken
        ours = {key: Lineage(rows) for key, rows in self._records.rows_of(list(free)).items()}
        for theirs in strangers:
            for key in chain(*(holders.get(one, ()) for one in prints[theirs.key])):
                if key in ours and copy_number(ours[key].hand) == copy_number(theirs.hand):
                    self._pair(theirs.key, key)
            namesake = ours.get(same_id.get(theirs.hand.id, 0))
            if namesake and _one_leads_to_the_other(namesake, theirs):
                self._pair(theirs.key, namesake.key)
        for theirs in strangers if self._second_accounts else ():
            namesake = ours.get(same_id.get(theirs.hand.id, 0))
            if namesake and _may_be_one_hand(namesake, theirs):
                self._pair(theirs.key, namesake.key)


def _may_be_one_hand(ours: Lineage, theirs: Lineage) -> bool:
    same_players = set(ours.hand.header.players) == set(theirs.hand.header.players)
    phones = {phone_of(ours.hand.header), phone_of(theirs.hand.header)} - {None}
    return (
        len(phones) < 2
        and same_players
        and has_own_id(theirs.hand.header)
        and not theirs.stream.voided
    )


def _one_leads_to_the_other(ours: Lineage, theirs: Lineage) -> bool:
    """Says whether one copy goes on from the other, which was taken in mid-hand."""
    return any(
        later.knows(earlier)
        or (not earlier.stream.voided and later.went_through(earlier) is not None)
        for earlier, later in ((ours, theirs), (theirs, ours))
    )
