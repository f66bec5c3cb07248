"""The log as the public API offers it: a thin face on the club."""

import datetime
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct

from primero._api.destination import refuse_the_log
from primero._api.exporting import Export, Format, ViewName, format_for
from primero._api.notebook import make_table_rows, tables_in_a_notebook
from primero._api.stats import Attendance, EveningStats, GameStats, PlayerStats, Stats, season_stats
from primero._books import Balance, Debt, Entry, Filter, Payment, Question, Reckoning, reckonings
from primero._club import (
    AddNote,
    Amend,
    Change,
    Club,
    Import,
    Intake,
    MergeChoices,
    OtherLog,
    Pay,
    Rename,
    SetHeader,
    Settle,
    Settled,
    Side,
    Verification,
    Voiding,
    VoidNamed,
    backup_in,
    not_a_log,
    on_clash_for,
    read_edit,
)
from primero._club.session import Alarm, Caution, Session
from primero._game.engine import Finding, State
from primero._game.english import counted, listed, suggestion
from primero._game.hands import Hand, checked_hand, each_hand, evening_key_of, expect, final_state
from primero._game.referee import Transfer
from primero._game.syntax import normalised, read_date, title
from primero._notation import HEADERS, Spooled, check_writable, clean_name, is_duckdb
from primero._store import Stream, no_progress
from primero._store.duck import Log, LogStore, PastLog, When, arrow_table, run_query
from primero_events import PrimeroError
from primero_events._codec import from_json
from primero_events._log.backup import as_time
from primero_events._stream import Money, StreamEvent

Day = datetime.date | str | None


class Accounts(Struct, frozen=True, omit_defaults=True):
    """The balances, and the fewest payments that square them. One player has a `statement`."""

    players: list[Balance]
    payments: list[Debt]
    questions: list[Question]
    statement: list[Entry] | None = None

    def _repr_html_(self) -> str:
        return tables_in_a_notebook(self)


class UndeclaredMoneyError(PrimeroError):
    """The accounts depend on how an evening was played, and it does not say."""


class Imported(Struct, frozen=True):
    """Counts of hands, and of the events written for them."""

    imported: int
    amended: int
    skipped: int
    events: int
    warnings: list[str]


class MergeResult(Imported, frozen=True):
    """The ids of the hands that a merge added, changed and voided."""

    added: list[str]
    changed: list[str]
    voided: list[str]


make_table_rows(
    PlayerStats, GameStats, Attendance, EveningStats, Question, Balance, Entry, Transfer, Debt
)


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


def _text(given: str | None, what: str) -> str | None:
    return None if given is None else expect(given, str, what)


def _reason(given: str | None) -> str | None:
    return _text(given, "A reason")


def _ids(given: Iterable[str]) -> list[str]:
    return [expect(one, str, "A hand's id") for one in given]


def _path(given: str | PathLike[str]) -> Path:
    return Path(expect(given, (str, PathLike), "A path"))


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)


def _counts(intake: Intake) -> tuple[int, int, int, int, list[str]]:
    warned = list(map(str, intake.warnings))
    return intake.imported, intake.amended, intake.skipped, intake.events, warned


def other_log_at(path: Path, ours: Path) -> OtherLog:
    """Reads a backup or a log, to take hands from."""
    refuse_the_log(path, ours)
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                if backup := backup_in(file, str(path)):
                    return backup
                is_a_log = is_duckdb(file.peek(16))
            if is_a_log:
                return OtherLog(str(path), Log(path).runs())
    except OSError as error:
        raise PrimeroError(f"Cannot read {path}: {error.strerror}.") from None
    raise not_a_log(str(path))


