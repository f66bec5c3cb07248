"""Reads lines into hands, one hand in memory at a time."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from primero._game.engine import State
from primero._game.english import date_in_words
from primero._game.forms import REMARKS, role_of
from primero._game.hands import Hand, content_key, has_own_id, has_play
from primero._game.syntax import (
    MAX_LINE,
    MAX_STEPS,
    Coinage,
    NotationError,
    PartsOfNames,
    ProblemReporter,
    Seating,
    UnreadableError,
    lazy,
    normalised,
)
from primero._game.verbs import Context, Role
from primero._notation.boundaries import (
    NEXT_WORDS,
    Place,
    dealer_after,
    doubt_about,
    first_reading,
    next_hand_at,
    place_of,
)
from primero._notation.draft import Draft
from primero._notation.header_block import HeaderBlock
from primero._notation.headers import (
    HeaderBuilder,
    Setting,
    field_of,
    seating_of,
    setting_of,
    usual_setting,
    without_comment,
)
from primero._notation.headings import Heading, begins_a_hand, heading_of, is_title
from primero._notation.lines import (
    HeaderLine,
    dealer_named,
    is_aside,
    misspelt_label,
    read_clean_action,
    read_label,
    read_player_line,
    read_remark,
    subject_of,
    unknown_header,
)
from primero._notation.loose import (
    SharedSeats,
    looks_like_play,
    may_be_a_mistyped_turn,
    read_loosely,
    subjects,
)
from primero._notation.misgivings import cautions
from primero._notation.payments import read_payment
from primero._notation.repeats import QuotedCopies, namesakes
from primero._notation.shorthand import Sentence
from primero._notation.sources.chat import Chat, Message, is_about_the_group, may_begin_a_turn
from primero._notation.sources.chat_dates import Sent
from primero._notation.sources.mail import Mail
from primero._notation.sources.markdown import without_struck_text
from primero._notation.sources.opening import Part
from primero._notation.sources.sheets import RowLine, without_cells
from primero._notation.sources.text import Lookahead, too_long
from primero_events import Pay, Ruling, Total
from primero_events._steps import Action

_MAX_TITLE_LINES, _LINES_OF_A_MAILS_HEAD, _LINES_TO_A_TIME = 5, 30, 3
_USUAL_FIRST_VERBS = ("is dealt ", "passes", "bids ", "checks", "bets ")
_HEADERS_WITH_COMMENTS = ("Players", "Dealer", "Date", "Rules", "Ante")

_MAY_MISLEAD = frozenset((Pay, Ruling, Total))
_LINES_TO_QUERY = 100  # Each payment among them costs an audit.
_LINES_TO_A_TELLING_DATE, _LINES_OF_HEADERS, _WORDS_OF_A_TURN = 5_000, 12, 6
# In a chat, each of these may be only talk.
_ONE_WORD_LINES = {
    lazy(
        r" *(?:\.{3,}|…+|missed[ .!]*) *", re.I
    ): "'Play was missed', so later turns are not refereed",
    lazy(r" *dead[ .!]*", re.I): "'The hand is dead', so all the stakes go back",
}
_RUNS_ON = (
    "play goes on after the payout. If another hand begins here, write `next` above it, or a "
    "header such as `Hand: 2`."
)


def too_many_steps() -> UnreadableError:
    return UnreadableError(f"A hand may have at most {MAX_STEPS:,} steps.")


def read_hands(
    parts: Iterable[Part], source: str, warn: Callable[[str], None], game: str | None = None
) -> Iterator[Hand]:
    """Yields hands up to the first error, then reads on to report the rest with it."""
    return _Reader(ProblemReporter(source, warn), game).read(parts)


class _Reader:
    def __init__(self, reporter: ProblemReporter, game: str | None) -> None:
        self._reporter, self._problems = reporter, reporter.problems
        self._warn, self._report = reporter.warn, reporter.report
        self._headers, self._quoted = HeaderBuilder(game), QuotedCopies()
        self._block = HeaderBlock(self._headers, reporter)
        self._copies: Counter[str] = Counter()
        self._any_hand = False
        self._finished: list[Hand] = []  # Those that the present line has ended.
        self._last_heading: Heading | None = None
        self._shared_seats = SharedSeats()
        self._lines, self._chat, self._has_own_date = Lookahead(()), Chat(), False
        self._chat_date: datetime.date | None = None  # That of the last hand that a chat dated.
        self._begin_hand()

    def _begin_hand(self) -> None:
        self._draft = Draft()
        self._in_play = False
        self._perhaps_play: list[tuple[int, str, UnreadableError]] = []  # If more of it follows.
        self._heading: Heading | None = None  # Until the next line shows whether it begins a hand.
        self._early_asides: list[tuple[int, str]] = []  # They are read once the seats are known.
        self._depths: dict[int, int] = {}  # By number, how often each quoted line is quoted.
        self._speakers: dict[
            str, int
        ] = {}  # The senders of nameless lines, with the first of each.

    def read(self, parts: Iterable[Part]) -> Iterator[Hand]:
        source = self._reporter.source
        try:
            for part in parts:
                if self._in_play:
                    self._finish_hand()
                self._reporter.source = f"{source}[{part.name}]" if part.name else source
                yield from self._read_part(part.lines)
        except UnreadableError as error:
            self._report(1, "", error)
            raise NotationError(self._problems) from None
        self._finish_hand()
        yield from self._finished
        if not self._any_hand and not self._problems:
            message = "There are no hands here. A hand begins with a line like 'Players: A, B'."
            self._report(1, "", UnreadableError(message))
        if self._problems:
            raise NotationError(sorted(self._problems, key=lambda one: (one.source, one.line)))

    def _read_part(self, lines: Iterable[str]) -> Iterator[Hand]:
        number = 0
        self._lines = without_cells(lines, self._reporter)
        self._chat, self._mail = Chat(), Mail()
        self._titles: int | None = 0  # None from the first header on.
        self._reporter.written.clear()
        draft = self._draft
        fast_context = None  # The hand's context, while clean lines need no care.
        try:
            for number, line in self._lines:
                if not line:
                    continue
                if len(draft.steps) > MAX_STEPS:
                    self._check_size()
                if ":" in line and self._titles is None and (setting := usual_setting(line)):
                    self._take_setting(setting, number, line)
                    if self._draft is draft and not fast_context and not self._in_play:
                        continue
                elif (fast_context or (fast_context := self._first_turn(number, line))) and (
                    clean := read_clean_action(line, fast_context)
                ):
                    for step in clean:
                        draft.steps.append(step)
                        draft.lines.append(number)
                    continue
                else:
                    self._read_carefully(number, line)
                draft = self._draft
                in_doubt = draft.needs_care or self._heading or self._perhaps_play
                fast_context = None if in_doubt else draft.context
                while self._finished:
                    yield self._finished.pop(0)
        except UnreadableError as error:
            self._report(number + 1, "", error)
            raise NotationError(self._problems) from None

    def _take_setting(self, setting: Setting, number: int, line: str) -> None:
        field = setting.field
        if not (self._in_play or field == "players" or field in self._block.lines):
            self._block.lines[field] = number, line  # The usual case: one more of a hand's headers.
            self._headers.add(setting)
        elif isinstance(line, RowLine) and line.late_date and self._draft.context:
            self._heading = Heading(number, len(self._draft.steps), None, True, date=setting.value)
        else:
            self._make_way_for(field, number, line)
            self._headers.add(setting)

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

    def _read_carefully(self, number: int, written: str) -> None:
        seating, line = seating_of(self._headers.fields().get("players") or ()), normalised(written)
        self._reporter.written[number] = written
        try:
            if len(line) > MAX_LINE:  # A few characters are two once they are normalised.
                raise too_long()
            if payment := read_payment(line):
                self._take_payment(payment)
                return
            if "~~" in line and not read_label(line, seating):
                line = without_struck_text(line, partial(self._warn, number))
            is_bare = not self._chat.senders and line.partition(" ")[0] in seating.plain_names
            if is_bare and ":" not in line and subject_of(line):
                self._read_play(number, Message(line))
                return
            message = self._chat.read(written, line, seating, self._lines.coming(_LINES_TO_A_TIME))
            if isinstance(written, RowLine) and written.needs_a_name:
                message = replace(message, needs_a_name=True)
            self._read_any_line(number, message, seating)
        except UnreadableError as error:
            self._reporter.written[number] = written  # It may have ended the hand before.
            self._report(number, line, error)

    def _take_payment(self, payment: Hand) -> None:
        if self._in_play or self._early_asides:
            self._finish_hand()
        self._titles, self._any_hand = None, True
        self._finished += [] if self._problems else [payment]

    def _read_any_line(self, number: int, line: Message, seating: Seating) -> None:
        text = line.text
        if (
            self._mail.is_field(text, seating, self._lines.coming(_LINES_OF_A_MAILS_HEAD))
            or not text.strip()
        ):
            return
        if text.lstrip().startswith("#"):
            self._warn_of_play_in_a_heading(number, text.strip())
            if heading := heading_of(text, number, len(self._draft.steps), self._last_heading):
                self._last_heading = heading if heading.number else self._last_heading
                is_weaker = self._heading and self._heading.number and not heading.number
                self._heading = heading if self._draft.context and not is_weaker else self._heading
        elif label := read_label(text, seating):
            self._mail.saw_record(line)
            self._read_label(number, text, label)
        elif self._in_play or self._may_begin_play(number, line):
            self._read_play(number, line)

    def _warn_of_play_in_a_heading(self, number: int, text: str) -> None:
        with suppress(UnreadableError):
            if text.startswith("##") and self._draft.context:
                read_player_line(text.strip("# *_"), self._draft.context)
                self._warn(
                    number, f"skipped the heading '{text[:60]}'. If it is play, make it plain."
                )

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

    def _may_begin_play(self, number: int, line: Message) -> bool:
        """Says whether a line can be play. A title cannot, and a misspelt header is an error."""
        text = line.text
        if self._titles is not None:
            self._titles += not line.stamped
        at_the_top = self._titles is not None and self._titles <= _MAX_TITLE_LINES
        if (at_the_top and is_title(text)) or self._is_a_sheets_title(number, text):
            self._warn(number, f"skipped the title '{text.strip()[:60]}'.")
            return False
        players = self._headers.fields().get("players")
        is_a_notice = line.by_the_app and players and not any(name in text for name in players)
        if subject_of(text) is None or (is_a_notice and len(text.split()) > _WORDS_OF_A_TURN):
            if line.by_the_app or (
                not re.search("[0-9]", text) and len(text.split()) > 2 and self._mail.may_skip(line)
            ):
                self._warn(number, f"skipped '{text.strip()[:60]}', which is no part of a hand.")
                return False
            if error := misspelt_label(text):
                self._titles = None
                raise error
            if ":" in text and not self._headers.fields().get("players"):
                self._refuse_an_unknown_header(text)
        return True

    def _refuse_an_unknown_header(self, text: str) -> None:
        """Blames a line above `Players:`, which would else begin a hand that has no players."""
        labels = (
            read_label(normalised(one), None) for one in self._lines.coming(_LINES_OF_HEADERS)
        )
        if any(label and label.name == "Players" for label in labels):
            raise unknown_header(text)

    def _is_a_sheets_title(self, number: int, text: str) -> bool:
        """Says whether a row above the play has just one cell, which nobody's turn could be."""
        row, players = self._reporter.written.get(number), self._headers.fields().get("players")
        if not (players and isinstance(row, RowLine) and row.is_one_cell and is_title(text)):
            return False
        return not (misspelt_label(text) or may_begin_a_turn(text, PartsOfNames(players)))

    def _read_play(self, number: int, line: Message) -> None:
        text = line.text
        if self._takes_the_dealer(number, text):
            return
        if not self._in_play:
            if is_aside(text, Coinage(self._headers.fields().get("currency"))):
                self._early_asides.append((number, text))
                return
            self._close_headers(number, text)
        context = self._draft.context
        if self._chat_date and (sent := self._sent()) and sent.evening != self._chat_date:
            # Another day parts two hands as a heading does: before a turn that follows the payout.
            self._heading = self._heading or Heading(number, len(self._draft.steps), None, True)
        if context is None:
            self._block.unseated += list(subjects(text)) or filter(None, [line.sender])
        elif (word := text.strip(" .").lower()) in NEXT_WORDS and not context.seating.find(word):
            self._draft.ended = has_play(self._draft.hand())
        else:
            self._play_or_prose(number, line, context)

    def _takes_the_dealer(self, number: int, text: str) -> bool:
        """Reads `Joan dealt` as a `Dealer:` line, before a hand's play or after its payout."""
        if "deal" not in text.lower():
            return False
        seating, draft = PartsOfNames(self._headers.fields().get("players") or ()), self._draft
        dealer = dealer_named(text, seating)
        in_mid_hand = draft.context and not (draft.ended or draft.state().payout_step)
        if not dealer or (in_mid_hand and not self._has_only_asides()):
            return False
        if "dealer" in self._block.lines and not (draft.context and has_play(draft.hand())):
            if seating.find(self._headers.given.get("dealer") or "") != dealer:
                raise UnreadableError("This hand has another dealer, in its `Dealer:` line.")
            return True
        self._make_way_for("dealer", number, text)
        self._headers.add(Setting("dealer", dealer))
        return True

    def _play_or_prose(self, number: int, line: Message, context: Context) -> None:
        """A mail's own words are skipped; but among the turns, one with a number may be a slip."""
        text, draft = line.text, self._draft
        if self._only_quotes(number, line):
            return
        try:
            if self._mail.signed and subject_of(text) is None:
                raise UnreadableError("This follows a signature.")
            self._add_sentences(number, line)
        except UnreadableError as error:
            is_notice = line.by_the_app and (line.sender or is_about_the_group(text))
            may_skip = line.by_the_app or self._mail.may_skip(line)
            if not is_notice and (looks_like_play(text, context) or not may_skip):
                raise
            self._warn(number, f"skipped '{text.strip()[:60]}', which is no part of a hand.")
            if may_be_a_mistyped_turn(line, context):
                self._perhaps_play.append((number, text, error))
            return
        while self._perhaps_play and self._draft is draft:
            self._report(*self._perhaps_play.pop())
        self._mail.saw_record(line)
        if line.depth:
            self._depths[number] = line.depth

    def _only_quotes(self, number: int, line: Message) -> bool:
        """Skips a reply's quotation of what the hand already has."""
        draft, repeats = self._draft, False
        if not line.depth:
            return False
        said = [
            step
            for step, place in zip(draft.steps, draft.lines, strict=True)
            if self._depths.get(place, 0) != line.depth
        ]
        with suppress(UnreadableError):
            assert draft.context
            repeats = bool(said) and read_player_line(line.text, draft.context)[0] in said
        if is_quote := repeats or self._chat.quotes_another(line):
            self._warn(number, f"skipped '{line.text.strip()[:60]}', which is only quoted.")
        return is_quote

    def _add_sentences(self, number: int, line: Message) -> None:
        draft = self._draft
        assert draft.context
        if (
            not self._heading
            and not draft.needs_care
            and (clean := read_clean_action(line.text, draft.context))
        ):
            draft.add(clean, number)
            return
        for pattern, meaning in _ONE_WORD_LINES.items() if line.sender else ():
            if pattern.fullmatch(line.text):
                word = line.text.strip()
                if draft.ended or draft.state().payout_step:
                    self._warn(number, f"skipped '{word}', which comes after the hand.")
                    return
                self._warn(
                    number, f"'{word}' is read as {meaning}. If it is only talk, take it out."
                )
        self._begin_any_next_hand(number, line)
        for sentence in read_loosely(line, self._draft):
            if sentence.by_sender and line.sender:
                self._speakers.setdefault(line.sender, number)
            self._draft.add(sentence.steps, number, sentence.text)
            if warning := self._shared_seats.warning_for(sentence):
                self._warn(number, warning)

    def _begin_any_next_hand(self, number: int, line: Message) -> None:
        """Applies the rule that the table has too, and then looks at any heading."""
        draft, heading = self._draft, self._heading
        hand, state = draft.hand(), draft.state()

        def read(trial: Hand, _: State) -> Sentence:
            so_far = draft if trial is hand else Draft.of(trial.header)
            return next(read_loosely(line, so_far))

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
        if heading and heading.date:
            self._headers.given["date"] = heading.date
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
        self._date_by_the_chat(number)
        draft.header, draft.context = self._block.close(number, line)
        for place, aside in self._early_asides if draft.context else ():
            try:
                for sentence in read_loosely(Message(aside), draft):
                    draft.add_earlier(sentence.steps, place)
            except UnreadableError as error:
                self._report(place, aside, error)

    def _sent(self) -> Sent | None:
        """Says when the latest message was sent, unless a `Date:` line has spoken."""
        self._has_own_date |= "date" in self._block.lines
        later_lines = self._lines.coming(_LINES_TO_A_TELLING_DATE)
        return None if self._has_own_date else self._chat.when(later_lines)

    def _date_by_the_chat(self, number: int) -> None:
        """Gives a hand the date of its first message."""
        sent = self._sent()
        if self._has_own_date or not (sent or self._chat_date):
            return
        date = sent.evening if sent else None
        if date is None:
            self._warn(number, "the chat gives this hand no full date. Add a `Date:` line.")
        elif sent and sent.guess and date != self._chat_date:
            self._warn(
                number,
                f"the chat's date is taken as {date_in_words(date)}. If its day and month are the "
                "other way round, add a `Date:` line.",
            )
        self._headers.given["date"] = self._chat_date = date

    def _finish_hand(self) -> None:
        self._check_size()
        draft, header_lines = self._draft, self._block.lines
        if not self._in_play and (header_lines or draft.steps or self._early_asides):
            numbers = [number for number, _ in (*header_lines.values(), *self._early_asides)]
            self._close_headers(min([*numbers, *draft.lines]), "")
        hand = draft.hand() if draft.header and (header_lines or draft.steps) else None
        if hand and self._speakers:
            for number, error in namesakes(hand.header.players, self._speakers, self._chat.senders):
                self._report(number, "", error)
        is_a_copy = hand is not None and self._is_a_copy(hand)
        self._block.next_hand(None if is_a_copy else hand)
        self._begin_hand()
        self._reporter.written.clear()
        if hand is None or self._problems or is_a_copy:
            return
        for number, warning in draft.doubtful_calls():
            self._warn(number, warning)
        if not _MAY_MISLEAD.isdisjoint(map(type, hand.steps)):
            for number, warning in draft.doubtful_totals():
                self._warn(number, warning)
            for place, caution in cautions(hand, range(1, len(hand.steps) + 1)[-_LINES_TO_QUERY:]):
                self._warn(draft.lines[place - 1], caution)
        if step := next_hand_at(hand):
            self._warn(draft.lines[step - 1], _RUNS_ON)
        self._any_hand = True
        if self._chat_date and not self._has_own_date:
            hand = replace(hand, dated_by_a_chat=True)
        self._finished.append(hand if has_own_id(hand.header) else self._with_a_key(hand))

    def _is_a_copy(self, hand: Hand) -> bool:
        lines, depths = self._draft.lines, self._depths
        if not lines:
            return False
        if depths and has_play(hand):
            played = [
                at for at, step in zip(lines, hand.steps, strict=True) if isinstance(step, Action)
            ]
            if odd := [at for at in played if depths.get(at) != depths.get(played[0])]:
                self._warn(
                    odd[0], "this hand is partly quoted. See that no line of it stands twice."
                )
        layer = self._reporter.source, max(depths.values()) if depths else 0
        is_a_copy, warning = self._quoted.warning_for(hand, layer)
        if warning:
            self._warn(lines[0], warning)
        return is_a_copy

    def _with_a_key(self, hand: Hand) -> Hand:
        key = content_key(hand)
        self._copies[key] += 1
        return replace(hand, key=key if self._copies[key] == 1 else f"{key}-{self._copies[key]}")
