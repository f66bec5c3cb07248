"""The header lines of a hand in a file, and the faults that show only once they are all read."""

from primero._game.hands import Hand
from primero._game.syntax import (
    ProblemReporter,
    UnreadableError,
    doubt_about_the_year,
    normalised,
    plain_punctuation,
)
from primero._game.verbs import Context
from primero._notation.headers import (
    DealerError,
    HeaderBuilder,
    TooManyPlayersError,
    check_coin,
    context_of,
)
from primero._notation.loose import proposed_players
from primero_events import Header


class HeaderBlock:
    def __init__(self, headers: HeaderBuilder, reporter: ProblemReporter) -> None:
        self._headers, self._reporter = headers, reporter
        self.lines: dict[str, tuple[int, str]] = {}  # By field, with their numbers.
        self._before: Hand | None = None
        self._warned_of_rules = False
        self._no_players_at: int | None = None  # The place of that error, if this hand has it.
        self.unseated: list[str] = []  # Those who play in a hand that has no header.

    def note_line(self, field: str, number: int, line: str) -> None:
        if field == "players" and "dealer" not in self.lines:
            self._headers.given.pop("dealer", None)  # `next` passed the deal among other players.
        self.lines[field] = number, line

    def close(self, number: int, line: str) -> tuple[Header, Context] | tuple[None, None]:
        """Checks the headers, and builds the hand's `Header`."""
        header = self._build(number, line)
        if "rules" in self.lines and not self._warned_of_rules:
            self._warn_of_dropped_rules(*self.lines["rules"])
        if header is None:
            return None, None
        if "date" in self.lines and (doubt := doubt_about_the_year(header.date)):
            self._reporter.warn(self.lines["date"][0], doubt)
        context = context_of(header)
        for field in ("ante", "carried"):
            if field in self.lines:
                self._check_coin(*self.lines[field], context)
        return header, context

    def next_hand(self, finished: Hand | None) -> None:
        """Moves on from a hand, which is None if it had no header or was never played."""
        if self._no_players_at is not None and self.unseated:
            self._reporter.add_hint(self._no_players_at, proposed_players(self.unseated))
        self._headers.next_hand(finished.header if finished else None)
        self._before = finished or self._before
        self.lines, self.unseated, self._no_players_at = {}, [], None

    def _build(self, number: int, line: str) -> Header | None:
        fields = self._headers.fields()
        if fields.get("players", ()) is None or fields.get("rules", "") is None:
            return None
        try:
            return self._headers.build(self._before)
        except DealerError as error:
            number, line = self.lines["dealer"]
            error.offset = len(line) - len(line.partition(":")[2].lstrip())
            self._reporter.report(number, line, error)
            del self._headers.given["dealer"]
            return self._headers.build(self._before)
        except TooManyPlayersError as error:
            given = (self.lines[one] for one in ("players", "rules") if one in self.lines)
            self._reporter.report(*max(given, default=(number, line)), error)
            self._headers.given["rules"] = None
            return None
        except UnreadableError as error:
            self._no_players_at = len(self._reporter.problems)
            self._reporter.report(number, line, error)
            self._headers.given["players"] = None
            return None

    def _check_coin(self, number: int, line: str, context: Context) -> None:
        try:
            check_coin(line, context.coinage)
        except UnreadableError as error:
            self._reporter.report(number, line, error)

    def _warn_of_dropped_rules(self, number: int, line: str) -> None:
        if not self._headers.changes_the_rules():
            return
        written = plain_punctuation(normalised(line)).partition(":")[2]
        if warning := self._headers.rules_dropped_by(written):
            self._reporter.warn(number, warning)
            self._warned_of_rules = True
