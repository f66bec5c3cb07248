"""The log as the public API offers it. The commands use it too."""

import datetime
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct

from primero._books import Balance, Entry, Payment, Reckoning, tallies
from primero._club.session import Alarm, Caution, Session, SetHeader, edited, read_edit
from primero._game.engine import Finding, State
from primero._game.english import suggestion
from primero._game.hands import Hand, checked_hand, each_hand, evening_key_of, expect, final_state
from primero._game.syntax import normalised, read_date
from primero._notation import HEADERS, Spooled, check_writable, clean_name
from primero._store import Change, Voiding, amend_hand, known_player, void_hand
from primero._store.duck import (
    Amending,
    Filter,
    Imported,
    Log,
    LogStore,
    MergeChoices,
    PastLog,
    Question,
    Stats,
    Verification,
    When,
    add_note,
    arrow_table,
    books_of,
    events_after,
    no_progress,
    questions_in,
    rename_player,
    run_query,
    season_stats,
    take_in,
    verify,
)
from primero_events import PrimeroError
from primero_events._codec import from_json
from primero_events._log.backup import as_time
from primero_events._stream import Money, StreamEvent

Day = datetime.date | str | None


class Accounts(Struct, frozen=True, omit_defaults=True):
    """The balances, and the fewest payments that square them. One player has a `statement`."""

    players: list[Balance]
    payments: list[Payment]
    questions: list[Question]
    statement: list[Entry] | None = None


class Logged(Struct, frozen=True):
    """An event of the log. `stream` is the position of the first event of its hand."""

    position: int
    stream: int
    recorded_at: datetime.datetime
    event: StreamEvent


