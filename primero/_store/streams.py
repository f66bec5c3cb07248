"""Replays a stream's events to give its hand: as corrected, as first recorded, and by version."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero._books import left_after_void, outlives_a_void
from primero._game.english import counted
from primero._game.forms import role_of
from primero._game.hands import Hand, fingerprint, has_own_id, renamed
from primero._game.syntax import name_key
from primero._game.verbs import Role
from primero_events import Bid, LogError, PrimeroError, Stake, Step
from primero_events._codec import from_json
from primero_events._errors import IF_DAMAGED, Hinted
from primero_events._log.backup import as_time
from primero_events._log.chain import Row
from primero_events._stream import (
    Amended,
    Correction,
    Merged,
    Opened,
    Renamed,
    Restored,
    Undone,
    Voided,
)

_CORRECTIONS = (Amended, Merged, Renamed, Voided, Restored)
_OTHER_THAN_STEPS = frozenset((Opened, Undone, *_CORRECTIONS))


class Version(Struct, frozen=True):
    """A hand after a correction, or with None after steps were recorded."""

    hand: Hand
    correction: Correction | None
    recorded_at: int
    position: int  # Of its last event.

    @property
    def time(self) -> datetime.datetime:
        return as_time(self.recorded_at)


class Stream(Struct, frozen=True):
    """A logged hand and its versions. `revision` is the position of its last event."""

    key: int
    revision: int
    versions: tuple[Version, ...]
    original: Hand
    voided: bool
    last_line: int  # The steps of the line that ends the hand; 0 if a correction put them there.
    line_by_line: bool = False  # Whether it was recorded at a table, and not typed up.

    @property
    def hand(self) -> Hand:
        return self.versions[-1].hand

    @property
    def label(self) -> str | None:
        return self.hand.header.label

    @property
    def counts(self) -> bool:
        """Says whether any of it is in the books. A void may leave purse lines and payments."""
        return not self.voided or outlives_a_void(self.hand)

    def fingerprints(self) -> list[str]:
        """Gives the hash of each form in which a file may hold this hand."""
        hands = [version.hand for version in self.versions]
        if self.voided and self.counts:
            hands += [left_after_void(self.hand), set_apart(left_after_void(self.hand))]
        return sorted(set(map(fingerprint, hands)))

    def version(self, number: int) -> Hand:
        """Gives the hand to go back to. It keeps later names, unless they are all that changed."""
        if not 1 <= number <= len(self.versions):
            raise PrimeroError(
                Hinted(
                    f"There is no version {number}: '{self.hand.id}' has "
                    f"{counted(len(self.versions), 'version')}.",
                    "`primero history` shows them.",
                )
            )
        then = self.versions[number - 1].hand
        hand = after_renamings(then, renamings_in(self.versions[number:]))
        return then if hand == self.hand else hand


def renamings_in(versions: Iterable[Version]) -> list[Renamed]:
    return [one.correction for one in versions if isinstance(one.correction, Renamed)]


def after_renamings(hand: Hand, renamings: Iterable[Renamed]) -> Hand:
    """Gives a hand the names that its players have since been given."""
    for one in renamings:
        hand = renamed(hand, {one.old: one.new}) if can_take(hand.header.players, one) else hand
    return hand


def can_take(players: Collection[str], renaming: Renamed) -> bool:
    others = (name_key(name) for name in players if name != renaming.old)
    return renaming.old in players and name_key(renaming.new) not in others


def set_apart(hand: Hand) -> Hand:
    """Gives a voided hand's purse lines an id of their own, where another hand has taken theirs."""
    return replace(hand, header=replace(hand.header, label=f"{hand.header.label or 1} (voided)"))


def opening(hand: Hand) -> Opened:
    """Gives the first event of a hand's stream."""
    return Opened(hand.header, None if has_own_id(hand.header) else hand.id)


class DamagedHandError(LogError):
    pass


def damaged(stream: int, cause: object) -> LogError:
    return DamagedHandError(Hinted(f"The log is damaged in stream {stream}: {cause}.", IF_DAMAGED))


@contextmanager
def refused_as_damage(stream: int) -> Iterator[None]:
    """Reports a hand that cannot be judged, such as one whose dealer has no seat."""
    try:
        yield
    except (PrimeroError, KeyError, ValueError) as error:
        raise damaged(stream, str(error).rstrip(".")) from None