class History:
    """A log of hands. It holds nothing open, so there is nothing to close."""

    def __init__(self, path: str | PathLike[str] | Log) -> None:
        self._log = path if isinstance(path, Log) else Log(Path(path))
        self._club = Club(self._log)

    def as_of(self, when: When) -> "History":
        """Gives the log as it stood at a receipt, a position, or a local date or time."""
        return History(PastLog(self._log, when))

    def add(self, hands: Iterable[Hand], *, amend: bool = False, force: bool = False) -> Imported:
        """Adds all of these or none, making the log if need be. The options are `import`'s."""
        spooled = Spooled(map(_storable, each_hand(hands)))  # They may come from this very log.
        return Imported(*_counts(self._club.do(Import([spooled], on_clash_for(amend, force)))))

    def merge(
        self,
        path: str | PathLike[str],
        *,
        prefer: Side | None = None,
        table: str | None = None,
        dry_run: bool = False,
    ) -> MergeResult:
        """Takes in another log, or a backup. The options are `merge`'s."""
        if prefer not in (None, *get_args(Side)):
            raise PrimeroError("The side to prefer must be 'ours', 'theirs' or 'both'.")
        other = other_log_at(_path(path), self._log.file.path)
        request = Import([other], choices=MergeChoices(prefer, title(_text(table, "A table"))))
        intake = self._club.plan(request) if dry_run else self._club.do(request)
        merged = intake.merged
        return MergeResult(*_counts(intake), merged.added, merged.changed, merged.voided)

    def export(
        self,
        path: str | PathLike[str],
        *ids: str,
        format: Format | None = None,
        view: ViewName | None = None,
        anonymous: bool = False,
        review: bool = False,
        viewer: str | None = None,
    ) -> None:
        """Writes these hands, or all, to a file. `viewer` is `export`'s option `--as`."""
        for name, given, choices in (("format", format, Format), ("view", view, ViewName)):
            if given not in (None, *get_args(choices)):
                raise PrimeroError(f"The {name} must be {listed(get_args(choices), 'or')}.")
        refuse_the_log(target := _path(path), self._log.file.path)
        form = format or format_for(target, _warn)
        seen_by = viewer and expect(viewer, str, "A viewer")
        Export(target, form, view, anonymous, _warn, review=review, seen_by=seen_by).of_log(
            self._log, _ids(ids)
        )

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

    def _to_correct(self, hand: str) -> Stream:
        return self._club.one(expect(hand, str, "A hand's id"), to_correct=True)

    def amend(self, hand: str, change: Hand | str, *, reason: str | None = None) -> Change | None:
        """Corrects a hand to another, or by words such as `2 Bruno stakes 5`. None if it is so."""
        stream = self._to_correct(hand)
        new = read_edit(normalised(change)) if isinstance(change, str) else checked_hand(change)
        return self._club.do(Amend(stream, [new], _reason(reason)))

    def note(
        self, hand: str, text: str, *, after: int | None = None, reason: str | None = None
    ) -> Change:
        """Adds a note to a hand, after its last step unless another is given."""
        place = None if after is None else expect(after, int, "A step")
        text = expect(text, str, "A note")
        return self._club.do(
            AddNote(expect(hand, str, "A hand's id"), text, place, _reason(reason))
        )

    def void(self, hand: str, *, reason: str | None = None) -> Voiding:
        """Strikes a hand out, or takes a payment back."""
        return self._club.do(VoidNamed(hand, self._to_correct(hand), _reason(reason)))

    def rename(self, old: str, new: str, *, reason: str | None = None) -> int:
        """Gives a player's hands to another name, and counts them."""
        old, new = expect(old, str, "A name"), expect(new, str, "A name")
        return self._club.do(Rename(old, new, _reason(reason))).hands

    def pay(
        self,
        payer: str | None,
        payee: str | None,
        amount: int,
        *,
        game: str | None = None,
        date: Day = None,
        currency: str | None = None,
        note: str | None = None,
        for_: str | None = None,
    ) -> Payment:
        """Logs real money that was handed over. None is the table. The options are `pay`'s."""
        request = Pay(
            payer=_text(payer, "A name"),
            payee=_text(payee, "A name"),
            amount=expect(amount, int, "An amount"),
            currency=title(_text(currency, "A currency")),
            game=title(_text(game, "A game")),
            date=_day(date),
            note=_text(note, "A note"),
            pays_for=_text(for_, "A hand's or an evening's id"),
        )
        done = self._club.do(request)
        for warning in done.warnings:
            _warn(warning)
        return done.payment

    def settle(self, *ids: str, all: bool = False, reason: str | None = None) -> Settled:
        """Closes the firm debts of these hands, or of every hand. `all` takes the others too."""
        return self._club.do(Settle(_ids(ids), all, _reason(reason)))

    def hands(self, *ids: str, original: bool = False) -> Iterator[Hand]:
        """Gives the hands named by an id, the first parts of one, or `last`; with none, all."""
        for stream in self._club.find(_ids(ids)):
            yield stream.original if original else stream.hand

    def events(self, after: int = 0) -> Iterator[Logged]:
        """Yields the events that come after a position, in order."""
        for row in self._log.events_after(expect(after, int, "A position")):
            yield Logged(row.position, row.stream, as_time(row.recorded_at), from_json(row.payload))

    def evenings(self, *ids: str) -> list[Reckoning]:
        """Reckons the hands named, evening by evening; with none, the last evening."""
        hands = self._club.by_evening(_ids(ids)) if ids else self._club.last_evening()
        return reckonings(hands, self._club.ledger())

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
            self._log, season_filter(self._club, evening, game, player, since, until)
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
        chosen = season_filter(self._club, evening, game, None, since, until)
        season = self._club.season(chosen)
        names = (
            season.players if player is None else [self._club.player(expect(player, str, "A name"))]
        )
        if money is None and (evenings := season.ledger.undeclared(names)):
            others = f", nor do {counted(len(evenings) - 1, 'other')}" if evenings[1:] else ""
            raise UndeclaredMoneyError(
                f"'{evenings[0].evening.id or 'The evening'}' does not say whether it was played "
                f"with counters or coins{others}."
            )
        ledger = season.ledger.assuming(money)
        statement = (
            None if player is None else ledger.statement(names[0], chosen.since, chosen.until)
        )
        return Accounts(
            ledger.balances(names), ledger.to_pay(names), ledger.questions(names), statement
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
        return self._club.verify(receipt and expect(receipt, str, "A receipt"), progress)


def season_filter(
    club: Club, evening: str | None, game: str | None, player: str | None, since: Day, until: Day
) -> Filter:
    if evening is not None:
        first = next(club.find([expect(evening, str, "An evening's id")])).hand
        evening = evening_key_of(first.header).id if evening == "last" else normalised(evening)
    return Filter(game, player, _day(since), _day(until), evening=evening or None)
