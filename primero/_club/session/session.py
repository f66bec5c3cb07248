"""Records hands a command at a time. Each is in the store before its answer is returned."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from primero._books import Reckoning, Tally
from primero._club.session.commands import (
    AllIn,
    BuyInAll,
    Command,
    CountAll,
    EveningCommand,
    Join,
    Leave,
    Next,
    PayOut,
    Play,
    SetHeader,
    Undo,
    read_command,
)
from primero._club.session.earlier_hands import fulfil
from primero._club.session.edits import (
    all_in_by_purses,
    marked_all_in,
    reheading,
    rewriting,
    step_of_the_unseated,
    steps_of,
    undoing,
)
from primero._club.session.notices import (
    Alarm,
    Answer,
    Caution,
    DealPassed,
    HandEnded,
    LateTurn,
    Notice,
    PotInDoubt,
    Recorded,
    Table,
    TakenBack,
    judged,
    new_alarms,
)
from primero._club.session.position import BetweenHands, InHand, Position, reseated
from primero._game.engine import Finding, State
from primero._game.forms import role_of
from primero._game.hands import Hand, carried_out, content_key, evening_key_of, has_play, kind_of
from primero._game.referee import has_error
from primero._game.syntax import MAX_STEPS, UnreadableError
from primero._game.verbs import Role, Steps
from primero._mends import Totals, with_totals
from primero._notation import (
    Place,
    Setting,
    cautions,
    number_of,
    place_of,
    read_typed_line,
    too_many_steps,
    typed_sentence,
    with_header,
)
from primero._store import (
    Change,
    FollowedEvening,
    Recording,
    Store,
    Stream,
    Voiding,
    change_between,
    near_misses,
    receipt_of,
    set_aside,
)
from primero_events import (
    BuyIn,
    ConflictError,
    Count,
    LogError,
    Missed,
    Objection,
    Redeal,
    Ruling,
    Step,
)
from primero_events._stream import StreamEvent

_UNNUMBERED = re.compile("(purses|payments) [0-9a-f]{6}")


_AFTER_A_RULING = (
    "the earlier ruling covers the whole hand, so it wipes out any debt from this error too. "
    "If the table did not mean that, add an `owes` line."
)


class _Undoable(NamedTuple):
    """A command that was carried out. If it wrote to a hand, it added `steps` or changed it."""

    before: Position
    written: Stream | None = None
    steps: int = 0


class Session:
    """One table's recorder. A header is logged with its hand's first step, and not before."""

    def __init__(self, store: Store, at: Position | None = None, watched: bool = False) -> None:
        """Begins at a position. A `watched` session has a person at it, and not a file."""
        self._watched = watched
        self._store, self._recording = store, Recording(store)
        receipt_of(store)  # From its first look on, a store notices if the log is replaced.
        self._at = at or BetweenHands()
        self._to_undo: list[_Undoable] = []
        self._told: Hand | None = None
        self._names_checked: set[str] = set()
        self._known_players: list[str] | None = None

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
            return self._hand_at(self._at)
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
        return next((stream.key for stream in self._evening(hand).live()), None) if hand else None

    def revision(self, finished: bool = False) -> int:
        """Gives the position of the evening's last event; if `finished`, outside this hand."""
        hand, own = self.hand(), self.logged.key if self.logged and finished else None
        streams = self._evening(hand).streams if hand else ()
        return max((one.revision for one in streams if one.key != own), default=0)

    def known_players(self) -> list[str]:
        """Lists the log's players, as of the first asking. More may have been seated since."""
        if self._known_players is None:
            with self._store.reading() as records:
                self._known_players = records.players()
        return sorted({*self._known_players, *self._names_checked})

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
        tally = self._evening(hand, afresh=True).tally_before(None, hand.header.currency)
        receipt = receipt_of(self._store)
        return (tally.reckoning(), receipt) if receipt and tally.standings() else None

    def feed(self, line: str) -> Answer:
        """Reads a typed line, and carries it out."""
        hand = self.hand()
        command = read_command(line, hand.header if hand else None)
        return self.do(command) if command else Answer(self.table())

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
                    *self._ending_if_paid_out(),
                ]
            case Totals():
                notices = self._give_totals(command)
            case SetHeader():
                notices = self._set_header(command)
            case Join() | Leave():
                notices = self._reseat(command)
            case Next():
                notices = self._next()
            case Undo():
                notices = [self._undo()]
            case _:
                notices = [self._fulfil(command)]
        return Answer(self.table(), tuple(notices))

    def catch_up(self) -> None:
        """Reloads the evening, which another program may have changed."""
        known, self._known_players = self.logged, None
        self._names_checked.intersection_update(
            self.latest.hand.header.players if self.latest else ()
        )
        if hand := self.hand():
            self._evening(hand, afresh=True)
        self._reload()
        if known and self.logged and known.revision != self.logged.revision:
            self._to_undo.clear()
        self._leave_a_voided_hand()

    def log_header(self) -> None:
        """Logs a header that no step followed, as `import` would."""
        if isinstance(self._at, BetweenHands) and self._at.given:
            self._at = self._opened(self._at, self._hand_at(self._at))

    def last_words(self) -> Answer:
        """Tells the result of the hand that the session stops in, unless that has been told."""
        return Answer(self.table(), tuple(self._ending(self.logged.hand) if self.logged else ()))

    def close(self) -> None:
        with suppress(LogError):  # Nothing is lost if the number stays used.
            self._give_back_the_number()
        self._store.tidy()

    def _give_back_the_number(self) -> None:
        """Names lines that no play has followed, so that the next hand has their number."""
        at = self._at
        if not isinstance(at, InHand) or at.stream.voided or "label" in at.opening.given:
            return
        hand = at.stream.hand
        if kind_of(hand) != "hand" and number_of(hand.header.label):
            header = replace(hand.header, label=f"{kind_of(hand)} {content_key(hand)[:6]}")
            with suppress(ConflictError):
                self._at = replace(
                    at, stream=self._recording.extend(at.stream, partial(reheading, header))
                )

    def _opening(self) -> BetweenHands:
        return self._at.opening if isinstance(self._at, InHand) else self._at

    def _evening(self, hand: Hand, afresh: bool = False) -> FollowedEvening:
        return self._recording.evening(evening_key_of(hand.header), afresh)

    def _tally_before(self, stream: Stream | None, hand: Hand) -> Tally:
        return self._evening(hand).tally_before(
            stream.key if stream else None, hand.header.currency
        )

    def _hand_at(self, at: Position) -> Hand:
        if isinstance(at, InHand):
            return at.stream.hand
        hand = at.hand()
        evening = self._evening(hand)
        played = (one.hand for one in reversed(evening.live()) if has_play(one.hand))
        last = next((one for one in played if one.header.currency == hand.header.currency), None)
        label = at.given.get("label") or str(evening.next_number())
        return Hand(replace(at.hand(leaving_a_pot=last).header, label=label))

    def _reload(self) -> None:
        if self.latest:
            streams = self._evening(self.latest.hand, afresh=True).streams
            self._at = self._at.caught_up({stream.key: stream for stream in streams})

    def _leave_a_voided_hand(self) -> None:
        if isinstance(self._at, InHand) and self._at.stream.voided:
            dealer = Setting("dealer", self._at.stream.hand.dealer)
            self._at = self._at.left(deal_passes=False).with_header(dealer)

    def _opened(self, at: BetweenHands, hand: Hand) -> InHand:
        return InHand(self._recording.open_hand(hand, renumber=not at.given.get("label")), at)

    def _play(self, line: str) -> list[Notice]:
        at, steps, sentence = (
            self._at,
            partial(read_typed_line, line),
            partial(typed_sentence, line),
        )
        if isinstance(at, BetweenHands):
            last = at.last if at.takes_late_lines and at.last and not at.last.voided else None
            if (
                last
                and place_of(sentence, last.hand, judged(last.hand).state, after_next=True)
                is Place.THIS_HAND
            ):
                notices = self._record(InHand(last, at), steps)
                self._at = replace(at, last=self.logged)
                return notices
            return [*self._record(at, steps), *self._ending_if_paid_out()]
        before = judged(at.stream.hand)
        place = place_of(sentence, at.stream.hand, before.state)
        if place is not Place.THIS_HAND:
            return self._begin_by_itself(at, steps, deal_passes=place is Place.NEXT_HAND)
        notices = self._record(at, steps)
        step = self._hand_at(self._at).steps[-1]
        errors = any(has_error(one.findings) for one in notices if isinstance(one, Alarm))
        reopened = isinstance(step, Redeal | Missed) or (
            judged(self._hand_at(self._at)).audit.partial
            and not before.audit.partial
            and before.audit.verdict == "clean"
        )
        if before.paid_out and (reopened or (errors and role_of(step) is Role.TURN)):
            notices.append(LateTurn())
        return [*notices, *self._ending_if_paid_out()]

    def _begin_by_itself(
        self, at: InHand, steps: Callable[[Hand, State], Steps], deal_passes: bool
    ) -> list[Notice]:
        """Records a line as the first of the next hand, though nobody has typed `next`."""
        between = at.left(deal_passes)
        notices = self._record(between, steps)
        self._to_undo[-1:] = [_Undoable(at), self._to_undo[-1]._replace(before=between)]
        return [*self._ending(at.stream.hand), DealPassed(self._hand_at(self._at), True), *notices]

    def _record(self, at: Position, read: Callable[[Hand, State], Steps]) -> list[Notice]:
        """Logs a line at this position, and only then moves there."""
        before, steps, came_from = self._hand_at(at), list[Step](), self._at
        tally = self._tally_before(at.stream if isinstance(at, InHand) else None, before)

        def steps_for(hand: Hand) -> Steps:
            state = judged(hand).state
            steps.extend(marked_all_in(read(hand, state), hand, state, tally.purses))
            if len(hand.steps) + len(steps) > MAX_STEPS:
                raise too_many_steps()
            return tuple(steps)

        def events_for(hand: Hand) -> tuple[StreamEvent, ...]:
            new = steps_for(hand)
            if (
                kind_of(hand) == "hand"
                or not has_play(replace(hand, steps=new))
                or not _UNNUMBERED.fullmatch(hand.header.label or "")
            ):
                return new
            number = str(self._evening(hand).next_number())
            return *reheading(replace(hand.header, label=number), hand), *new

        if isinstance(at, InHand):
            self._at = replace(at, stream=self._recording.extend(at.stream, events_for))
        else:
            self._at = self._opened(at, replace(before, steps=steps_for(before)))
        hand = self._at.stream.hand
        self._to_undo.append(_Undoable(came_from, self._at.stream, len(steps)))
        findings = new_alarms(tally, before, hand)
        recorded = Recorded(hand, len(steps))
        doubts = [text for _, text in cautions(hand, recorded.numbers)]
        if judged(before).state.ruled and any(
            one.severity == "error" and one.code != "objection" for one in findings
        ):
            doubts.append(_AFTER_A_RULING)
        return [recorded, *([Alarm(findings)] if findings else []), *map(Caution, doubts)]

    def _give_totals(self, totals: Totals) -> list[Notice]:
        at, old = self._at, self._hand_at(self._at)
        purses = self._tally_before(self.logged, old).purses
        new = with_totals(old, all_in_by_purses(totals, old, purses))
        if new.steps[: len(old.steps)] == old.steps and new != old:
            notices = self._record(at, lambda *_: new.steps[len(old.steps) :])
        else:
            notices = self._rewrite(new)
        return [*notices, *self._ending_if_paid_out()]

    def _rewrite(self, new: Hand) -> list[Notice]:
        """Corrects the hand in play, in a way that `undo` takes back."""
        at = self._at
        assert isinstance(at, InHand)
        old = at.stream.hand
        self._at = replace(
            at, stream=self._recording.extend(at.stream, partial(rewriting, old, new))
        )
        self._to_undo.append(_Undoable(at, self._at.stream))
        return [change_between(old, new), *map(Caution, set_aside(old, new))]

    def _ending_if_paid_out(self) -> list[Notice]:
        hand = self._hand_at(self._at)
        return self._ending(hand) if judged(hand).paid_out else []

    def _ending(self, hand: Hand) -> list[Notice]:
        """Tells a hand's result once. A note or a purse line is no reason to tell it again."""
        bearing = (
            s
            for s in hand.steps
            if role_of(s) is not Role.ASIDE or isinstance(s, Ruling | Count | Objection)
        )
        played = replace(hand, steps=tuple(bearing))
        if not played.steps or played == self._told:
            return []
        self._told = played
        before = self._evening(hand).tally_before(self._key_of(hand), hand.header.currency).last
        return [HandEnded(hand, self._tally_before(None, hand).standings(), before)]

    def _key_of(self, hand: Hand) -> int | None:
        return next((one.key for one in self._evening(hand).live() if one.hand.id == hand.id), None)

    def _undo(self) -> TakenBack:
        at = self._at
        if self._to_undo:
            before, written, steps = self._to_undo[-1]
        elif isinstance(at, InHand) and at.stream.last_line:  # It was typed before a resumption.
            before, written, steps = at, at.stream, at.stream.last_line
        else:
            raise UnreadableError(
                "There is no recorded line to undo here. An earlier hand can be corrected on its "
                "page. At a terminal, `amend` does that."
            )
        if written and steps:
            now = self._recording.extend(written, partial(undoing, written.hand, steps))
            before = before.opening if now.voided and isinstance(before, InHand) else before
        elif written:
            self._recording.extend(written, partial(rewriting, written.hand, self._hand_at(before)))
        del self._to_undo[-1:]
        self._at = before
        self._reload()
        return TakenBack(written.hand.steps[-steps:] if written and steps else ())

    def _next(self) -> list[Notice]:
        if isinstance(self._at, InHand) and has_play(self._at.stream.hand):
            return self._move_to(self._at.left(deal_passes=True), announce=True)
        return []

    def _fulfil(self, command: EveningCommand) -> Notice:
        hand = self._hand_at(self._at)
        report = fulfil(command, self._store, self._evening(hand, True), hand.header.currency)
        if isinstance(report, Change | Voiding):
            self._to_undo.clear()
            self._evening(hand, afresh=True)
            self.catch_up()
        return report

    def _set_header(self, command: SetHeader) -> list[Notice]:
        at, setting = self._at, command.setting
        in_play = isinstance(at, InHand) and has_play(at.stream.hand)
        unfinished = (
            in_play
            and judged(self._hand_at(at)).audit.winners is None
            and not judged(self._hand_at(at)).state.payout_step
        )
        corrects = unfinished and setting.field in ("players", "dealer", "rules", "money")
        if in_play and (command.correcting or (corrects and self._watched)):
            return [
                *self._rewrite(with_header(self._hand_at(at), setting)),
                *self._doubtful_names(),
            ]
        if isinstance(at, InHand) and not at.is_ended_by(setting):
            notices = self._rehead(at, at.opening.with_header(setting), setting.field != "label")
        else:
            between = at.left(deal_passes=False) if isinstance(at, InHand) else at
            notices = self._move_to(between.with_header(setting))
        if setting.field == "rules" and (
            dropped := self._opening().headers().rules_dropped_by(command.written)
        ):
            notices.append(Caution(dropped))
        return notices

    def _reseat(self, change: Join | Leave) -> list[Notice]:
        at, hand = self._at, self._hand_at(self._at)
        players = reseated(hand, change)
        if isinstance(at, BetweenHands):
            return self._move_to(at.seating(players), announce=True)
        if has_play(hand):
            return self._move_to(at.left(deal_passes=True).seating(players), announce=True)
        opening = at.opening.seating(players)
        if step_of_the_unseated((coming := opening.hand()).header, hand):
            # That line stays in a hand with no play, and the deal stays where it was.
            between = at.left(deal_passes=False).seating(players)
            return self._move_to(between.with_header(Setting("dealer", coming.dealer)), True)
        notices = self._rehead(at, opening, keep_label=True)
        return [DealPassed(self._hand_at(self._at)), *notices]

    def _rehead(self, at: InHand, opening: BetweenHands, keep_label: bool) -> list[Notice]:
        """Changes the header of a hand in which only asides have been logged."""
        header = self._hand_at(opening).header
        header = replace(header, label=at.stream.hand.header.label) if keep_label else header
        self._at = InHand(self._recording.extend(at.stream, partial(reheading, header)), opening)
        self._to_undo.append(_Undoable(at, self._at.stream))
        return self._doubtful_names()

    def _move_to(self, between: BetweenHands, announce: bool = False) -> list[Notice]:
        if self._watched or announce:  # In a pipe, as in a file, a later header may mend it.
            between.check_seats()
        before, left = self._at, self.logged
        self._give_back_the_number()
        self._to_undo.append(_Undoable(before, self.logged if self._at is not before else None))
        self._at = between
        self._reload()
        coming = self._hand_at(between) if announce else None
        in_doubt = (
            left
            and has_play(left.hand)
            and carried_out(left.hand) is None
            and not judged(left.hand).audit.partial
        )
        return [
            *(self._ending(left.hand) if left else ()),
            *([DealPassed(coming)] if coming else ()),
            *([PotInDoubt()] if in_doubt else ()),
            *self._doubtful_names(),
        ]

    def _doubtful_names(self) -> list[Notice]:
        hand = self.hand()
        if hand is None or self._names_checked.issuperset(hand.header.players):
            return []
        with self._store.reading() as records:
            known, seated = set(records.players()), set(hand.header.players)
            new = seated - known - self._names_checked
            warnings = list(near_misses(records, "player", known - seated, new))
        self._names_checked.update(seated)
        return [Caution(warning) for warning in warnings]