class Recorder:
    """A table that is being recorded. Each line is in the log when `play` returns."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def play(self, line: str) -> tuple[Finding, ...]:
        """Takes any line that `record` takes, and gives the findings that it has brought up."""
        if len(expect(line, str, "A line").strip().splitlines()) > 1:
            raise PrimeroError("Give one line at a time.")
        answer = self._session.feed(line.strip())
        for caution in answer.all_of(Caution):
            warnings.warn(caution.text, stacklevel=2)
        return tuple(finding for alarm in answer.all_of(Alarm) for finding in alarm.findings)

    @property
    def hand(self) -> Hand:
        """The hand in play, or the one about to begin."""
        if hand := self._session.hand():
            return hand
        raise PrimeroError("Nobody is seated. Play a 'Players:' line.")

    @property
    def state(self) -> State:
        return final_state(self.hand)


def _storable(hand: Hand) -> Hand:
    """Checks a hand built in code, which may hold what no file could."""
    hand = checked_hand(hand)
    check_writable(hand)
    return hand


def _day(given: Day) -> datetime.date | None:
    return None if given is None else read_date(str(given).strip(), 0)


def _reason(given: str | None) -> str | None:
    return None if given is None else expect(given, str, "A reason")


class History:
    """A log of hands. It holds nothing open, so there is nothing to close."""

    def __init__(self, path: str | PathLike[str] | Log) -> None:
        self._log = path if isinstance(path, Log) else Log(Path(path))

    def as_of(self, when: When) -> "History":
        """Gives the log as it stood at a receipt, a position, or a local date or time."""
        return History(PastLog(self._log, when))

    def add(self, hands: Iterable[Hand], *, amend: bool = False, force: bool = False) -> Imported:
        """Adds all of these or none, making the log if need be. The options are `import`'s."""
        spooled = Spooled(
            map(_storable, each_hand(hands))
        )  # They may be coming from this very log.
        amending = Amending(force=force) if amend else None
        return take_in(self._log, [spooled], amending, MergeChoices(), no_progress).counts

    @contextmanager
    def record(self, players: Sequence[str], **headers: object) -> Iterator[Recorder]:
        """Seats a table to record at. The keywords are headers, such as `game` and `rules`."""
        names = [
            expect(one, str, "A name") for one in expect(players, (list, tuple), "The players")
        ]
        with closing(Session(LogStore(self._log, brief=True))) as session:
            for name in headers:
                if name.capitalize() not in (*HEADERS, "Money"):
                    raise PrimeroError(
                        f"There is no header '{name}'.{suggestion(name, map(str.lower, HEADERS))}"
                    )
            given = {"game": None, "players": ", ".join(map(clean_name, names)) + ","} | headers
            for name, value in given.items():
                if value is not None:
                    written = ", ".join(value) if isinstance(value, list | tuple) else str(value)
                    session.do(SetHeader.named(name.capitalize(), written))
            yield Recorder(session)

    def amend(self, hand: str, change: Hand | str, *, reason: str | None = None) -> Change | None:
        """Corrects a hand to another, or by words such as `2 Bruno stakes 5`. None if it is so."""
        stream = self._log.one(expect(hand, str, "A hand's id"))
        new = (
            edited(stream.hand, read_edit(normalised(change)))
            if isinstance(change, str)
            else checked_hand(change)
        )
        return amend_hand(LogStore(self._log), stream, new, _reason(reason))

    def note(
        self, hand: str, text: str, *, after: int | None = None, reason: str | None = None
    ) -> Change:
        """Adds a note to a hand, after its last step unless another is given."""
        place = None if after is None else expect(after, int, "A step")
        text = expect(text, str, "A note")
        return add_note(self._log, expect(hand, str, "A hand's id"), text, place, _reason(reason))

    def void(self, hand: str, *, reason: str | None = None) -> Voiding:
        """Strikes a hand out."""
        stream = self._log.one(expect(hand, str, "A hand's id"))
        return void_hand(LogStore(self._log), stream, _reason(reason))

    def rename(self, old: str, new: str, *, reason: str | None = None) -> int:
        """Gives a player's hands to another name, and counts them."""
        old, new = expect(old, str, "A name"), expect(new, str, "A name")
        return rename_player(self._log, old, new, _reason(reason))

    def hands(self, *ids: str, original: bool = False) -> Iterator[Hand]:
        """Gives the hands named by an id, the first parts of one, or `last`; with none, all."""
        for stream in self._log.streams([expect(one, str, "A hand's id") for one in ids]):
            yield stream.original if original else stream.hand

    def events(self, after: int = 0) -> Iterator[Logged]:
        """Yields the events that come after a position, in order."""
        for row in events_after(self._log, expect(after, int, "A position")):
            yield Logged(row.position, row.stream, as_time(row.recorded_at), from_json(row.payload))

    def evenings(self, *ids: str) -> list[Reckoning]:
        """Reckons the hands named, evening by evening; with none, the last evening."""
        hands = self._log.counted_hands([expect(one, str, "An id") for one in ids])
        return [tally.reckoning() for tally in tallies(hands)]

    def stats(
        self,
        evening: str | None = None,
        *,
        game: str | None = None,
        player: str | None = None,
        since: Day = None,
        until: Day = None,
    ) -> Stats:
        """Gives the figures of `stats`."""
        return season_stats(
            self._log, season_filter(self._log, evening, game, player, since, until)
        )

    def accounts(
        self,
        evening: str | None = None,
        *,
        game: str | None = None,
        player: str | None = None,
        since: Day = None,
        until: Day = None,
        money: Money | None = None,
    ) -> Accounts:
        """Gives the figures of `accounts`. `money` is for evenings that do not say."""
        if money not in (None, "counters", "coins"):
            raise PrimeroError("The money must be 'counters' or 'coins'.")
        chosen = season_filter(self._log, evening, game, None, since, until)
        books, questions = books_of(self._log, chosen), questions_in(self._log, chosen)
        if player is None:
            return Accounts(books.balances(money), books.payments(money), questions)
        with LogStore(self._log).reading() as records:
            name = known_player(records, expect(player, str, "A name"))
        return Accounts(
            [one for one in books.balances(money) if one.name == name],
            [one for one in books.payments(money) if name in (one.payer, one.payee)],
            questions,
            books.statement(name, money),
        )

    def query(self, sql: str, /, **parameters: object) -> list[dict[str, Any]]:
        """Gives the rows of a read-only query. Keywords fill its `$name` parameters."""
        with run_query(self._log, expect(sql, str, "A query"), parameters) as result:
            return [dict(zip(result.columns, row, strict=True)) for row in result.rows]

    def arrow(self, sql: str, /, **parameters: object) -> Any:
        """Gives the answer to a query as a pyarrow table, which pandas and polars take."""
        return arrow_table(self._log, expect(sql, str, "A query"), parameters)

    def verify(
        self, receipt: str | None = None, *, progress: Callable[[int], None] = no_progress
    ) -> Verification:
        """Checks that the log is as it was written, and as it was when `receipt` was given."""
        return verify(self._log, receipt and expect(receipt, str, "A receipt"), progress)


def season_filter(
    log: Log, evening: str | None, game: str | None, player: str | None, since: Day, until: Day
) -> Filter:
    if evening is not None:
        first = next(log.streams([expect(evening, str, "An evening's id")])).hand
        evening = evening_key_of(first.header).id if evening == "last" else normalised(evening)
    return Filter(game, player, _day(since), _day(until), evening=evening or None)
