"""Records hands a line at a time. Each line is in the log before its answer is returned."""

import copy
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from primero._english import suggestion
from primero._forms import REMARKS
from primero._hands import Hand, final_state, has_play
from primero._history import derived
from primero._history.corrections import changed_meanwhile
from primero._history.importing import live_streams
from primero._history.log import Log
from primero._history.stats import same_evening
from primero._history.streams import Stream, amendment
from primero._notation import (
    HeaderBuilder,
    HeaderLine,
    field_of,
    read_label,
    read_typed_line,
    seating_of,
    setting_of,
    too_long,
    too_many_steps,
)
from primero._syntax import MAX_LINE, MAX_STEPS, UnreadableError, normalised
from primero._verbs import Steps
from primero_events import ConflictError, Header, LogError, Step
from primero_events._log.events_table import Appender
from primero_events._log.file import Connection, one_row
from primero_events._stream import Opened, StreamEvent, Undone

_SEATING_CHANGE = re.compile(r"(join|leave) +(.+?)(?: +after +(.+))?", re.IGNORECASE)


class Recorded(Struct, frozen=True):
    """`hand` now ends with `count` new steps."""

    hand: Hand
    count: int


class TakenBack(Struct, frozen=True):
    """With no `steps`, it was a header, `next`, `join` or `leave`."""

    steps: tuple[Step, ...] = ()


class Prepared(Struct, frozen=True):
    """The next hand's header has changed. `finished` is the hand that this ended."""

    finished: Hand | None
    seating: bool = False  # Whether `next`, `join` or `leave` did it.


class _Place(Struct):
    """All that `undo` has to put back when a line changed no steps."""

    headers: HeaderBuilder
    stream: Stream | None = None
    last_header: Header | None = None  # With its dealer, if the deal is to pass on from it.


