"""A table that is kept by taps: one session, which follows the log and survives a restart."""

import datetime
import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero._club.changes import Change
from primero._club.corrections import Voiding
from primero._club.edits import SetHeader
from primero._club.finding import newest_stream
from primero._club.session.commands import Next, is_undo, read_command
from primero._club.session.notices import Answer
from primero._club.session.opening import begin_evening
from primero._club.session.position import BetweenHands, InHand, Position
from primero._club.session.session import Session
from primero._game.hands import evening_key_of, has_play, judge_hand
from primero._game.rules import parse_rules
from primero._game.syntax import UnreadableError
from primero._notation import header_lines
from primero._store import Store, Stream, evening_in, evening_receipt
from primero_events import PrimeroError
from primero_events._errors import LogReplacedError

_TAPS_TO_REMEMBER, _TAPS_TO_NOTE, _TAPS_BETWEEN_TIDYING = 200, 20, 4
_HOURS_OF_AN_EVENING, _SECONDS_FOR_A_WRITE = 12, 5
_HOURS_OF_A_LONG_GAP = 6
_SECONDS_TO_NOTICE = 2  # For a new screen to reach a phone, and for its scorer to see it.
_NOT_IN_JSON = {"players": tuple[str, ...], "tags": tuple[str, ...], "date": datetime.date | None}


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """One request of a `scorer`, made on the screen of this `version`.

    It is a `line`, the form to `begin` an evening, new `rules`, the evening's `end`, or the wish to
    `go_on` with an old one. If it is to `ask_first`, a line that moves a finished hand's money is
    only shown. One that is `meant` is taken even just after another scorer's.
    """

    id: Annotated[str, msgspec.Meta(max_length=100)]
    version: str
    line: str | None = None
    begin: dict[str, str] | None = None
    end: bool = False
    ask_first: bool = False
    rules: str | None = None
    go_on: bool = False
    scorer: Annotated[str, msgspec.Meta(max_length=100)] = ""
    meant: bool = False


class HeldTapError(PrimeroError):
    """A tap that may have been aimed at the screen before. It can be sent again as `meant`."""


class _LastChange(NamedTuple):
    scorer: str | None  # None is another program.
    time: float


class Coming(Struct, frozen=True):
    """The fields of `BetweenHands` that the log does not hold."""

    given: dict[str, Any]
    deal_passes: bool
    takes_late_lines: bool


class SavedPlace(Struct, frozen=True, omit_defaults=True):
    """Where the table is, which the log cannot say: the newest hand may be another evening's."""

    hand: tuple[int, str] | None  # The key and id of the hand that it is in, or has just left.
    newest: int  # The last hand that was seen, and need not be followed.
    ended: bool
    hour: int  # Of the last tap.
    coming: Coming | None = None  # None in a hand.
    lines: tuple[str, ...] = ()  # What format 2 saved for `coming`: lines to be typed again.
    from_the_form: tuple[int, int] | None = None  # The key and size of the form's buy-ins.


class TapNotes(Struct, frozen=True):
    """The ids of the last taps, so that one that is sent again after a restart is known."""

    taken: tuple[str, ...] = ()
    trying: tuple[str, int, float] | None = None  # Its id, the evening's revision, and the time.


