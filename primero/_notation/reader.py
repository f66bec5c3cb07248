"""Reads lines into hands, one hand in memory at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from primero._engine import State
from primero._forms import REMARKS, role_of
from primero._hands import Hand, content_key, has_own_id, has_play
from primero._notation.boundaries import (
    NEXT_WORDS,
    Place,
    dealer_after,
    doubt_about,
    first_reading,
    next_hand_at,
    place_of,
)
from primero._notation.decoding import too_long
from primero._notation.draft import Draft
from primero._notation.header_block import HeaderBlock
from primero._notation.headers import (
    HeaderBuilder,
    field_of,
    seating_of,
    setting_of,
    usual_setting,
    without_comment,
)
from primero._notation.headings import Heading, begins_a_hand, heading_of, is_title
from primero._notation.lines import (
    HeaderLine,
    is_aside,
    misspelt_label,
    read_clean_action,
    read_label,
    read_remark,
    subject_of,
)
from primero._notation.loose import (
    SharedSeats,
    looks_like_play,
    may_be_a_mistyped_turn,
    read_loosely,
    subjects,
)
from primero._notation.markup import StrippedLine, Surroundings, strip_markup
from primero._notation.misgivings import cautions
from primero._notation.sheets import without_cells
from primero._notation.shorthand import Sentence
from primero._syntax import (
    MAX_LINE,
    MAX_STEPS,
    Coinage,
    NotationError,
    ProblemReporter,
    Seating,
    UnreadableError,
    lazy,
    normalised,
)
from primero._verbs import Context, Role
from primero_events import Pay, Ruling

_MAX_TITLE_LINES, _LINES_OF_A_MAILS_HEAD = 5, 30
_USUAL_FIRST_VERBS = ("is dealt ", "passes", "bids ", "checks", "bets ")
_HEADERS_WITH_COMMENTS = ("Players", "Dealer", "Date", "Rules", "Ante")

_MAY_MISLEAD = frozenset((Pay, Ruling))
_LINES_TO_QUERY = 100  # Each payment among them costs an audit.
_DOTS = lazy(r" *(?:\.{3,}|…+) *")
_DOTS_MAY_BE_TALK = (
    "these dots are read as 'Play was missed', so later turns are not refereed. If they are only "
    "talk, take the line out."
)
_RUNS_ON = (
    "play goes on after the payout. If another hand begins here, write `next` above it, or a "
    "header such as `Hand: 2`."
)


def too_many_steps() -> UnreadableError:
    return UnreadableError(f"A hand may have at most {MAX_STEPS:,} steps.")


def read_hands(
    lines: Iterable[str], source: str, warn: Callable[[str], None], game: str | None = None
) -> Iterator[Hand]:
    """Yields hands up to the first error, then reads on to report the rest with it."""
    return _Reader(ProblemReporter(source, warn), game).read(lines)


class _Reader:
    def __init__(self, reporter: ProblemReporter, game: str | None) -> None:
        self._warn, self._report, self._problems = (
            reporter.warn,
            reporter.report,
            reporter.problems,
        )
        self._headers, self._around = HeaderBuilder(game), Surroundings()
        self._block = HeaderBlock(self._headers, reporter)
        self._copies: Counter[str] = Counter()
        self._titles: int | None = 0  # None from the first header on.
        self._any_hand = False
        self._finished: list[Hand] = []  # Those that the present line has ended.
        self._last_heading: Heading | None = None
        self._shared_seats = SharedSeats()
        self._begin_hand()

    def _begin_hand(self) -> None:
        self._draft = Draft()
        self._in_play = False
        self._perhaps_play: list[tuple[int, str, UnreadableError]] = []  # If more of it follows.
        self._heading: Heading | None = None  # Until the next line shows whether it begins a hand.
        self._early_asides: list[tuple[int, str]] = []  # They are read once the seats are known.

    def read(self, lines: Iterable[str]) -> Iterator[Hand]:
        number = 0
        self._lines = without_cells(lines, self._warn)
        draft = self._draft
        fast_context = None  # The hand's context, while clean lines need no care.
        try:
            for number, line in self._lines:
                if not line:
                    continue
                if len(line) > MAX_LINE or len(draft.steps) > MAX_STEPS:
                    number -= 1
                    self._check_size()
                    raise too_long()
                if ":" in line and self._titles is None and (setting := usual_setting(line)):
                    self._make_way_for(setting.field, number, line)
                    self._headers.add(setting)
                elif (fast_context or (fast_context := self._first_turn(number, line))) and (
                    clean := read_clean_action(line, fast_context)
                ):
                    draft.steps += clean
                    draft.lines += (number,) * len(clean)
                    continue
                else:
                    self._read_carefully(number, normalised(line))
                draft = self._draft
                in_doubt = draft.needs_care or self._heading or self._perhaps_play
                fast_context = None if in_doubt else draft.context
                while self._finished:
                    yield self._finished.pop(0)
        except UnreadableError as error:
            self._report(number + 1, "", error)
            raise NotationError(self._problems) from None
        self._finish_hand()
        yield from self._finished
        if not self._any_hand and not self._problems:
            message = "There are no hands here. A hand begins with a line like 'Players: A, B'."
            self._report(1, "", UnreadableError(message))
        if self._problems:
            raise NotationError(sorted(self._problems, key=lambda problem: problem.line))

    def _first_turn(self, number: int, line: str) -> Context | None:
        """A short cut for the usual first line of play, which ends the headers."""
        if self._in_play or not (players := self._headers.given.get("players")):
            return None
        name, _, rest = line.partition(" ")
        if name in seating_of(players).plain_names and rest.startswith(_USUAL_FIRST_VERBS):
            self._close_headers(number, line)
        return self._draft.context

    def _check_size(self) -> None:
        if len(self._draft.steps) > MAX_STEPS:
            self._report(self._draft.lines[MAX_STEPS], "", too_many_steps())
            raise NotationError(self._problems)

    def _read_carefully(self, number: int, line: str) -> None:
        seating = seating_of(self._headers.fields().get("players") or ())
        try:
            if len(line) > MAX_LINE:  # A few characters are two once they are normalised.
                raise too_long()
            if ":" not in line and line.partition(" ")[0] in seating.plain_names:
                self._read_play(number, StrippedLine(line))
            else:
                self._read_any_line(
                    number, self._around.with_sender(strip_markup(line, seating)), seating
                )
        except UnreadableError as error:
            self._report(number, line, error)

    def _read_any_line(self, number: int, line: StrippedLine, seating: Seating) -> None:
        text = line.text
        if (
            self._around.is_mail_field(text, seating, self._lines.coming(_LINES_OF_A_MAILS_HEAD))
            or not text.strip()
        ):
            return
        if text.lstrip().startswith("#"):
            if heading := heading_of(text, number, len(self._draft.steps), self._last_heading):
                self._last_heading = heading if heading.number else self._last_heading
                is_weaker = self._heading and self._heading.number and not heading.number
                self._heading = heading if self._draft.context and not is_weaker else self._heading
        elif label := read_label(text, seating):
            self._around.saw_record(line)
            self._read_label(number, text, label)
        elif self._in_play or self._may_begin_play(number, line):
            self._read_play(number, line)

    def _read_label(self, number: int, line: str, label: HeaderLine) -> None:
        self._titles = None
        if label.name in REMARKS:
            if self._draft.ended:
                self._go_on_to_next_hand(number, Place.NEXT_HAND)
            context = self._draft.context
            coinage = (
                context.coinage if context else Coinage(self._headers.fields().get("currency"))
            )
            self._draft.add(read_remark(label, line, coinage), number)
            return
        self._make_way_for(field_of(label), number, line)
        if label.name in ("Players", "Rules"):
            # If it is wrong every action would fail for that reason, so they go unread.
            self._headers.given[field_of(label)] = None
        if label.name == "Players":
            label = without_comment(label, self._lines.coming(2 * MAX_STEPS))
        elif " # " in label.value and label.name not in _HEADERS_WITH_COMMENTS:
            self._warn(
                number,
                f"the ' # …' is kept as part of {label.name}:. Put a comment on a line of its own.",
            )
        self._headers.add(setting_of(label))

    def _make_way_for(self, field: str, number: int, line: str) -> None:
        """Begins another hand for a header that follows play, or that this hand has already."""
        draft = self._draft
        if draft.ended:
            self._pass_to_next_hand(Place.NEXT_HAND)
        elif field in self._block.lines or (self._in_play and not self._has_only_asides()):
            self._finish_hand()
        elif self._in_play:
            self._early_asides, self._in_play = draft.reopen(), False
        self._block.note_line(field, number, line)
        self._titles = None

    def _has_only_asides(self) -> bool:
        return self._draft.context is not None and not has_play(self._draft.hand())

    def _may_begin_play(self, number: int, line: StrippedLine) -> bool:
        """Says whether a line can be play. A title cannot, and a misspelt header is an error."""
        text = line.text
        if self._titles is not None:
            self._titles += not line.stamped
            if self._titles <= _MAX_TITLE_LINES and is_title(text):
                self._warn(number, f"skipped the title '{text.strip()[:60]}'.")
                return False
        if subject_of(text) is None:
            if line.by_the_app or (
                not re.search("[0-9]", text)
                and len(text.split()) > 2
                and self._around.may_skip(line)
            ):
                self._warn(number, f"skipped '{text.strip()[:60]}', which is no part of a hand.")
                return False
            if error := misspelt_label(text):
                self._titles = None
                raise error
        return True

    def _read_play(self, number: int, line: StrippedLine) -> None:
        text = line.text
        if not self._in_play:
            if is_aside(text, Coinage(self._headers.fields().get("currency"))):
                self._early_asides.append((number, text))
                return
            self._close_headers(number, text)
        context = self._draft.context
        if context is None:
            self._block.unseated += list(subjects(text)) or filter(None, [line.sender])
        elif (word := text.strip(" .").lower()) in NEXT_WORDS and not context.seating.find(word):
            self._draft.ended = has_play(self._draft.hand())
        else:
            self._play_or_prose(number, line, context)

    def _play_or_prose(self, number: int, line: StrippedLine, context: Context) -> None:
        """A mail's own words are skipped; but among the turns, one with a number may be a slip."""
        text, draft = line.text, self._draft
        try:
            if self._around.signed and subject_of(text) is None:
                raise UnreadableError("This follows a signature.")
            self._add_sentences(number, line)
        except UnreadableError as error:
            if looks_like_play(text, context) or not self._around.may_skip(line):
                raise
            self._warn(number, f"skipped '{text.strip()[:60]}', which is no part of a hand.")
            if may_be_a_mistyped_turn(line, context):
                self._perhaps_play.append((number, text, error))
            return
        while self._perhaps_play and self._draft is draft:
            self._report(*self._perhaps_play.pop())
        self._around.saw_record(line)

    def _add_sentences(self, number: int, line: StrippedLine) -> None:
        draft = self._draft
        assert draft.context
        if (
            not self._heading
            and not draft.needs_care
            and (clean := read_clean_action(line.text, draft.context))
        ):
            draft.add(clean, number)
            return
        if line.sender and _DOTS.fullmatch(line.text):
            if draft.ended or draft.state().payout_step:
                self._warn(number, "skipped these dots, which come after the hand.")
                return
            self._warn(number, _DOTS_MAY_BE_TALK)
        self._begin_any_next_hand(number, line)
        for sentence in read_loosely(line.text, self._draft, line.sender):
            self._draft.add(sentence.steps, number, sentence.text)
            if warning := self._shared_seats.warning_for(sentence):
                self._warn(number, warning)

    def _begin_any_next_hand(self, number: int, line: StrippedLine) -> None:
        """Applies the rule that the table has too, and then looks at any heading."""
        draft, heading = self._draft, self._heading
        hand, state = draft.hand(), draft.state()

        def read(trial: Hand, _: State) -> Sentence:
            so_far = draft if trial is hand else Draft.of(trial.header)
            return next(read_loosely(line.text, so_far, line.sender))

        place = place_of(read, hand, state, draft.ended)
        if not (heading or state.payout_step or place is not Place.THIS_HAND):
            return
        first = first_reading(read, hand, state)
        if first and not draft.ended and (doubt := doubt_about(first, state, place)):
            self._warn(number, doubt)
        if heading and first and role_of(first.steps[0]) not in (Role.ASIDE, Role.PAYMENT):
            self._heading = None
            if draft.ended or begins_a_hand(heading, state, first):
                passes = draft.ended or (first.short and role_of(first.steps[0]) is Role.TURN)
                place = Place.NEXT_HAND if passes else Place.NEXT_HAND_UNDEALT
                self._go_on_to_next_hand(heading.line, place, heading)
                return
        if place is not Place.THIS_HAND:
            self._go_on_to_next_hand(number, place)

    def _go_on_to_next_hand(
        self, number: int, place: Place, heading: Heading | None = None
    ) -> None:
        asides = self._draft.take_asides_after(heading.steps) if heading else []
        self._pass_to_next_hand(place)
        if heading and heading.number:
            self._headers.given["label"] = heading.number
        self._close_headers(number, "")
        for step, line in asides:
            self._draft.add((step,), line)

    def _pass_to_next_hand(self, place: Place) -> None:
        last = self._draft.hand()
        self._finish_hand()
        if place is Place.NEXT_HAND:
            self._headers.given["dealer"] = dealer_after(last, last.header.players)

    def _close_headers(self, number: int, line: str) -> None:
        draft, self._in_play = self._draft, True
        draft.header, draft.context = self._block.close(number, line)
        for place, aside in self._early_asides if draft.context else ():
            try:
                for sentence in read_loosely(aside, draft, None):
                    draft.add_earlier(sentence.steps, place)
            except UnreadableError as error:
                self._report(place, aside, error)

    def _finish_hand(self) -> None:
        self._check_size()
        draft, header_lines = self._draft, self._block.lines
        if not self._in_play and (header_lines or draft.steps or self._early_asides):
            numbers = [number for number, _ in (*header_lines.values(), *self._early_asides)]
            self._close_headers(min([*numbers, *draft.lines]), "")
        hand = draft.hand() if draft.header and (header_lines or draft.steps) else None
        self._block.next_hand(hand)
        self._begin_hand()
        if hand is None or self._problems:
            return
        for number, warning in (*draft.doubtful_calls(), *draft.doubtful_totals()):
            self._warn(number, warning)
        if not _MAY_MISLEAD.isdisjoint(map(type, hand.steps)):
            for place, caution in cautions(hand, range(1, len(hand.steps) + 1)[-_LINES_TO_QUERY:]):
                self._warn(draft.lines[place - 1], caution)
        if step := next_hand_at(hand):
            self._warn(draft.lines[step - 1], _RUNS_ON)
        self._any_hand = True
        self._finished.append(hand if has_own_id(hand.header) else self._with_a_key(hand))

    def _with_a_key(self, hand: Hand) -> Hand:
        key = content_key(hand)
        self._copies[key] += 1
        return replace(hand, key=key if self._copies[key] == 1 else f"{key}-{self._copies[key]}")
