"""Remembers what a session has done, and takes it back a command at a time."""

from functools import partial
from typing import NamedTuple

from primero._club.corrections import changed_meanwhile
from primero._club.session.edits import rewriting
from primero._club.session.notices import TakenBack
from primero._club.session.numbering import hand_at
from primero._club.session.position import BetweenHands, InHand, Position
from primero._club.session.recording import Recording
from primero._game.hands import Hand
from primero._game.syntax import UnreadableError
from primero._store import Stream
from primero_events._errors import Hinted
from primero_events._stream import StreamEvent, Undone, Voided

_NOTHING_TO_UNDO = Hinted(
    "There is no recorded line to undo here. An earlier hand can be corrected on its page.",
    "At a terminal, `amend` does that.",
)


class _Done(NamedTuple):
    """A command that was carried out. If it wrote to a hand, it added `steps` or changed it."""

    before: Position
    written: Stream | None = None
    steps: int = 0


class UndoHistory:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._done: list[_Done] = []

    def add(self, before: Position, written: Stream | None = None, steps: int = 0) -> None:
        self._done.append(_Done(before, written, steps))

    def split_last(self, between: BetweenHands) -> None:
        """Makes two commands of a line that began a hand: the move to `between`, and the line."""
        last = self._done.pop()
        self._done += [_Done(last.before), last._replace(before=between)]

    def is_empty(self) -> bool:
        return not self._done

    def clear(self) -> None:
        self._done.clear()

    def take_back(self, at: Position) -> tuple[Position, TakenBack]:
        """Undoes the last command in the log, and gives the position to return to."""
        if self._done:
            before, written, steps = self._done[-1]
        elif isinstance(at, InHand) and at.stream.last_line:  # It was typed before a resumption.
            before, written, steps = at, at.stream, at.stream.last_line
        else:
            raise UnreadableError(_NOTHING_TO_UNDO)
        if written and steps:
            now = self._recording.extend(written, partial(_undoing, written.hand, steps))
            before = before.opening if now.voided and isinstance(before, InHand) else before
        elif written:
            earlier = hand_at(before, self._recording)
            self._recording.extend(written, partial(rewriting, written.hand, earlier))
        del self._done[-1:]
        return before, TakenBack(written.hand.steps[-steps:] if written and steps else ())


def _undoing(seen: Hand, steps: int, now: Hand) -> tuple[StreamEvent, ...]:
    """Takes back the last steps of a hand, unless they have changed since it was `seen`."""
    if len(now.steps) != len(seen.steps) or now.steps[-steps:] != seen.steps[-steps:]:
        raise changed_meanwhile(now)
    if len(now.steps) == steps:
        return Undone(steps), Voided("its only line was undone")
    return (Undone(steps),)
