"""Records hands a line at a time. Each line is in the log before its answer is returned."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from primero._evening import Balance, balances
from primero._forms import REMARKS
from primero._hands import Hand, final_state, judge_hand, occasion_of
from primero._history import Log, Recording, Stream, amendment, changed_meanwhile, near_misses_in
from primero._notation import (
    HeaderBuilder,
    HeaderLine,
    read_label,
    read_typed_line,
    seating_of,
    too_long,
    too_many_steps,
)
from primero._referee import Audit
from primero._session.alarms import alarms, paid_out
from primero._session.answer import Answer
from primero._session.position import Position, reseated
from primero._syntax import MAX_LINE, MAX_STEPS, UnreadableError, normalised
from primero_events import Step
from primero_events._stream import StreamEvent, Undone

SESSION_WORDS = ("undo", "next", "join", "leave")
_SEATING_CHANGE = re.compile(r"(join|leave) +(.+?)(?: +after +(.+))?", re.IGNORECASE)


class Session:
    """A hand's header is logged with its first step, so an unplayed hand leaves no trace."""

    def __init__(self, log: Log, resume: Stream | None = None) -> None:
        self._log, self._recording = log, Recording(log)
        self._at = Position.resuming(resume) if resume else Position(HeaderBuilder())
        self._earlier: list[Position] = []  # Since the last step, for `undo`.
        self._told: Hand | None = None
        self._names_checked: set[str] = set()
        self._audits: dict[tuple[int, int], Audit] = {}

    @property
    def logged(self) -> Hand | None:
        return self._at.stream.hand if self._at.stream else None

    def hand(self) -> Hand | None:
        """The hand in play, or the one about to begin; None until there are players."""
        try:
            return self._at.hand()
        except UnreadableError:
            return None

    def has(self, header: str) -> bool:
        return header.lower() in self._at.headers.given

    def feed(self, line: str) -> Answer:
        """An UnreadableError means that nothing has changed."""
        if len(line) > MAX_LINE:
            raise too_long()
        line = normalised(line)
        command, hand = line.strip().rstrip(".").lower(), self.hand()
        if not command or command.startswith("#"):
            return self.answer()
        if command in ("undo", "u"):
            return self._undo()
        if command in ("next", "n"):
            return self._next()
        seating = seating_of(hand.header.players) if hand else None
        label = read_label(line, seating)
        if label and label.name not in REMARKS:
            return self._set_header(label, pass_the_deal=False)
        change = _SEATING_CHANGE.fullmatch(line.strip())
        if change and hand and seating and not seating.find(change[1]):
            players = reseated(hand, change[1].lower(), change[2], change[3])
            return self._set_header(players, pass_the_deal=True)
        return self._record(line)

    def answer(self, ended: Hand | None = None) -> Answer:
        """How things stand. A hand is given as `ended` only once, unless it has changed."""
        hand = self.hand()
        judgement = judge_hand(hand) if hand else None
        ended = None if ended == self._told else ended
        self._told = ended or self._told
        return Answer(
            hand,
            judgement.state if judgement else None,
            judgement is not None and paid_out(judgement.audit),
            self._balances(ended or hand),
            ended=ended,
        )

    def log_header(self) -> None:
        """Logs a header that no step followed, as `import` would."""
        if self._at.stream is None and self._at.headers.given:
            self._open(self._at.hand())

    def close(self) -> None:
        self._recording.close()

    def _balances(self, hand: Hand | None) -> list[Balance]:
        streams = self._recording.evening(occasion_of(hand.header)) if hand else []
        versions = {(stream.key, stream.revision): stream.hand for stream in streams}
        self._audits = {
            version: self._audits.get(version) or judge_hand(one).audit
            for version, one in versions.items()
        }
        return balances((one.header.currency, self._audits[v]) for v, one in versions.items())

    def _open(self, hand: Hand) -> None:
        stream = self._recording.open_hand(hand, renumber=not self._at.headers.given.get("label"))
        self._at = replace(self._at, stream=stream)

    def _extend(self, events_for: Callable[[Hand], Sequence[StreamEvent]]) -> None:
        assert self._at.stream
        self._at = replace(self._at, stream=self._recording.extend(self._at.stream, events_for))

    def _record(self, line: str) -> Answer:
        before, steps = self._at.hand(), list[Step]()

        def reading(hand: Hand) -> list[Step]:
            steps.extend(read_typed_line(line, hand, final_state(hand)))
            if len(hand.steps) + len(steps) > MAX_STEPS:
                raise too_many_steps()
            return steps

        if self._at.stream:
            self._extend(reading)
        else:
            self._open(replace(before, steps=tuple(reading(before))))
        self._earlier.clear()
        known, judgement = alarms(judge_hand(before)), judge_hand(self._at.hand())
        new = tuple(finding for key, finding in alarms(judgement).items() if key not in known)
        answer = self.answer(self.logged if paid_out(judgement.audit) else None)
        return replace(answer, added=len(steps), findings=new)

    def _undo(self) -> Answer:
        if self._earlier:
            self._at = self._earlier.pop()
            return replace(self.answer(), undone=())
        stream = self._at.stream
        if stream is None or not stream.last_line:
            raise UnreadableError(
                "There is no recorded line to undo here. `amend` corrects a hand."
            )
        seen, size = stream.hand, stream.last_line

        def undoing(hand: Hand) -> tuple[StreamEvent, ...]:
            if hand.steps[-size:] != seen.steps[-size:] or len(hand.steps) != len(seen.steps):
                raise changed_meanwhile(hand)
            return (Undone(size),)

        self._extend(undoing)
        return replace(self.answer(), undone=seen.steps[-size:])

    def _next(self) -> Answer:
        hand = self.logged
        if hand is None or not hand.steps:
            return self.answer()
        return self._move_to(self._at.after_the_hand(pass_the_deal=True), reseated=True)

    def _set_header(self, label: HeaderLine, pass_the_deal: bool) -> Answer:
        ends = self._at.is_ended_by(label)
        position = (self._at.after_the_hand(pass_the_deal) if ends else self._at).with_header(label)
        if position.stream is None:
            return self._move_to(position, reseated=pass_the_deal)
        # Only remarks have been logged, so the header is still this hand's.
        header = position.headers.build()
        if label.name != "Hand":
            header = replace(header, label=position.stream.hand.header.label)
        self._extend(lambda now: [amendment(now, replace(now, header=header), "record")])
        self._at = replace(self._at, headers=position.headers)
        return replace(self.answer(), warnings=self._doubtful_names())

    def _move_to(self, position: Position, reseated: bool) -> Answer:
        left = self.logged
        self._earlier.append(self._at)
        self._at = position
        return replace(self.answer(left), reseated=reseated, warnings=self._doubtful_names())

    def _doubtful_names(self) -> tuple[str, ...]:
        hand = self.hand()
        if hand is None or self._names_checked.issuperset(hand.header.players):
            return ()
        warnings = near_misses_in(self._log, hand.header.players, self._names_checked)
        self._names_checked.update(hand.header.players)
        return tuple(warnings)