class Recorder:
    """A hand's header is logged with its first step, so an unplayed hand leaves no trace."""

    def __init__(self, log: Log, resume: Stream | None = None) -> None:
        self._log = log
        self._place = _Place(HeaderBuilder(), resume)
        self._earlier: list[_Place] = []
        self._wrote = False
        if resume:
            self._place.headers.start_from(resume.hand.header)

    @property
    def logged(self) -> Hand | None:
        return self._place.stream.hand if self._place.stream else None

    def hand(self) -> Hand | None:
        """The hand in play, or the one about to begin; None until there are players."""
        try:
            return self.logged or Hand(self._header())
        except UnreadableError:
            return None

    def has(self, header: str) -> bool:
        return header.lower() in self._place.headers.given

    def feed(self, line: str) -> Recorded | TakenBack | Prepared | None:
        """None for a blank line or a comment. An UnreadableError means that nothing changed."""
        if len(line) > MAX_LINE:
            raise too_long()
        line = normalised(line)
        command, hand = line.strip().rstrip(".").lower(), self.hand()
        if not command or command.startswith("#"):
            return None
        if command in ("undo", "u"):
            return self._undo()
        if command in ("next", "n"):
            return self._next()
        label = read_label(line, seating_of(hand.header.players) if hand else None)
        if label and label.name not in REMARKS:
            return self._set_header(label)
        change = _SEATING_CHANGE.fullmatch(line.strip())
        if change and hand and not seating_of(hand.header.players).find(change[1]):
            return self._reseat(hand, change[1].lower(), change[2], change[3])
        return self._record(line)

    def finish(self) -> None:
        """Logs a header that no step followed, as `import` would."""
        if self._place.stream is None and self._place.headers.given:
            self._append(lambda _: ())

    def close(self) -> None:
        """Leaves the log whole in its one file."""
        if self._wrote:
            with suppress(LogError), self._log.writing():  # If not, the next write will.
                pass

    def _header(self, connection: Connection | None = None) -> Header:
        """Its number is settled only with a `connection`, as the hand is logged."""
        place = self._place
        header = place.headers.build(numbered_from=0)
        if connection and not place.headers.given.get("label"):
            header = place.headers.build(_highest_number(connection, header))
        if header.dealer is None and place.last_header:
            header = replace(header, dealer=_next_dealer(place.last_header, header.players))
        return header

    def _record(self, line: str) -> Recorded:
        size = len(_read(line, self.logged or Hand(self._header())))
        hand = self._append(lambda hand: _read(line, hand))
        self._earlier.clear()
        return Recorded(hand, size)

    def _append(self, events_for: Callable[[Hand], Sequence[StreamEvent]]) -> Hand:
        """Reads the hand again under the lock, in case someone has corrected it meanwhile."""
        seen = self._place.stream
        with self._log.writing(create=True, brief=True) as connection:
            appender, old_id = Appender(connection), None
            if seen is None:
                hand = Hand(self._header(connection))
                key = appender.append(None, (Opened(hand.header), *events_for(hand)))
            else:
                self._place.stream = seen = derived.load(connection, [seen.key])[0]
                if seen.voided:
                    raise ConflictError(f"'{seen.hand.id}' has been voided. Begin another hand.")
                key, old_id = appender.append(seen.key, events_for(seen.hand)), seen.hand.id
            appender.flush()
            stream = derived.load(connection, [key])[0]
            if stream.hand.id != old_id:
                _check_unused(connection, stream.hand)
            derived.replace_rows(connection, [stream])
        self._place.stream, self._wrote = stream, True
        return stream.hand

    def _undo(self) -> TakenBack:
        if self._earlier:
            self._place = self._earlier.pop()
            return TakenBack()
        stream = self._place.stream
        if stream is None or not stream.last_line:
            raise UnreadableError(
                "There is no recorded line to undo here. `amend` corrects a hand."
            )
        seen, size = stream.hand, stream.last_line

        def undoing(hand: Hand) -> tuple[StreamEvent, ...]:
            if hand.steps[-size:] != seen.steps[-size:] or len(hand.steps) != len(seen.steps):
                raise changed_meanwhile(hand)
            return (Undone(size),)

        self._append(undoing)
        return TakenBack(seen.steps[-size:])

    def _next(self) -> Prepared:
        hand = self.logged
        if hand is None or not hand.steps:
            return Prepared(None)
        self._move_to(self._after(hand, pass_the_deal=True))
        return Prepared(hand, seating=True)

    def _after(self, hand: Hand, pass_the_deal: bool) -> _Place:
        headers = copy.deepcopy(self._place.headers)
        headers.start_from(hand.header)
        headers.next_hand(hand.header)
        return _Place(
            headers, None, replace(hand.header, dealer=hand.dealer) if pass_the_deal else None
        )

    def _move_to(self, place: _Place) -> None:
        self._earlier.append(self._place)
        self._place = place

    def _set_header(self, label: HeaderLine, pass_the_deal: bool = False) -> Prepared:
        hand = self.logged
        played = hand is not None and (
            has_play(hand) or bool(hand.steps and field_of(label) in self._place.headers.given)
        )
        if hand and played:
            place = self._after(hand, pass_the_deal)
        else:
            place = replace(self._place, headers=copy.deepcopy(self._place.headers))
        place.headers.add(setting_of(label))
        seats_settled = "players" in place.headers.given or place.last_header
        if label.name == "Dealer" and seats_settled and "players" in place.headers.fields():
            place.headers.build()  # Refuses a dealer who is not seated, at this line.
        if hand and not played:
            header = place.headers.build()
            header = replace(
                header, label=header.label if label.name == "Hand" else hand.header.label
            )
            self._append(lambda now: [amendment(now, replace(now, header=header), "record")])
            self._place.headers = place.headers
            return Prepared(None)
        self._move_to(place)
        return Prepared(hand, seating=pass_the_deal)

    def _reseat(self, hand: Hand, verb: str, name: str, after: str | None) -> Prepared:
        state, players = final_state(hand), list(hand.header.players)
        if hand.steps and state.play.unfinished(state):
            raise UnreadableError(
                "Players join and leave between hands. Finish this one, or type next."
            )
        if verb == "join":
            players.insert(_seat_of(after, players) + 1 if after else len(players), name)
        else:
            del players[_seat_of(name, players)]
        return self._set_header(
            HeaderLine("Players", ", ".join(players) + ",", 0), pass_the_deal=True
        )


def _highest_number(connection: Connection, header: Header) -> int:
    evening = same_evening(header.game, header.date)
    query = f"SELECT coalesce(max(number), 0) FROM derived_hands WHERE {evening}"
    return int(one_row(connection, query)[0])


def _check_unused(connection: Connection, hand: Hand) -> None:
    if live_streams(connection, [hand.id]):
        raise ConflictError(
            f"Conflict: the log already holds '{hand.id}'. Give another Hand:, leave it out, "
            "or go on with that hand by `record --resume`."
        )


def _seat_of(name: str, players: list[str]) -> int:
    seated = seating_of(tuple(players)).find(name)
    if seated is None:
        raise UnreadableError(f"'{name}' is not seated.{suggestion(name, players)}")
    return players.index(seated)


def _next_dealer(last: Header, players: tuple[str, ...]) -> str | None:
    """The player on the last dealer's left, even if that dealer has left."""
    assert last.dealer
    if last.dealer in players:
        return players[(players.index(last.dealer) + 1) % len(players)]
    seat = last.players.index(last.dealer)
    return next((p for p in last.players[seat:] + last.players[:seat] if p in players), None)


def _read(line: str, hand: Hand) -> Steps:
    steps = read_typed_line(line, hand, final_state(hand))
    if len(hand.steps) + len(steps) > MAX_STEPS:
        raise too_many_steps()
    return steps
