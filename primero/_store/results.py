"""The evenings' results as a store keeps them, and which of them a change has outdated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from primero._books import EveningResult, Ledger, TalliesByEvening
from primero._game.engine import State
from primero._game.hands import EveningKey, Hand, evening_key_of
from primero._game.referee import Audit
from primero._notation import number_of
from primero._store.evenings import counted_parts, in_order_played
from primero._store.store import Records
from primero._store.streams import Stream

_HANDS_AT_ONCE = 1_000


class KeptEvening(Struct, frozen=True, gc=False):
    """The keys of an evening's hands, lowest first, and its result in each coin."""

    keys: list[int]
    results: list[EveningResult]


class FreshTallies:
    """Tallies evenings while their hands are judged anyway, so that none is read a second time."""

    def __init__(self) -> None:
        self._hands: dict[EveningKey, list[tuple[int, int]]] = {}  # The key and number of each.
        self._tallies: dict[EveningKey, TalliesByEvening] = defaultdict(TalliesByEvening)
        self._added: set[int] = set()
        self._outdated: set[int] = set()

    def add(self, key: int, hand: Hand, audit: Audit, each_state: list[State]) -> None:
        evening = evening_key_of(hand.header)
        self._hands.setdefault(evening, []).append((key, number_of(hand.header.label)))
        self._tallies[evening].add(hand, audit, each_state)
        self._added.add(key)

    def forget(self, keys: Iterable[int]) -> None:
        """Gives up the tallies that have these hands, because the hands have changed."""
        self._outdated |= self._added.intersection(keys)

    def results(self, evening: EveningKey, keys: list[int]) -> list[EveningResult] | None:
        """Gives an evening's results, if all its hands were added in the order played."""
        hands = self._hands.get(evening, [])
        numbers = [number for _, number in hands]
        is_whole = [key for key, _ in hands] == keys and self._outdated.isdisjoint(keys)
        if not is_whole or numbers != sorted(numbers):
            return None
        return self._tallies[evening].results()


def renewed(
    kept: Sequence[KeptEvening],
    changed: set[int],
    records: Records,
    fresh: FreshTallies | None = None,
) -> list[KeptEvening]:
    """Reckons again each evening that one of the `changed` hands is in, or has left."""
    if not changed:
        return list(kept)
    outdated = {key for one in kept if not changed.isdisjoint(one.keys) for key in one.keys}
    evenings = records.evenings_with(changed | outdated)
    outdated.update(*evenings.values())
    found = [one for one in kept if outdated.isdisjoint(one.keys)]
    to_load = []
    for evening, keys in evenings.items():
        if (results := fresh.results(evening, keys) if fresh else None) is None:
            to_load.append(keys)
        else:
            found.append(KeptEvening(keys, results))
    return sorted([*found, *_reckoned(to_load, records)], key=lambda one: one.keys[0])


def _reckoned(evenings: list[list[int]], records: Records) -> Iterator[KeptEvening]:
    """Loads several evenings at a time, since each look-up has its cost."""
    loaded: dict[int, Stream] = {}
    audits: dict[int, Audit] = {}
    ahead = chain.from_iterable(evenings)
    for keys in evenings:
        while keys[-1] not in loaded and (batch := list(islice(ahead, _HANDS_AT_ONCE))):
            loaded |= {stream.key: stream for stream in records.load(batch)}
            audits |= records.clean_audits(batch)
        streams = in_order_played(loaded.pop(key) for key in keys if key in loaded)
        tallies = TalliesByEvening()
        for stream, hand in counted_parts(streams):
            audit = audits.pop(stream.key, None)
            fits = audit and tuple(one.name for one in audit.players) == hand.header.players
            tallies.add(hand, audit if fits else None)
        yield KeptEvening(keys, tallies.results())


def ledger_of(kept: Iterable[KeptEvening]) -> Ledger:
    return Ledger(result for evening in kept for result in evening.results)
