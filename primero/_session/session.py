"""Records hands a line at a time. Each line is in the log before its answer is returned."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from primero._engine import Finding, State
from primero._evening import Reckoning, Tally, has_purse_lines
from primero._forms import REMARKS
from primero._hands import Hand, carried_out, evening_key_of, final_state, has_play, judge_hand
from primero._notation import (
    HeaderBuilder,
    HeaderLine,
    field_of,
    header_lines,
    read_label,
    read_typed_line,
    seating_of,
    short_form_of,
    too_long,
    too_many_steps,
    without_comment,
)
from primero._referee import has_error
from primero._session.alarms import new_alarms
from primero._session.all_in import marked_all_in
from primero._session.answer import Answer
from primero._session.earlier_hands import EVENING_WORDS, fulfil, is_request
from primero._session.edits import RecordedLine, buy_ins, reheading, step_of_the_unseated, undoing
from primero._session.hand_over import (
    begins_next_hand,
    belongs_to_last_hand,
    is_late_turn,
    is_paid_out,
    paid_out,
    without_asides,
)
from primero._session.position import Position, reseated
from primero._streams import Change, Recording, Store, Stream, Voiding, near_misses, receipt_of
from primero._syntax import MAX_LINE, MAX_STEPS, UnreadableError, normalised
from primero._verbs import Steps
from primero_events import Redeal, Step

SESSION_WORDS = ("undo", "next", "join", "leave", "buy-in", *EVENING_WORDS)
_SEATING_CHANGE = re.compile(r"(join|leave) +(.+?)(?: +after +(.+))?", re.IGNORECASE)
_BUY_IN_FOR_ALL = re.compile(r"buy[ -]?in:? +(.+)", re.IGNORECASE)
Reading: TypeAlias = Callable[[Hand, State], Steps]


class _Reheaded(NamedTuple):
    """Where the session stood before the header of a logged hand was changed."""

    at: Position


class _News(NamedTuple):
    written: Hand
    added: int
    findings: tuple[Finding, ...]


class Session:
    """A hand's header is logged with its first step, so an unplayed hand leaves no trace."""

    def __init__(self, log: Store, resume: Stream | None = None) -> None:
        self._log, self._recording = log, Recording(log)
        receipt_of(log)
        self._at = Position.resuming(resume) if resume else Position(HeaderBuilder())
        self._to_undo: list[Position | RecordedLine | _Reheaded] = []
        self._told: Hand | None = None
        self._names_checked: set[str] = set()

    @property
    def logged(self) -> Hand | None:
        return self._at.stream.hand if self._at.stream else None

    @property
    def logged_key(self) -> int | None:
        return self._at.stream.key if self._at.stream else None

    @property
    def latest(self) -> Stream | None:
        """The logged hand that it is in, or has just left."""
        return self._at.stream or self._at.before

    def a_hand_of_the_evening(self) -> int | None:
        """The key of its first logged hand."""
        hand = self.hand()
        streams = self._recording.evening(evening_key_of(hand.header)).streams if hand else []
        return next((stream.key for stream in streams if not stream.voided), None)

    def open_findings(self) -> tuple[Finding, ...]:
        """All that the table has been warned of in this hand."""
        hand = self.logged
        if hand is None:
            return ()
        return new_alarms(self._tally_before(self._at.stream, hand), replace(hand, steps=()), hand)

    def catch_up(self) -> None:
        """With what other programs have done to the evening."""
        known = self._at.stream
        self._catch_up()
        if known and self._at.stream and known.revision != self._at.stream.revision:
            self._to_undo.clear()
        self._leave_a_voided_hand()

    def _leave_a_voided_hand(self) -> None:
        if self._at.stream and self._at.stream.voided:
            dealer = HeaderLine("Dealer", self._at.stream.hand.dealer, 0)
            self._at = self._at.after_the_hand(pass_the_deal=False).with_header(dealer)

    def hand(self) -> Hand | None:
        """The hand in play, or the one about to begin; None until there are players."""
        try:
            return self._hand_at(self._at)
        except UnreadableError:
            return None

    def unlogged_lines(self) -> tuple[str, ...]:
        """What a session resumed at `latest` must be fed to stand where this one does."""
        at, hand = self._at, self.hand()
        if at.stream or hand is None:
            return ()
        lines = header_lines(hand.header, at.before.hand.header if at.before else None)
        names = [line.partition(":")[0] for line in lines]
        given = (
            line
            for name, line in zip(names, lines, strict=True)
            if field_of(HeaderLine(name, "", 0)) in at.headers.given
            or (at.before is None and name != "Hand")
        )
        return (*(["next"] if at.deal_passes else []), *given)

    def has(self, header: str) -> bool:
        return header.lower() in self._at.headers.given

    def feed(self, line: str) -> Answer:
        """An UnreadableError means that nothing has changed."""
        if len(line) > MAX_LINE:
            raise too_long()
        line = normalised(line)
        command = line.strip().rstrip(".")
        if not command or command.startswith("#"):
            return self.answer()
        self._catch_up()
        if command.lower() in ("undo", "u"):
            return self._undo()
        if command.lower() in ("next", "n"):
            return self._next()
        if is_request(command):
            return self._fulfil(command)
        hand = self.hand()
        seating = seating_of(hand.header.players) if hand else None
        label = read_label(line, seating)
        if label and label.name not in REMARKS:
            label = without_comment(label, ()) if label.name == "Players" else label
            answer = self._set_header(label, reseating=False)
            dropped = label.name == "Rules" and self._at.headers.rules_dropped_by(label.value)
            return replace(answer, warnings=(*answer.warnings, dropped)) if dropped else answer
        change = _SEATING_CHANGE.fullmatch(line.strip())
        if change and hand and seating and not seating.find(change[1]):
            players = reseated(hand, change[1].lower(), change[2], change[3])
            return self._set_header(players, reseating=True)
        if buy_in := _BUY_IN_FOR_ALL.fullmatch(command):
            news = self._record(self._at, partial(buy_ins, buy_in[1]))
            return replace(self.answer(), **news._asdict())
        return self._play(line)

    def answer(self, ended: Hand | None = None) -> Answer:
        """How things stand. A hand is given as `ended` only once, unless it has changed."""
        hand = self.hand()
        played = ended and without_asides(ended)
        ended = ended if played and played.steps and played != self._told else None
        self._told = played if ended else self._told
        if hand is None:
            return Answer(None, None, False, {}, (), ended=ended)
        balances = self._tally_before(None, ended or hand).standings()
        judgement, purses = judge_hand(hand), self._tally_before(self._at.stream, hand).purses
        return Answer(
            hand, judgement.state, paid_out(judgement.audit), purses, balances, ended=ended
        )

    def reckoning(self) -> tuple[Reckoning, str] | None:
        """With the log's receipt. None if nothing of this evening is logged."""
        last = self.latest
        hand = last.hand if last else self.hand()
        if hand is None:
            return None
        self._recording.evening(evening_key_of(hand.header), afresh=True)
        tally, receipt = self._tally_before(None, hand), receipt_of(self._log)
        return (tally.reckoning(), receipt) if receipt and tally.standings() else None

    def log_header(self) -> None:
        """Logs a header that no step followed, as `import` would."""
        if self._at.stream is None and self._at.headers.given:
            self._at = self._opened(self._at, self._hand_at(self._at))

    def close(self) -> None:
        self._log.tidy()

    def _hand_at(self, at: Position) -> Hand:
        hand = at.hand()
        if at.stream:
            return hand
        streams = self._recording.evening(evening_key_of(hand.header)).streams
        own = (s.hand for s in reversed(streams) if not s.voided and has_play(s.hand))
        return at.hand(next((h for h in own if h.header.currency == hand.header.currency), None))

    def _tally_before(self, stream: Stream | None, hand: Hand) -> Tally:
        evening = self._recording.evening(evening_key_of(hand.header))
        return evening.tally_before(stream.key if stream else None, hand.header.currency)

    def _catch_up(self) -> None:
        if last := self.latest:
            evening = self._recording.evening(evening_key_of(last.hand.header), afresh=True)
            self._at = self._at.caught_up(evening.streams)

    def _opened(self, at: Position, hand: Hand) -> Position:
        renumber = not at.headers.given.get("label")
        return replace(at, stream=self._recording.open_hand(hand, renumber))

    def _play(self, line: str) -> Answer:
        at, last = self._at, self.logged
        reading = partial(read_typed_line, line)
        between_hands = at.stream is None and at.deal_passes and at.before and not at.before.voided
        if between_hands and at.before and belongs_to_last_hand(line, at.before.hand):
            news = self._record(replace(at, stream=at.before), reading)
            self._at = replace(at, before=self._at.stream)
            return replace(self.answer(), **news._asdict())
        if last and begins_next_hand(line, last):
            # After a redeal, a full line begins the next hand as it would in a file.
            as_in_a_file = not short_form_of(line, last) and Redeal() in last.steps
            news = self._record(at.after_the_hand(pass_the_deal=not as_in_a_file), reading)
            self._to_undo.insert(-1, at)
            return replace(self.answer(last), reseated=True, **news._asdict())
        news = self._record(at, reading)
        answer = self.answer(news.written if is_paid_out(news.written) else None)
        late = last is not None and has_error(news.findings) and is_late_turn(news.written, last)
        return replace(answer, after_the_payout=late, **news._asdict())

    def _record(self, at: Position, reading: Reading) -> _News:
        """Moves to `at` once the line has been read and logged there."""
        before, steps = self._hand_at(at), list[Step]()
        tally = self._tally_before(at.stream, before)

        def steps_for(hand: Hand) -> list[Step]:
            state = final_state(hand)
            steps.extend(marked_all_in(reading(hand, state), hand, state, tally.purses))
            if len(hand.steps) + len(steps) > MAX_STEPS:
                raise too_many_steps()
            return steps

        if at.stream:
            self._at = replace(at, stream=self._recording.extend(at.stream, steps_for))
        else:
            self._at = self._opened(at, replace(before, steps=tuple(steps_for(before))))
        assert self._at.stream
        self._to_undo.append(RecordedLine(self._at.stream, len(steps)))
        hand = self._at.stream.hand
        return _News(hand, len(steps), new_alarms(tally, before, hand))

    def _undo(self) -> Answer:
        at = self._at
        last = self._to_undo[-1] if self._to_undo else None
        if isinstance(last, Position):
            self._at = last
            self._to_undo.pop()
            self._catch_up()
            return replace(self.answer(), undone=())
        if isinstance(last, _Reheaded):
            assert last.at.stream
            restoring = partial(reheading, last.at.stream.hand.header)
            self._at = replace(last.at, stream=self._recording.extend(last.at.stream, restoring))
            self._to_undo.pop()
            return replace(self.answer(), undone=())
        if last is None and at.stream and at.stream.last_line:  # From before a resumption.
            last = RecordedLine(at.stream, at.stream.last_line)
        if last is None:
            raise UnreadableError(
                "There is no recorded line to undo here. Correct an earlier hand on its "
                "page, or with `amend`."
            )
        stream = self._recording.extend(last.stream, partial(undoing, last))
        del self._to_undo[-1:]
        if at.stream and at.stream.key == stream.key:
            self._at = replace(at, stream=None if stream.voided else stream)
        self._catch_up()
        return replace(self.answer(), undone=last.stream.hand.steps[-last.steps :])

    def _next(self) -> Answer:
        hand = self.logged
        if hand is None or not hand.steps or (has_purse_lines(hand) and not has_play(hand)):
            return self.answer()
        return self._move_to(self._at.after_the_hand(pass_the_deal=True), reseated=True)

    def _fulfil(self, request: str) -> Answer:
        header = self._hand_at(self._at).header
        evening = self._recording.evening(evening_key_of(header), afresh=True)
        report = fulfil(request, self._log, evening, header.currency)
        self._recording.evening(evening.evening_key, afresh=True)
        self._catch_up()
        if isinstance(report, Change | Voiding):
            self._to_undo.clear()
        self._leave_a_voided_hand()
        return replace(self.answer(), report=report)

    def _set_header(self, label: HeaderLine, reseating: bool) -> Answer:
        ends = self._at.is_ended_by(label, reseating)
        position = (self._at.after_the_hand(reseating) if ends else self._at).with_header(label)
        logged = position.stream
        if logged is None:
            return self._move_to(position, reseated=reseating)
        # Only asides have been logged, so the header is still this hand's.
        header = self._hand_at(replace(position, stream=None)).header
        old = logged.hand.header
        if reseating and step_of_the_unseated(header, logged.hand):
            # That line stays in a hand with no play, and the deal stays where it was.
            dealer = HeaderLine("Dealer", Hand(header).dealer, 0)
            position = self._at.after_the_hand(pass_the_deal=False).with_header(label)
            return replace(self._move_to(position.with_header(dealer), True), ended=None)
        header = header if label.name == "Hand" else replace(header, label=old.label)
        stream = self._recording.extend(logged, partial(reheading, header))
        self._to_undo.append(_Reheaded(self._at))
        self._at = replace(position, stream=stream)
        return replace(self.answer(), reseated=reseating, warnings=self._doubtful_names())

    def _move_to(self, position: Position, reseated: bool) -> Answer:
        left = self.logged
        self._to_undo.append(self._at)
        self._at = position
        return replace(
            self.answer(left),
            reseated=reseated,
            pot_in_doubt=left is not None and carried_out(left) is None,
            warnings=self._doubtful_names(),
        )

    def _doubtful_names(self) -> tuple[str, ...]:
        hand = self.hand()
        if hand is None or self._names_checked.issuperset(hand.header.players):
            return ()
        with self._log.reading() as records:
            known, seated = set(records.players()), set(hand.header.players)
            new = seated - known - self._names_checked
            warnings = list(near_misses(records, "player", known - seated, new))
        self._names_checked.update(hand.header.players)
        return tuple(warnings)