def replay_stream(rows: Sequence[Row]) -> Stream:
    key = rows[0].stream
    try:
        opened, *events = [from_json(row.payload) for row in rows]
    except (msgspec.DecodeError, TypeError) as error:
        raise damaged(key, error) from None
    if not isinstance(opened, Opened):
        raise damaged(key, "its first event is missing")
    later = (
        event
        for row, event in zip(rows[1:], events, strict=True)
        if row.recorded_at != rows[0].recorded_at
    )
    by_lines = any(not isinstance(event, _CORRECTIONS) for event in later)
    if _OTHER_THAN_STEPS.isdisjoint(map(type, events)):  # The usual stream: nothing to work out.
        hand = Hand(opened.header, tuple(events), opened.key)  # type: ignore[arg-type]
        versions: tuple[Version, ...] = (
            Version(hand, None, rows[-1].recorded_at, rows[-1].position),
        )
        last_line = _last_line(rows[-3:], events[-2:], hand)
        return Stream(key, rows[-1].position, versions, hand, False, last_line, by_lines)
    replaying = _Replaying(Hand(opened.header, (), opened.key), rows[0])
    for row, event in zip(rows[1:], events, strict=True):
        if isinstance(event, _CORRECTIONS):
            replaying.correct(event, row)
        elif isinstance(event, Opened):
            raise damaged(key, "it is opened twice")
        else:
            replaying.record(event, row)
    replaying.close_version()
    versions = tuple(replaying.versions)
    last_line = _last_line(rows, events, versions[-1].hand)
    return Stream(
        key,
        rows[-1].position,
        versions,
        replaying.original(),
        replaying.voided,
        last_line,
        by_lines,
    )


def _last_line(rows: Sequence[Row], events: Sequence[object], hand: Hand) -> int:
    """A stake and the same player's bid were one line if they were written at one moment."""
    written_at = {id(event): row.recorded_at for row, event in zip(rows[1:], events, strict=True)}
    times = [written_at.get(id(step)) for step in hand.steps[-2:]]
    if not times or times[-1] is None:
        return 0
    match hand.steps[-2:]:
        case Stake() as stake, Bid() as bid if stake.player == bid.player and times[0] == times[1]:
            return 2
    return 1


class _Replaying:
    def __init__(self, hand: Hand, opening: Row) -> None:
        self.versions: list[Version] = []
        self.voided = False
        self._opened = self._hand = hand
        self._steps: list[Step] = []
        self._recorded: list[Step] = []
        self._latest: Row | None = opening  # None while nothing is new since a version.

    def record(self, event: Step | Undone, row: Row) -> None:
        self._latest = row
        if isinstance(event, Undone):
            for step in reversed(self._steps[-event.steps :]):
                if self._recorded and self._recorded[-1] is step:
                    self._recorded.pop()
            del self._steps[-event.steps :]
            return
        self._steps.append(event)
        now, then = self._hand.header, self._opened.header
        # Steps by other players, or under other rules, would make no sense in the original.
        if now is then or (now.players, now.rules) == (then.players, then.rules):
            self._recorded.append(event)

    def correct(self, correction: Correction, row: Row) -> None:
        self.close_version()
        self._hand = corrected(self._hand, correction)
        self._steps = list(self._hand.steps)
        if not any(role_of(step) is not Role.ASIDE for step in self._steps + self._recorded):
            self._opened = self._hand  # The header was still being recorded.
        if isinstance(correction, Voided | Restored):
            self.voided = isinstance(correction, Voided)
        self.versions.append(Version(self._hand, correction, row.recorded_at, row.position))

    def close_version(self) -> None:
        if row := self._latest:
            self._hand = replace(self._hand, steps=tuple(self._steps))
            self.versions.append(Version(self._hand, None, row.recorded_at, row.position))
            self._latest = None

    def original(self) -> Hand:
        if len(self.versions) == 1:
            return self._hand
        return replace(self._opened, steps=tuple(self._recorded))


def corrected(hand: Hand, correction: Correction) -> Hand:
    if isinstance(correction, Renamed):
        return renamed(hand, {correction.old: correction.new})
    if isinstance(correction, Voided | Restored):
        return hand
    kept, later = hand.steps[: correction.keep], hand.steps[correction.keep + correction.drop :]
    return Hand(correction.header or hand.header, kept + correction.insert + later, hand.key)


def amendment(old: Hand, new: Hand, reason: str | None) -> Amended:
    """The event that turns one into the other."""
    shorter = min(len(old.steps), len(new.steps))
    keep = next((i for i in range(shorter) if old.steps[i] != new.steps[i]), shorter)
    rest = shorter - keep
    tail = next((i for i in range(rest) if old.steps[~i] != new.steps[~i]), rest)
    insert = new.steps[keep : len(new.steps) - tail]
    header = None if old.header == new.header else new.header
    return Amended(keep, len(old.steps) - tail - keep, insert, header, reason)
