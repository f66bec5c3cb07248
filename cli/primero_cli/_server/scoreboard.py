"""The table that the scorer taps on: one session, kept in step with the log. For one thread."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero._hands import evening_key_of, has_play
from primero._history import Log, LogStore
from primero._notation import header_lines
from primero._session import Answer, Session, is_paid_out
from primero._streams import Stream, newest_stream
from primero._syntax import UnreadableError
from primero_cli._output import json_text, warn
from primero_cli._server.private_files import load, store
from primero_events import PrimeroError
from primero_events._errors import LogReplacedError

_TAPS_TO_REMEMBER, _TAPS_BETWEEN_TIDYING = 200, 4
_HOURS_OF_AN_EVENING = 12


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """A `line`, the headers to `begin` an evening, or its `end`. `version` is the screen's."""

    id: Annotated[str, msgspec.Meta(max_length=100)]
    version: str
    line: str | None = None
    begin: dict[str, str] | None = None
    end: bool = False


class _Place(Struct, frozen=True):
    """Where the table is, which the log cannot say: the newest hand may be another evening's."""

    hand: tuple[int, str] | None  # The key and id of the hand that it is in, or has just left.
    lines: tuple[str, ...]  # Since then. A header is logged only with its first step.
    newest: int  # The last hand that was seen, and need not be followed.
    ended: bool
    hour: int  # Of the last tap.


class Scoreboard:
    def __init__(self, log: Log) -> None:
        self._log, self._place_path = log, log.file.path.with_name(f"{log.file.path.name}.table")
        self._signature = log.file.signature()
        self._answered: dict[str, Answer | None] = {}
        self._taps_since_tidy = 0
        self._resume()
        self._stored = load(self._place_path, _Place)
        if self._stored:
            with suppress(UnreadableError):
                self._return_to(self._stored)

    def _resume(self) -> None:
        newest = newest_stream(LogStore(self._log))
        self.session, self._newest = (
            Session(LogStore(self._log, brief=True), newest),
            newest.key if newest else 0,
        )
        self.in_use = self.ended = False  # Once it is in use, it keeps to its own evening.

    def _return_to(self, place: _Place) -> None:
        found = self._log.each_at([place.hand[0]]) if place.hand and self._newest else []
        if place.hand and [(one.key, one.hand.id) for one in found] != [place.hand]:
            return
        session = Session(LogStore(self._log, brief=True), found[0] if found else None)
        session.catch_up()
        self.session, self._newest = _fed(session, place.lines), place.newest
        self.ended = place.ended
        self.in_use = not place.ended and _hour() - place.hour <= _HOURS_OF_AN_EVENING
        self._follow_any_newer_hand()

    def _store_place(self) -> None:
        latest = self.session.latest
        hand = (latest.key, latest.hand.id) if latest else None
        place = _Place(hand, self.session.unlogged_lines(), self._newest, self.ended, _hour())
        if place != self._stored:
            try:
                store(self._place_path, place)
            except OSError as error:  # The tap is in the log, so it must not seem to have failed.
                warn(f"cannot write {self._place_path}: {error.strerror}.")
            self._stored = place

    def version(self) -> str:
        hand, latest = self.session.hand(), self.session.latest
        marks = (hand and header_lines(hand.header), latest and latest.revision, self.ended)
        return hashlib.sha256(json_text(marks).encode()).hexdigest()[:16]

    def follow(self) -> bool:
        """Catches up with other programs. Returns whether the log has changed."""
        signature = self._log.file.signature()
        if signature == self._signature:
            return False
        try:
            self.session.catch_up()
            self._follow_any_newer_hand()
        except LogReplacedError:
            self._resume()
        self._signature = signature
        return True

    def _follow_any_newer_hand(self) -> None:
        newest, own = newest_stream(LogStore(self._log)), self.session.latest
        if newest is None or newest.key <= max(self._newest, own.key if own else 0):
            return
        self._newest = newest.key
        if self._is_this_tables_next(newest):
            self.session, self.ended = Session(LogStore(self._log, brief=True), newest), False

    def _is_this_tables_next(self, newest: Stream) -> bool:
        """Not if it is another evening's, or an earlier hand typed up, or this one is in play."""
        answer, header = self.session.answer(), newest.hand.header
        if not self.in_use or answer.hand is None:
            return True
        if evening_key_of(answer.hand.header) != evening_key_of(header):
            return False
        if has_play(answer.hand) and not answer.over:
            given_up = header.players == answer.hand.header.players
            return given_up and not is_paid_out(newest.hand)
        return self._log.evening(evening_key_of(header)).streams[-1].key == newest.key

    def tidy(self) -> None:
        """Merges the `.wal` file just after a tap, so that no tap has to wait for that."""
        if self._taps_since_tidy >= _TAPS_BETWEEN_TIDYING:
            self._taps_since_tidy = 0
            self.follow()
            self.session.close()
            self._signature = self._log.file.signature()

    def keep_to_its_evening(self) -> None:
        """Before an import, whose hands are not being played."""
        self.in_use = True

    def take(self, tap: Tap) -> Answer | None:
        """A tap that comes again gets the same answer, and does nothing."""
        self.follow()
        if tap.id not in self._answered:
            if tap.version != self.version():
                raise PrimeroError(
                    "The table had moved on, so that tap was not taken. Check the last line."
                )
            self._answered[tap.id] = self._done(tap)
            self._taps_since_tidy += 1
            self._signature = self._log.file.signature()
            for old in list(self._answered)[:-_TAPS_TO_REMEMBER]:
                del self._answered[old]
        return self._answered[tap.id]

    def _done(self, tap: Tap) -> Answer | None:
        answer = None
        if tap.end:
            self.session.close()
        elif tap.begin is not None:
            answer = self._begin(tap.begin)
        else:
            answer = self.session.feed(_one_line(tap.line or ""))
        self.in_use, self.ended = not tap.end, tap.end
        self._store_place()
        return answer

    def _begin(self, form: Mapping[str, str]) -> Answer:
        session, buy_in = (
            _fed(Session(LogStore(self._log, brief=True)), _header_lines(form)),
            form.get("buy_in"),
        )
        warnings: tuple[str, ...] = ()
        if session.a_hand_of_the_evening():
            apart = "For a new evening, give another Game, Date or Table."
            if buy_in:
                raise UnreadableError(
                    "This evening has hands already. To go on with it, leave out the buy-in. "
                    f"{apart}"
                )
            warnings = (f"This goes on with an evening that has hands already. {apart}",)
        newest = newest_stream(LogStore(self._log))
        self.session = _fed(session, [f"buy-in {_one_line(buy_in)}"] if buy_in else [])
        self._newest = newest.key if newest else 0
        return replace(session.answer(), warnings=warnings)


def _hour() -> int:
    return int(time.time() // 3600)


def _fed(session: Session, lines: Iterable[str]) -> Session:
    for line in lines:
        session.feed(line)
    return session


def _one_line(text: str) -> str:
    if len(text.strip().splitlines()) > 1:
        raise UnreadableError("Give one line at a time.")
    return text.strip()


def _header_lines(form: Mapping[str, str]) -> list[str]:
    given = {name: _one_line(value) for name, value in form.items()}
    given["rules"] = f"{given.get('rules') or 'default'}, {given.get('more_rules', '')}"
    headers = ("game", "date", "table", "players", "dealer", "rules", "currency")
    return [
        f"{name}: {given.get(name, '')}" for name in headers if given.get(name) or name == "players"
    ]