class Scoreboard:
    """Takes each tap once, and keeps a session at the hand that the table is playing.

    Use it from one thread. It calls `save` with its place, and `note` with its taps, as they
    change. A `phone` gives its name, which then goes into each hand and each receipt.
    """

    def __init__(
        self,
        open_store: Callable[[], Store],
        place: SavedPlace | None = None,
        save: Callable[[SavedPlace], None] = lambda _: None,
        notes: TapNotes | None = None,
        note: Callable[[TapNotes], None] = lambda _: None,
        phone: str | None = None,
    ) -> None:
        self._phone = phone
        self._open_store, self._saved, self._save = open_store, place, save
        self._answered: dict[str, Answer] = {}
        self._note = note
        self._taps_since_tidy = 0
        self._last_change = _LastChange(None, 0)
        self._from_the_form = place.from_the_form if place else None
        self._start_at_the_newest_hand()
        if place:
            with suppress(UnreadableError, msgspec.ValidationError):
                self._return_to(place)
        for tap in self._taken_before(notes or TapNotes()):
            self._answered[tap] = Answer(self.session.table())
        self._calendar = datetime.date.today(), self.is_from_another_day()

    def _taken_before(self, notes: TapNotes) -> Iterator[str]:
        """Yields the ids of the taps taken before a restart, even one that was never answered."""
        yield from notes.taken
        if notes.trying:
            tap, revision, moment = notes.trying
            with self.store.reading() as records:
                changed = records.load(sorted(records.changed_since(revision)))
            times = (version.recorded_at / 1e6 for one in changed for version in one.versions)
            if any(0 <= written - moment < _SECONDS_FOR_A_WRITE for written in times):
                yield tap

    def _start_at_the_newest_hand(self) -> None:
        self.store = self._open_store()
        self._signature, newest = self.store.signature(), newest_stream(self.store)
        self.session = self._session_at(_position(newest, None))
        self._newest = newest.key if newest else 0
        self.in_use = self.ended = False  # Once it is in use, it keeps to its own evening.

    def _session_at(self, position: Position | None) -> Session:
        return Session(self.store, position, watched=True)

    def _return_to(self, place: SavedPlace) -> None:
        with self.store.reading() as records:
            found = records.load([place.hand[0]]) if place.hand else []
        if place.hand and [(one.key, one.hand.id) for one in found] != [place.hand]:
            return
        coming = _coming_from(place.lines) if place.lines else place.coming
        session = self._session_at(_position(found[0] if found else None, coming))
        session.catch_up()
        self.session, self._newest, self.ended = session, place.newest, place.ended
        self.in_use = not place.ended and _hour() - place.hour <= _HOURS_OF_AN_EVENING
        self._follow_any_newer_hand()

    def _save_place(self, hour: int) -> None:
        at, latest, coming = self.session.position, self.session.latest, None
        if isinstance(at, BetweenHands):
            coming = Coming(at.given, at.deal_passes, at.takes_late_lines)
        hand = (latest.key, latest.hand.id) if latest else None
        place = SavedPlace(
            hand, self._newest, self.ended, hour, coming, from_the_form=self._from_the_form
        )
        if place != self._saved:
            self._save(place)
            self._saved = place

    def version(self) -> str:
        """Gives a hash of how the table stands. A tap with another was made on an old screen."""
        hand, latest = self.session.hand(), self.session.latest
        revisions = latest and latest.revision, self.session.revision()
        marks = (
            hand and header_lines(hand.header),
            revisions,
            self.ended,
            self.is_from_another_day(),
        )
        return hashlib.sha256(msgspec.json.encode(marks)).hexdigest()[:16]

    def is_from_another_day(self) -> bool:
        """Says whether the table's evening is not today's, and has lain untouched for hours."""
        hand, latest = self.session.hand(), self.session.latest
        if hand is None or hand.header.date == datetime.date.today():
            return False
        by_lines = latest.versions if latest and latest.line_by_line else ()
        hours = [
            version.recorded_at // 3_600_000_000 for version in by_lines if not version.correction
        ]
        hours += [self._saved.hour] if self._saved and self.in_use else []
        return _hour() - max(hours, default=0) > _HOURS_OF_A_LONG_GAP

    def follow(self) -> bool:
        """Catches up with other programs and the clock. Returns whether a screen may differ now."""
        has_changed, before = self._follow_the_log(), self._calendar
        self._calendar = datetime.date.today(), self.is_from_another_day()
        return has_changed or self._calendar != before

    def _follow_the_log(self) -> bool:
        signature, before = self.store.signature(), self.session.logged
        if signature == self._signature:
            return False
        try:
            self.session.catch_up()
            self._follow_any_newer_hand()
            if self._saved:
                self._save_place(self._saved.hour)
        except LogReplacedError:
            self._start_at_the_newest_hand()
        self._signature, now = signature, self.session.logged
        if now and now != before and now.line_by_line and not now.versions[-1].correction:
            self._last_change = _LastChange(None, now.versions[-1].recorded_at / 1e6)
        return True

    def _follow_any_newer_hand(self) -> None:
        newest, own = newest_stream(self.store), self.session.latest
        if newest is None or newest.key <= max(self._newest, own.key if own else 0):
            return
        if self._is_this_tables_next(newest):
            self.session, self.ended = self._session_at(InHand.resuming(newest)), False
        elif not newest.line_by_line:
            return  # Its next line may show that it is being played.
        self._newest = newest.key

    def _is_this_tables_next(self, newest: Stream) -> bool:
        """Says whether the table should move on to a hand that another program has logged.

        It does not for another evening's hand, or for one that was typed up while one is in play.
        """
        table, own, header = self.session.table(), self.session.latest, newest.hand.header
        if table is None:
            return True
        if self.ended and (self._phone or self.in_use):  # The hand came by an import or a merge.
            return False
        in_play = has_play(table.hand) and not table.over
        if not self.in_use:
            return _is_live(newest) or not (in_play and own and _is_live(own))
        if evening_key_of(table.hand.header) != evening_key_of(header):
            return False
        is_paid = judge_hand(newest.hand).paid_out
        if in_play:
            given_up = header.players == table.hand.header.players
            return given_up and newest.line_by_line and not is_paid
        last = evening_in(self.store, evening_key_of(header)).streams[-1]
        return last.key == newest.key and (_is_live(newest) or is_paid)

    def receipt(self) -> str | None:
        """Gives the receipt for the evening, if anything of it is logged."""
        if not (latest := self.session.latest):
            return None
        evening = evening_in(self.store, evening_key_of(latest.hand.header))
        with self.store.reading() as records:
            return evening_receipt(records, evening.streams, self._phone)

    def tidy(self) -> None:
        """Does the store's slow work just after a tap, so that no tap has to wait for it."""
        table = self.session.table()
        if self._taps_since_tidy >= (1 if table and table.over else _TAPS_BETWEEN_TIDYING):
            self._taps_since_tidy = 0
            self.follow()
            self.store.tidy()
            self._signature = self.store.signature()

    def keep_to_its_evening(self) -> None:
        """Stops the table from following the hands of an import, which are not being played."""
        self.in_use = True

    def foresee(self, tap: Tap) -> Change | Voiding | None:
        """Gives what a tap would do, if the scorer is to be asked first."""
        self.follow()
        is_new = tap.id not in self._answered and tap.version == self.version()
        if tap.ask_first and tap.line and is_new:
            return self.session.foresee(_one_line(tap.line))
        return None

    def take(self, tap: Tap) -> Answer:
        """Carries out a tap. One that comes again gets the same answer, and does nothing."""
        self.follow()
        if tap.id not in self._answered:
            self._refuse_if_misaimed(tap)
            self._note_taps((tap.id, self.session.revision(), time.time() - 0.001))
            try:
                self._answered[tap.id] = self._done(tap)
            finally:
                self._note_taps(None)
            self._taps_since_tidy += 1
            self._last_change = _LastChange(tap.scorer, time.time())
            self._signature = self.store.signature()
            for old in list(self._answered)[:-_TAPS_TO_REMEMBER]:
                del self._answered[old]
        return self._answered[tap.id]

    def _refuse_if_misaimed(self, tap: Tap) -> None:
        """Refuses a tap that was made on an old screen, or before a new one could be noticed."""
        if tap.version != self.version():
            raise PrimeroError(
                "The table had moved on, so that tap was not taken. Check the last line."
            )
        scorer, moment = self._last_change
        is_hasty = 0 <= time.time() - moment < _SECONDS_TO_NOTICE
        if tap.scorer and tap.scorer != scorer and is_hasty and not tap.meant:
            raise HeldTapError("Another scorer changed the table just before your tap.")

    def _note_taps(self, trying: tuple[str, int, float] | None) -> None:
        self._note(TapNotes(tuple(self._answered)[-_TAPS_TO_NOTE:], trying))

    def can_undo(self) -> bool:
        """Says whether there is anything to take back, other than what the form has set."""
        logged = self.session.logged
        at_the_start = logged and (logged.key, len(logged.hand.steps)) == self._from_the_form
        return self.session.has_done_anything() or (
            bool(logged and logged.last_line) and not at_the_start
        )

    def _done(self, tap: Tap) -> Answer:
        line = _one_line(tap.line or "")
        if tap.end:
            self.session.close()
            answer = Answer(self.session.table())
        elif tap.begin is not None:
            answer = self._begin({name: _one_line(value) for name, value in tap.begin.items()})
        elif self.is_from_another_day() and not tap.go_on:
            raise PrimeroError("This evening is another day's. Go on with it, or begin today's.")
        elif tap.rules is not None:
            answer = self._change_the_rules(_one_line(tap.rules))
        elif is_undo(line) and not self.can_undo():
            raise PrimeroError("There is nothing more to undo here.")
        else:
            answer = self.session.feed(line)
        self.in_use, self.ended = not tap.end, tap.end
        self._save_place(_hour())
        return answer

    def _begin(self, form: Mapping[str, str]) -> Answer:
        session, newest = self._session_at(None), newest_stream(self.store)
        cautions = begin_evening(
            session, {**form, "source": f"phone {self._phone}"} if self._phone else form
        )
        logged = session.logged
        self._from_the_form = (logged.key, len(logged.hand.steps)) if logged else None
        self.session, self._newest = session, newest.key if newest else 0
        return Answer(session.table(), tuple(cautions))

    def _change_the_rules(self, rules: str) -> Answer:
        """Sets the rules of the hand in play or, if that is over, of the next."""
        command, table = SetHeader.named("Rules", f"default, {rules}"), self.session.table()
        if table and table.over:
            if crowded := parse_rules(rules).too_many(len(table.hand.header.players)):
                raise UnreadableError(crowded)
            self.session.do(Next())
        answer = self.session.do(replace(command, correcting=True))
        self.session.forget_undo()
        return answer


def _coming_from(lines: tuple[str, ...]) -> Coming:
    commands = (read_command(line, None) for line in lines)
    given = dict(command.setting for command in commands if isinstance(command, SetHeader))
    return Coming(given, deal_passes="next" in lines, takes_late_lines="next" in lines)


def _position(stream: Stream | None, coming: Coming | None) -> Position | None:
    if coming is None:
        return InHand.resuming(stream) if stream else None
    given = {
        field: msgspec.convert(value, _NOT_IN_JSON.get(field, Any))
        for field, value in coming.given.items()
    }
    return BetweenHands(stream, given, coming.deal_passes, coming.takes_late_lines)


def _is_live(stream: Stream) -> bool:
    """Says whether a hand is being recorded at a table, as far as the log can tell."""
    age = time.time() - stream.versions[-1].recorded_at / 1e6
    by_lines = stream.line_by_line or len(stream.hand.steps) <= 1
    return by_lines and age < _HOURS_OF_AN_EVENING * 3600


def _hour() -> int:
    return int(time.time() // 3600)


def _one_line(text: str) -> str:
    if len(text.strip().splitlines()) > 1:
        raise UnreadableError("Give one line at a time.")
    return text.strip()
