"""Reads lines into hands, one hand in memory at a time."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from primero._forms import FORMS, REMARKS, role_of
from primero._hands import Hand, content_key, header_id
from primero._notation.decoding import too_long
from primero._notation.headers import (
    DealerError,
    HeaderBuilder,
    field_of,
    seating_of,
    setting_of,
    usual_setting,
)
from primero._notation.lines import (
    is_aside,
    misspelt_label,
    read_clean_action,
    read_label,
    read_player_line,
    read_remark,
    subject_of,
)
from primero._rules import Rules, parse_rules
from primero._syntax import (
    MAX_LINE,
    MAX_PROBLEMS,
    MAX_STEPS,
    Coinage,
    NotationError,
    Problem,
    UnreadableError,
    normalised,
    plain_punctuation,
)
from primero._verbs import Context, Role, Steps
from primero_events import Header, Redeal, Step

_MAX_TITLE_LINES = 5
_TELLING_HEADERS = ("players", "date", "rules")  # Their values give them away, colon or not.


def context_of(header: Header) -> Context:
    return Context(seating_of(header.players), parse_rules(header.rules), Coinage(header.currency))


def too_many_steps() -> UnreadableError:
    return UnreadableError(f"A hand may have at most {MAX_STEPS:,} steps.")


def is_title(line: str) -> bool:
    """Above the first header, anything that is no action and no misspelt header."""
    if read_label(line, None) or (":" in line and misspelt_label(line)):
        return False
    first, _, rest = line.strip().partition(" ")
    if rest and first.lower() in _TELLING_HEADERS and usual_setting(f"{first}: {rest}"):
        return False
    subject = subject_of(line)
    for play in FORMS if subject else ():
        with suppress(UnreadableError):
            read_player_line(line, Context(seating_of((subject,)), Rules(play), Coinage(None)))
            return False
    return True


def read_hands(
    lines: Iterable[str], source: str, warn: Callable[[str], None], game: str | None = None
) -> Iterator[Hand]:
    """Yields hands up to the first error, then reads on to report the rest with it."""
    return _Reader(source, warn, game).read(lines)


class _Reader:
    def __init__(self, source: str, warn: Callable[[str], None], game: str | None) -> None:
        self._source, self._warn = source, warn
        self._headers = HeaderBuilder(game)
        self._problems: list[Problem] = []
        self._copies: Counter[str] = Counter()
        self._titles: int | None = 0  # None from the first header on.
        self._any_hand = self._warned_of_rules = False
        self._before: Hand | None = None
        self._begin_hand()

    def _begin_hand(self) -> None:
        self._steps: list[Step] = []
        self._lines: list[int] = []
        self._header_lines: dict[str, tuple[int, str]] = {}
        self._header: Header | None = None
        self._context: Context | None = None  # Set at the first action.
        self._in_play = self._thrown_in = False
        self._early_asides: dict[int, str] = {}  # By line. They are read once the seats are known.

    def read(self, lines: Iterable[str]) -> Iterator[Hand]:
        number = 0
        steps: Steps
        try:
            for number, line in enumerate(lines, 1):
                if not line:
                    continue
                if len(line) > MAX_LINE or len(self._steps) > MAX_STEPS:
                    number -= 1
                    self._check_size()
                    raise too_long()
                if ":" in line and (setting := usual_setting(line)):
                    steps, finished = (), self._make_way_for(setting.field, number, line)
                    self._headers.add(setting)
                elif (
                    self._context
                    and not self._thrown_in
                    and (clean := read_clean_action(line, self._context))
                ):
                    self._steps += clean
                    self._lines += (number,) * len(clean)
                    continue
                else:
                    steps, finished = self._read_carefully(number, normalised(line))
                if finished:
                    yield finished
                if steps:
                    self._steps += steps
                    self._lines += (number,) * len(steps)
        except UnreadableError as error:
            self._report(number + 1, "", error)
            raise NotationError(self._problems) from None
        if finished := self._finish_hand():
            yield finished
        if not self._any_hand and not self._problems:
            message = "There are no hands here. A hand begins with a line like 'Players: A, B'."
            self._report(1, "", UnreadableError(message))
        if self._problems:
            raise NotationError(sorted(self._problems, key=lambda problem: problem.line))

    def _check_size(self) -> None:
        if len(self._steps) > MAX_STEPS:
            self._report(self._lines[MAX_STEPS], "", too_many_steps())
            raise NotationError(self._problems)

    def _report(self, number: int, line: str, error: UnreadableError) -> None:
        self._problems.append(Problem(self._source, number, error.offset + 1, error.message, line))
        if len(self._problems) >= MAX_PROBLEMS:
            raise NotationError(self._problems)

    def _read_carefully(self, number: int, line: str) -> tuple[Steps, Hand | None]:
        """The line's steps, and the hand that it ends."""
        if line.lstrip()[:1] in ("", "#"):
            return (), None
        fields, finished = self._headers.fields(), None
        seating = seating_of(fields.get("players") or ())
        try:
            if len(line) > MAX_LINE:  # A few characters are two once they are normalised.
                raise too_long()
            by_a_player = ":" not in line and line.partition(" ")[0] in seating.plain_names
            label = None if by_a_player else read_label(line, seating)
            if label is None:
                if by_a_player or self._in_play or self._may_begin_play(number, line):
                    return self._read_action(number, line, fields.get("currency"))
                return (), None
            self._titles = None
            if label.name in REMARKS:
                coinage = (
                    self._context.coinage if self._context else Coinage(fields.get("currency"))
                )
                return read_remark(label, line, coinage), None
            finished = self._make_way_for(field_of(label), number, line)
            if label.name in ("Players", "Rules"):
                # If it is wrong every action would fail for that reason, so they go unread.
                self._headers.given[field_of(label)] = None
            self._headers.add(setting_of(label))
        except UnreadableError as error:
            self._report(number, line, error)
        return (), finished

    def _make_way_for(self, field: str, number: int, line: str) -> Hand | None:
        """The hand that a header for this field ends, if it ends one."""
        finished = self._finish_hand() if self._in_play or field in self._header_lines else None
        self._header_lines[field], self._titles = (number, line), None
        return finished

    def _may_begin_play(self, number: int, line: str) -> bool:
        """Not if it is a title or a misspelt header."""
        if self._titles is not None:
            self._titles += 1
            if self._titles <= _MAX_TITLE_LINES and is_title(line):
                self._warn(f"{self._source}:{number}: skipped the title '{line.strip()[:60]}'.")
                return False
        if subject_of(line) is None and (error := misspelt_label(line)):
            self._titles = None
            raise error
        return True

    def _read_action(
        self, number: int, line: str, currency: str | None
    ) -> tuple[Steps, Hand | None]:
        if not self._in_play:
            if is_aside(line, Coinage(currency)):
                self._early_asides[number] = line
                return (), None
            self._in_play = True
            self._close_headers(number, line)
        if self._context is None:
            return (), None
        steps = read_clean_action(line, self._context) or read_player_line(line, self._context)
        finished = None
        if self._thrown_in and role_of(steps[0]) is Role.TURN:
            finished, self._in_play = self._finish_hand(), True
            self._close_headers(number, line)
        self._thrown_in |= type(steps[0]) is Redeal
        return steps, finished

    def _close_headers(self, number: int, line: str) -> None:
        self._header = self._build_header(number, line)
        if "rules" in self._header_lines and not self._warned_of_rules:
            self._warn_of_dropped_rules(*self._header_lines["rules"])
        self._context = context = context_of(self._header) if self._header else None
        for place, aside in self._early_asides.items():
            try:
                for step in read_player_line(aside, context) if context else ():
                    index = bisect(self._lines, place)
                    self._steps.insert(index, step)
                    self._lines.insert(index, place)
            except UnreadableError as error:
                self._report(place, aside, error)

    def _warn_of_dropped_rules(self, number: int, line: str) -> None:
        written = plain_punctuation(normalised(line)).partition(":")[2]
        if warning := self._headers.rules_dropped_by(written):
            self._warn(f"{self._source}:{number}: {warning}")
            self._warned_of_rules = True

    def _build_header(self, number: int, line: str) -> Header | None:
        fields = self._headers.fields()
        if fields.get("players", ()) is None or fields.get("rules", "") is None:
            return None
        try:
            return self._headers.build(self._before)
        except DealerError as error:
            number, line = self._header_lines["dealer"]
            error.offset = len(line) - len(line.partition(":")[2].lstrip())
            self._report(number, line, error)
            del self._headers.given["dealer"]
            return self._headers.build(self._before)
        except UnreadableError as error:
            self._report(number, line, error)
            self._headers.given["players"] = None
            return None

    def _finish_hand(self) -> Hand | None:
        self._check_size()
        if not self._in_play and (self._header_lines or self._steps or self._early_asides):
            numbers = [number for number, _ in self._header_lines.values()]
            self._close_headers(min([*numbers, *self._lines, *self._early_asides]), "")
        header = self._header
        hand = Hand(header, tuple(self._steps), None, tuple(self._lines)) if header else None
        self._headers.next_hand(header)
        self._before = hand
        self._begin_hand()
        if hand is None or self._problems:
            return None
        self._any_hand = True
        if header_id(hand.header):
            return hand
        key = content_key(hand)
        self._copies[key] += 1
        return replace(hand, key=key if self._copies[key] == 1 else f"{key}-{self._copies[key]}")
