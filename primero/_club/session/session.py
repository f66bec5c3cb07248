"""Records hands a command at a time. Each is in the store before its answer is returned."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from primero._books import Reckoning, Tally
from primero._club.changes import Change, change_between, set_aside
from primero._club.club import Club
from primero._club.corrections import Voiding
from primero._club.edits import Decide, SetHeader, edited
from primero._club.session.commands import (
    AllIn,
    AmendHand,
    BuyInAll,
    Command,
    CountAll,
    EveningCommand,
    Join,
    Leave,
    Next,
    PayOut,
    Play,
    Undo,
    VoidHand,
    read_command,
)
from primero._club.session.earlier_hands import fulfil
from primero._club.session.edits import marked_all_in, reheading, rewriting, steps_of
from primero._club.session.messages import (
    Results,
    about_a_line,
    if_the_pot_is_in_doubt,
    if_too_late,
    new_alarms,
)
from primero._club.session.notices import Answer, Caution, DealPassed, Notice, Table, judged
from primero._club.session.numbering import hand_at, number_given_back, number_taken_again
from primero._club.session.position import BetweenHands, InHand, Position
from primero._club.session.recording import Recording
from primero._club.session.seating import KnownPlayers, after_reseating
from primero._club.session.undo import UndoHistory
from primero._game.engine import Finding, State
from primero._game.hands import Hand, has_play
from primero._game.syntax import MAX_STEPS, UnreadableError
from primero._game.verbs import RULINGS, Steps
from primero._mends import Totals
from primero._notation import (
    Place,
    Setting,
    place_of,
    read_typed_line,
    too_many_steps,
    typed_sentence,
    with_header,
)
from primero._store import Store, Stream, receipt_of
from primero_events import BuyIn, LogError, Missed, Step, Total
from primero_events._stream import StreamEvent


class Session:
    """One table's recorder. A header is logged with its hand's first step, and not before."""

    def __init__(self, store: Store, at: Position | None = None, watched: bool = False) -> None:
        """Begins at a position. It is `watched` if a person types its lines, and not a pipe."""
        self._watched = watched
        self._store, self._recording = store, Recording(store)
        receipt_of(store)  # From its first look on, a store notices if the log is replaced.
        self._at = at or BetweenHands()
        self._undo, self._results = UndoHistory(self._recording), Results(self._recording)
        self._players = KnownPlayers(store)

    @property
    def position(self) -> Position:
        return self._at

    @property
    def logged(self) -> Stream | None:
        """Gives the hand that the session is in, if it is in one."""
        return self._at.stream if isinstance(self._at, InHand) else None

    @property
    def latest(self) -> Stream | None:
        """Gives the hand that the session is in, or has just left."""
        return self._at.stream if isinstance(self._at, InHand) else self._at.last

    def has(self, field: str) -> bool:
        """Says whether this hand has been given that header."""
        return field in self._opening().given

    def hand(self) -> Hand | None:
        """Gives the hand in play, or the one about to begin; None until there are players."""
        try:
            return self._current()
        except UnreadableError:
            return None

    def table(self) -> Table | None:
        hand = self.hand()
        if hand is None:
            return None
        judgement, purses = judged(hand), self._tally_before(self.logged, hand).purses
        balances = self._tally_before(None, hand).standings()
        return Table(hand, judgement.state, judgement.paid_out, purses, balances)

    def a_hand_of_the_evening(self) -> int | None:
        """Gives the key of the evening's first logged hand."""
        hand = self.hand()
        live = self._recording.evening_of(hand).live() if hand else []
        return live[0].key if live else None

    def revision(self, finished: bool = False) -> int:
        """Gives the position of the evening's last event; if `finished`, outside this hand."""
        hand, own = self.hand(), self.logged.key if self.logged and finished else None
        streams = self._recording.evening_of(hand).streams if hand else ()
        return max((one.revision for one in streams if one.key != own), default=0)

    def known_players(self) -> list[str]:
        return self._players.names()

    def open_findings(self) -> tuple[Finding, ...]:
        """Gives all that the table has been warned of in this hand."""
        if self.logged is None:
            return ()
        hand = self.logged.hand
        return new_alarms(self._tally_before(self.logged, hand), replace(hand, steps=()), hand)

    def reckoning(self) -> tuple[Reckoning, str] | None:
        """Gives the evening's results and the log's receipt, if anything of it is logged."""
        hand = self.latest.hand if self.latest else self.hand()
        if hand is None:
            return None
        evening = self._recording.evening_of(hand, afresh=True)
        tally = evening.tally_before(None, hand.header.currency)
        if not tally.standings():
            return None
        return tally.reckoning(Club(self._store).ledger()), receipt_of(self._store)

    def feed(self, line: str) -> Answer:
        """Reads a typed line, and carries it out."""
        hand = self.hand()
        command = read_command(line, hand.header if hand else None)
        return self.do(command) if command else Answer(self.table())

    def foresee(self, line: str) -> Change | Voiding | None:
        """Says what a line would do, if it would void a hand or move a finished hand's money."""
        self._reload()
        if (hand := self.hand()) is None:
            return None
        command, report = read_command(line, hand.header), None
        if isinstance(command, AmendHand | VoidHand):
            evening = self._recording.evening_of(hand, afresh=True)
            report = fulfil(command, self._store, evening, hand.header.currency, only_a_plan=True)
        elif judged(hand).paid_out and (new := self._if_corrected_by(command, hand)):
            report = change_between(hand, new)
        if isinstance(report, Change):
            return report if report.moves_money else None
        return report if isinstance(report, Voiding) else None

    def would_total_a_paid_hand(self, line: str) -> bool:
        """Says whether a line gives totals, which may be meant for the hand after this one."""
        hand = self.hand()
        return bool(
            hand and judged(hand).paid_out and type(read_command(line, hand.header)) is Totals
        )

    def _if_corrected_by(self, command: Command | None, hand: Hand) -> Hand | None:
        match command:
            case Totals() | Decide():
                return self._edited(command)
            case SetHeader(setting, correcting=True):
                return with_header(hand, setting)
            case Play(line):
                state = judged(hand).state
                if place_of(partial(typed_sentence, line), hand, state) is Place.THIS_HAND:
                    steps = read_typed_line(line, hand, state)
                    if isinstance(steps[0], (Missed, Total, *RULINGS)):
                        return replace(hand, steps=(*hand.steps, *steps))
        return None

    def do(self, command: Command) -> Answer:
        """Carries out a command. An UnreadableError means that nothing has changed."""
        self._reload()
        match command:
            case Play(line):
                notices = self._play(line)
            case BuyInAll(amount):
                notices = self._record(
                    self._at,
                    lambda hand, _: tuple(BuyIn(one, amount) for one in hand.header.players),
                )
            case PayOut() | AllIn() | CountAll():
                notices = [
                    *self._record(self._at, partial(steps_of, command)),
                    *self._results.if_paid_out(self._current()),
                ]
            case Totals() | Decide():
                notices = self._correct(command)
            case SetHeader():
                notices = self._set_header(command)
            case Join() | Leave():
                notices = self._reseat(command)
            case Next():
                notices = self._next()
            case Undo():
                self._at, taken_back = self._undo.take_back(self._at)
                self._reload()
                notices = [taken_back]
            case _:
                notices = [self._fulfil(command)]
        return Answer(self.table(), tuple(notices))

    def has_done_anything(self) -> bool:
        """Says whether `undo` has a command of this session's to take back."""
        return not self._undo.is_empty()

    def forget_undo(self) -> None:
        """Empties the history of `undo`, which can then take back only this hand's lines."""
        self._undo.clear()

    def catch_up(self) -> None:
        """Reloads the evening, which another program may have changed."""
        known = self.logged
        if hand := self.hand():
            self._recording.evening_of(hand, afresh=True)
        self._reload()
        self._players.forget(but=self.latest.hand.header.players if self.latest else ())
        if known and self.logged and known.revision != self.logged.revision:
            self._undo.clear()
        self._leave_a_voided_hand()

    def log_header(self) -> None:
        """Logs a header that no step followed, as `import` would."""
        if isinstance(self._at, BetweenHands) and self._at.given:
            self._at = self._opened(self._at, self._current())

    def last_words(self) -> Answer:
        """Tells the result of the hand that the session stops in, unless that has been told."""
        return Answer(
            self.table(), tuple(self._results.of(self.logged.hand) if self.logged else ())
        )

    def rest(self) -> None:
        """Tidies the store if a hand has just ended, since the next line is then some way off."""
        if self.logged and judged(self.logged.hand).paid_out:
            self._store.tidy()

    def close(self) -> None:
        with suppress(LogError):  # Nothing is lost if the number stays used.
            self._at = number_given_back(self._at, self._recording)
        self._store.tidy()

    def _opening(self) -> BetweenHands:
        return self._at.opening if isinstance(self._at, InHand) else self._at

    def _current(self) -> Hand:
        return hand_at(self._at, self._recording)

    def _tally_before(self, stream: Stream | None, hand: Hand) -> Tally:
        return self._recording.evening_of(hand).tally_before(
            stream.key if stream else None, hand.header.currency
        )

    def _reload(self) -> None:
        if self.latest:
            streams = self._recording.evening_of(self.latest.hand, afresh=True).streams
            self._at = self._at.caught_up({stream.key: stream for stream in streams})

    def _leave_a_voided_hand(self) -> None:
        if isinstance(self._at, InHand) and self._at.stream.voided:
            dealer = Setting("dealer", self._at.stream.hand.dealer)
            self._at = self._at.left(deal_passes=False).with_header(dealer)

    def _opened(self, at: BetweenHands, hand: Hand) -> InHand:
        return InHand(self._recording.open_hand(hand, renumber=not at.given.get("label")), at)

    def _play(self, line: str) -> list[Notice]:
        at = self._at
        steps, sentence = partial(read_typed_line, line), partial(typed_sentence, line)
        if isinstance(at, BetweenHands):
            if last := _taking_late(at, line):
                notices = self._record(InHand(last, at), steps)
                self._at = replace(at, last=self.logged)
                return notices
            return [*self._record(at, steps), *self._results.if_paid_out(self._current())]
        before = judged(at.stream.hand)
        place = place_of(sentence, at.stream.hand, before.state)
        if place is not Place.THIS_HAND:
            return self._begin_by_itself(at, steps, deal_passes=place is Place.NEXT_HAND)
        notices = self._record(at, steps)
        late = if_too_late(before, self._current(), notices)
        return [*notices, *late, *self._results.if_paid_out(self._current())]

    def _begin_by_itself(
        self, at: InHand, steps: Callable[[Hand, State], Steps], deal_passes: bool
    ) -> list[Notice]:
        """Records a line as the first of the next hand, though nobody has typed `next`."""
        between = at.left(deal_passes)
        notices = self._record(between, steps)
        self._undo.split_last(between)
        return [*self._results.of(at.stream.hand), DealPassed(self._current(), True), *notices]

    def _record(self, at: Position, read: Callable[[Hand, State], Steps]) -> list[Notice]:
        """Logs a line at this position. The session moves there only if that succeeds."""
        before, steps, came_from = hand_at(at, self._recording), list[Step](), self._at
        tally = self._tally_before(at.stream if isinstance(at, InHand) else None, before)

        def steps_for(hand: Hand) -> Steps:
            state = judged(hand).state
            steps.extend(marked_all_in(read(hand, state), hand, state, tally.purses))
            if len(hand.steps) + len(steps) > MAX_STEPS:
                raise too_many_steps()
            return tuple(steps)

        def events_for(hand: Hand) -> tuple[StreamEvent, ...]:
            new = steps_for(hand)
            return *number_taken_again(hand, new, self._recording), *new

        if isinstance(at, InHand):
            self._at = replace(at, stream=self._recording.extend(at.stream, events_for))
        else:
            self._at = self._opened(at, replace(before, steps=steps_for(before)))
        self._undo.add(came_from, self._at.stream, len(steps))
        return about_a_line(tally, before, self._at.stream.hand, len(steps))

    def _edited(self, edit: Totals | Decide) -> Hand:
        hand = self._current()
        if isinstance(edit, Decide) and not has_play(hand):
            raise UnreadableError("This hand has no play to rule on. Open the earlier hand.")
        return edited(hand, edit, self._tally_before(self.logged, hand).purses)

    def _correct(self, edit: Totals | Decide) -> list[Notice]:
        at, old, new = self._at, self._current(), self._edited(edit)
        if new.steps[: len(old.steps)] == old.steps and new != old:
            notices = self._record(at, lambda *_: new.steps[len(old.steps) :])
        else:
            notices = self._rewrite(new)
        return [*notices, *self._results.if_paid_out(self._current())]

    def _rewrite(self, new: Hand) -> list[Notice]:
        """Corrects the hand in play, in a way that `undo` takes back."""
        at = self._at
        assert isinstance(at, InHand)
        old = at.stream.hand
        self._at = replace(
            at, stream=self._recording.extend(at.stream, partial(rewriting, old, new))
        )
        self._undo.add(at, self._at.stream)
        return [change_between(old, new), *map(Caution, set_aside(old, new))]

    def _next(self) -> list[Notice]:
        if isinstance(self._at, InHand) and has_play(self._at.stream.hand):
            return self._move_to(self._at.left(deal_passes=True), announce=True)
        return []

    def _fulfil(self, command: EveningCommand) -> Notice:
        hand = self._current()
        evening = self._recording.evening_of(hand, afresh=True)
        report = fulfil(command, self._store, evening, hand.header.currency)
        if isinstance(report, Change | Voiding):
            self._undo.clear()
            self._recording.evening_of(hand, afresh=True)
            self.catch_up()
        return report

    def _corrects_the_play(self, command: SetHeader) -> bool:
        """Says whether a header is meant for the hand in play, and not for the next one."""
        if not (self.logged and has_play(self.logged.hand)):
            return False
        judgement = judged(self.logged.hand)
        is_unfinished = judgement.audit.winners is None and not judgement.state.payout_step
        bears_on_play = command.setting.field in ("players", "dealer", "rules", "money")
        return command.correcting or (self._watched and is_unfinished and bears_on_play)

    def _set_header(self, command: SetHeader) -> list[Notice]:
        at, setting = self._at, self._players.spelled(command.setting)
        if self._corrects_the_play(command):
            notices = self._rewrite(with_header(self._current(), setting))
            assert isinstance(self._at, InHand)
            # The correction stays if every line of the hand is then undone.
            self._at = replace(self._at, opening=self._at.opening.with_header(setting))
            return [*notices, *self._players.doubts(self.hand())]
        if isinstance(at, InHand) and not at.is_ended_by(setting):
            notices = self._rehead(at, at.opening.with_header(setting), setting.field != "label")
        else:
            between = at.left(deal_passes=False) if isinstance(at, InHand) else at
            notices = self._move_to(between.with_header(setting))
        if setting.field == "rules":
            dropped = self._opening().headers().rules_dropped_by(command.written)
            notices += [Caution(dropped)] if dropped else []
        return notices

    def _reseat(self, change: Join | Leave) -> list[Notice]:
        at, then = self._at, after_reseating(self._at, self._current(), change, self._players)
        if isinstance(then, BetweenHands):
            return self._move_to(then, announce=True)
        assert isinstance(at, InHand)
        notices = self._rehead(at, then.opening, keep_label=True)
        return [DealPassed(self._current()), *notices]

    def _rehead(self, at: InHand, opening: BetweenHands, keep_label: bool) -> list[Notice]:
        """Changes the header of a logged hand that has no play yet, such as one of buy-ins."""
        header = hand_at(opening, self._recording).header
        header = replace(header, label=at.stream.hand.header.label) if keep_label else header
        self._at = InHand(self._recording.extend(at.stream, partial(reheading, header)), opening)
        self._undo.add(at, self._at.stream)
        return [*self._players.doubts(self.hand())]

    def _move_to(self, between: BetweenHands, announce: bool = False) -> list[Notice]:
        if self._watched or announce:  # In a pipe, a later header may still make room.
            between.check_seats()
        before, left = self._at, self.logged
        self._at = number_given_back(self._at, self._recording)
        self._undo.add(before, self.logged if self._at is not before else None)
        self._at = between
        self._reload()
        coming = hand_at(between, self._recording) if announce else None
        return [
            *(self._results.of(left.hand) if left else ()),
            *([DealPassed(coming)] if coming else ()),
            *(if_the_pot_is_in_doubt(left.hand) if left else ()),
            *self._players.doubts(self.hand()),
        ]


def _taking_late(at: BetweenHands, line: str) -> Stream | None:
    """Gives the hand that `next` has just left, if this line still belongs in it."""
    if not at.takes_late_lines or at.last is None or at.last.voided:
        return None
    hand = at.last.hand
    place = place_of(partial(typed_sentence, line), hand, judged(hand).state, after_next=True)
    return at.last if place is Place.THIS_HAND else None
