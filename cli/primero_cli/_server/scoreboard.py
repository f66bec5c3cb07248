"""The table that the scorer taps on: one session, kept in step with the log. For one thread."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero._hands import occasion_of
from primero._history import Log, LogReplacedError, Stream
from primero._notation import UnreadableError, header_lines
from primero._session import Answer, Session
from primero_cli._output import json_text
from primero_cli._server.private_files import load, store
from primero_events import PrimeroError

_TAPS_TO_REMEMBER, _TAPS_BETWEEN_TIDYING = 200, 4


class StaleScreenError(PrimeroError):
    pass


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    """A `line`, the headers to `begin` an evening, or its `end`. `version` is the screen's."""

    id: Annotated[str, msgspec.Meta(max_length=100)]
    version: str
    line: str | None = None
    begin: dict[str, str] | None = None
    end: bool = False


class _Unlogged(Struct, frozen=True):
    """The lines since the last step, such as `next`. A header is logged with its first step."""

    after: int  # The revision of the hand before them, or of the log's newest.
    lines: tuple[str, ...] = ()
    fresh: bool = False  # Whether they begin an evening.


class Scoreboard:
    _unlogged: _Unlogged

    def __init__(self, log: Log) -> None:
        self._log, self._unlogged_path = log, log.file.path.with_name(f"{log.file.path.name}.table")
        self._signature = log.file.signature()
        self._answered: dict[str, Answer | None] = {}
        self._taps_since_tidy = 0
        self._resume()
        unlogged = load(self._unlogged_path, _Unlogged)
        if unlogged and unlogged.after == self._unlogged.after:
            with suppress(UnreadableError):
                self.session = _fed(
                    Session(log, None if unlogged.fresh else log.newest()), unlogged.lines
                )
                self._unlogged, self.in_use = unlogged, True

    def _resume(self) -> None:
        newest = self._log.newest()
        self.session = Session(self._log, newest)
        self._newest, self._unlogged = (
            newest.key if newest else 0,
            _Unlogged(newest.revision if newest else 0),
        )
        self.in_use = self.ended = False  # Once it is in use, it keeps to its own evening.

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
            newest = self._log.newest()
            if newest and self._is_to_be_followed(newest):
                in_use = self.in_use
                self._resume()
                self.in_use = in_use
        except LogReplacedError:
            self._resume()
        self._signature = signature
        return True

    def _is_to_be_followed(self, newest: Stream) -> bool:
        own, hand = self.session.latest, self.session.hand()
        if newest.key <= max(self._newest, own.key if own else 0):
            return False
        return not (self.in_use and hand) or occasion_of(hand.header) == occasion_of(
            newest.hand.header
        )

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
                raise StaleScreenError(
                    "The table had moved on, so that tap was not taken. Check the last line."
                )
            self._answered[tap.id] = self._done(tap)
            self._taps_since_tidy += 1
            self._signature = self._log.file.signature()
            for old in list(self._answered)[:-_TAPS_TO_REMEMBER]:
                del self._answered[old]
        return self._answered[tap.id]

    def _done(self, tap: Tap) -> Answer | None:
        if tap.end:
            self.session.close()
            self.in_use, self.ended = False, True
            return None
        before, answer = self.session.latest, None
        if tap.begin is not None:
            lines, newest = _opening_lines(tap.begin), self._log.newest()
            self.session, before = _fed(Session(self._log), lines), None
            self._newest = newest.key if newest else 0
            unlogged = _Unlogged(newest.revision if newest else 0, lines, fresh=True)
        else:
            line = _one_line(tap.line or "")
            answer = self.session.feed(line)
            unlogged = replace(self._unlogged, lines=(*self._unlogged.lines, line))
        latest, self.in_use, self.ended = self.session.latest, True, False
        if latest and (before is None or before.revision != latest.revision):
            self._unlogged = _Unlogged(latest.revision, () if self.session.logged else ("next",))
        else:
            self._unlogged = unlogged
        if self._unlogged.lines:
            store(self._unlogged_path, self._unlogged)
        return answer


def _fed(session: Session, lines: Iterable[str]) -> Session:
    for line in lines:
        session.feed(line)
    return session


def _one_line(text: str) -> str:
    if len(text.strip().splitlines()) > 1:
        raise UnreadableError("Give one line at a time.")
    return text.strip()


def _opening_lines(form: Mapping[str, str]) -> tuple[str, ...]:
    given = {name: _one_line(value) for name, value in form.items()}
    given["rules"] = f"{given.get('rules') or 'default'}, {given.get('more_rules', '')}"
    headers = ("game", "date", "table", "players", "dealer", "rules", "currency")
    lines = [
        f"{name}: {given.get(name, '')}" for name in headers if given.get(name) or name == "players"
    ]
    return (*lines, *([f"buy-in {given['buy_in']}"] if given.get("buy_in") else []))
