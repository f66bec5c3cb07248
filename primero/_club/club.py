"""The club: carries out requests on a store, and reads its hands and books."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import Protocol, TypeVar

from primero._books import Filter, Ledger, Season, Summary
from primero._club.finding import (
    NoSuchHandError,
    find_all,
    find_one,
    load_all,
    season_in,
    summaries_in,
)
from primero._club.importing import Import
from primero._club.names import known_player
from primero._club.verifying import Verification, verify
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._store import (
    STREAMS_AT_ONCE,
    FollowedEvening,
    NameKind,
    Progress,
    Records,
    Store,
    Stream,
    as_counted,
    batches,
    counted_parts,
    evening_in,
    in_order_played,
    no_progress,
)
from primero_events._log.backup import backup_bytes

Outcome = TypeVar("Outcome", covariant=True)


class Request(Protocol[Outcome]):
    """Something to be done to a log. It says what it did, or raises and leaves nothing done."""

    def carry_out(self, records: Records) -> Outcome: ...


class _OnlyAPlanError(Exception):
    """Leaves a transaction without committing it."""


class Club:
    """Every operation on a log. A front end parses, calls this, and shows the answer."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def do(self, request: Request[Outcome]) -> Outcome:
        """Carries out a request, in one transaction."""
        with self.store.writing(create=isinstance(request, Import)) as records:
            return request.carry_out(records)

    def plan(self, request: Request[Outcome]) -> Outcome:
        """Says what a request would do, by carrying it out in a transaction that is dropped."""
        with (
            suppress(_OnlyAPlanError),
            self.store.writing(create=isinstance(request, Import)) as records,
        ):
            outcome = request.carry_out(records)
            raise _OnlyAPlanError
        return outcome

    def one(self, selector: str, to_correct: bool = False, even_voided: bool = False) -> Stream:
        """Finds one hand by its id, or as `last`."""
        with self.store.reading() as records:
            return find_one(records, selector, to_correct, even_voided)

    def voided(self, selector: str) -> Stream:
        """Finds a voided hand by its id; or as `last`, the one that was voided last."""
        with self.store.reading() as records:
            if selector != "last":
                return find_one(records, selector, to_correct=True, even_voided=True)
            keys = {row.stream for row in records.openings()}
            struck = [hand for hand in records.listed(keys) if hand.voided]
            live = records.holders([hand.id for hand in struck])
            streams = records.load([hand.key for hand in struck if hand.id not in live])
        if not any(stream.hand.steps for stream in streams):
            raise NoSuchHandError("No hand in the log is voided.")
        return max((one for one in streams if one.hand.steps), key=lambda one: one.revision)

    def find(self, selectors: Sequence[str] = (), with_voided: bool = False) -> Iterator[Stream]:
        """Loads these hands, or all, as they stand now. The log is free between batches."""
        with self.store.reading() as records:
            until, pending = records.head()[0], batches(find_all(records, selectors, with_voided))
            streams = load_all(records, next(pending, ()))
        yield from streams
        for batch in pending:
            with self.store.reading() as records:
                streams = load_all(records, batch)
                changed = [stream.key for stream in streams if stream.revision > until]
                earlier = {then.key: then for then, _ in records.as_it_stood(changed, until)}
            yield from (earlier.get(stream.key, stream) for stream in streams)

    def evening(self, key: EveningKey) -> FollowedEvening:
        return evening_in(self.store, key)

    def last_evening(self) -> Iterator[Hand]:
        """Gives what counts of the last hand's evening, in the order played."""
        with self.store.reading() as records:
            key = evening_key_of(find_one(records, "last").hand.header)
            return as_counted(FollowedEvening(key).catch_up(records).streams)

    def by_evening(self, selectors: Sequence[str]) -> Iterator[Hand]:
        """Gives what counts of these hands, or of all, with each evening in the order played."""
        evenings: dict[EveningKey, dict[int, Stream]] = defaultdict(dict)
        for stream in self.find(selectors, with_voided=True):
            evenings[evening_key_of(stream.hand.header)][stream.key] = stream
        by_date = sorted(evenings, key=lambda evening: evening.date or datetime.date.min)
        return as_counted(chain(*(in_order_played(evenings[one].values()) for one in by_date)))

    def for_a_file(self, selectors: Sequence[str]) -> Iterator[Hand]:
        """Gives these hands, or all, with their payments and what still counts of voided ones."""
        yield from self._with_the_voided(selectors)
        with self.store.reading() as records:
            payments = records.load(_payments_for(records, selectors))
        yield from (stream.hand for stream in payments)

    def _with_the_voided(self, selectors: Sequence[str]) -> Iterator[Hand]:
        with self.store.reading() as records:
            voided = set(find_all(records, selectors, True)).difference(
                find_all(records, selectors)
            )
            holders = records.holders([hand.id for hand in records.listed(voided)])
            namesakes = records.load(sorted(voided.union(*holders.values())))
        if voided and selectors:
            yield from self.by_evening(selectors)
            return
        left = {stream.key: hand for stream, hand in counted_parts(namesakes)}
        for stream in self.find(selectors, with_voided=bool(voided)):
            if not stream.voided or stream.key in left:
                yield left.get(stream.key, stream.hand)

    def ledger(self) -> Ledger:
        with self.store.reading() as records:
            return records.ledger()

    def season(self, chosen: Filter) -> Season:
        with self.store.reading() as records:
            return season_in(records, chosen)

    def summaries(self, chosen: Filter, latest: int | None = None) -> list[Summary]:
        with self.store.reading() as records:
            return summaries_in(records, records.ledger(), chosen, latest)

    def names(self, kind: NameKind) -> list[str]:
        with self.store.reading() as records:
            return records.names(kind)

    def player(self, written: str) -> str:
        """Gives a player's name as the log spells it."""
        with self.store.reading() as records:
            return known_player(records, written)

    def names_ever(self) -> list[str]:
        """Lists every player, with those in voided hands and those whom a correction replaced."""
        names = set[str]()
        with self.store.reading() as records:
            for batch in batches([row.stream for row in records.openings()]):
                for stream in records.load(batch):
                    names.update(*(version.hand.header.players for version in stream.versions))
        return sorted(names)

    def verify(self, receipt: str | None = None, progress: Progress = no_progress) -> Verification:
        return verify(self.store, receipt, progress)

    def backup(self, progress: Progress = no_progress) -> Iterator[str]:
        """Writes out the events. It needs no derived table, so any whole log can be saved."""
        total = self.store.size()
        runs = takewhile(lambda run: run[0].position <= total, self.store.runs())
        while rows := list(chain.from_iterable(islice(runs, STREAMS_AT_ONCE))):
            yield backup_bytes(rows, total).decode()
            progress(sum(row.position == row.stream for row in rows))

    def copy_hands(self, selectors: Sequence[str], target: Store) -> None:
        """Copies hands and their corrections to another log, under a new hash chain."""
        with self.store.reading() as records, target.writing(create=True) as copies:
            for batch in batches(
                sorted(
                    {
                        *find_all(records, selectors, with_voided=True),
                        *_payments_for(records, selectors),
                    }
                )
            ):
                with copies.appending() as writer:
                    for rows in records.rows_of(batch).values():
                        writer.append_copy(None, rows)


def _payments_for(records: Records, selectors: Sequence[str]) -> list[int]:
    """Finds the payments that went to nothing but these hands, or the whole evenings among them."""
    ledger = records.ledger() if selectors else Ledger(())
    if not ledger.payments:
        return []
    keys = set(find_all(records, selectors, with_voided=True))
    live = set(records.all_keys())
    evenings = {
        key for key, own in records.evenings_with(keys).items() if live.intersection(own) <= keys
    }
    hands = {hand.id for hand in records.listed(keys)}
    payments = ledger.paid_only_on(lambda evening, hand: evening in evenings or hand in hands)
    return sorted(set(chain(*records.holders([one.id for one in payments]).values())) - keys)
