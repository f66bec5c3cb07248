"""One description for each kind of step: how it is read, written, shortened, played and told."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, cast

from msgspec import Struct

from primero._game.cards import HAND_TYPES
from primero._game.engine import State
from primero._game.referee import moves
from primero._game.rules import Rules
from primero._game.syntax import Coinage, Cursor, Seating, lazy, word
from primero._game.verbs.moment import Moment
from primero_events import Step
from primero_events._steps import Action, Event

E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=Action)
Steps: TypeAlias = tuple[Step, ...]
AND = r"(?:[,;.] *)?(?:and_|&_?)?(?:then_)?"
THE_BID = "(?:it|that|the_(?:bid|bet|raise))"
SHORT_TYPES = {hand_type[0]: hand_type for hand_type in HAND_TYPES}
_ALL_IN = word(rf"{AND}\(?(?:is_|goes_|went_)?all[ -]*in\)?")
_SHORT_ALL_IN = lazy(r",? (?:all|ai)(?![ -]*in)\b", re.IGNORECASE)
_SHORT_TYPE = lazy(rf"(?<![^ ])([{''.join(SHORT_TYPES)}])(?![^ 0-9]) ?", re.IGNORECASE)


class Coins(Enum):
    """What a step does to the pot."""

    NONE = auto()
    WAGERED = auto()  # Put in, for the others to answer.
    MATCHED = auto()  # Put in, as an answer.
    TAKEN = auto()


class Role(Enum):
    """A step's place in its hand."""

    TURN = auto()  # Or a deal, or an ante: once a hand is over, it can only belong to the next.
    PLAY = auto()
    PAYMENT = auto()  # It follows the play, at a time that nobody knows.
    ASIDE = auto()  # It can stand anywhere, even among the headers.


class Context(Struct, frozen=True):
    """What reading a line needs to know of its hand."""

    seating: Seating
    rules: Rules
    coinage: Coinage
    known_lines: dict[str, Steps] = {}  # Those read before, under the same rules and currency.


class Verb(Generic[E]):
    """Any kind of step. `words` are what a line of it begins with, after any name."""

    event: type[E]
    words: str
    coins = Coins.NONE
    role = Role.PLAY
    needs: tuple[str, str] | None = None  # A house rule and its value, without which it is no verb.

    def write(self, step: E) -> str:
        """Writes the step as a whole line, in the clean form."""
        raise NotImplementedError

    def apply(self, state: State, step: E) -> State:
        """Returns the state after the step. `state` has counted this step already."""
        return state

    def tell(self, at: Moment, step: E) -> list[str]:
        """Says what the step means, from the lines up to it. Empty sentences are dropped."""
        raise NotImplementedError

    def check_place(self, step: E, earlier: Iterable[Step]) -> None:
        """Refuses a step that could only be another hand's, with an UnreadableError."""

    def flaw(self, step: E) -> str | None:
        """Says why no line could give this step, though each field is in range; or None."""
        return None


class Spelled(Verb[E]):
    """A verb that can be typed in many ways: the pattern `spellings`, with `_` for spaces."""

    spellings: str
    short_forms: Mapping[str, str] = {}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return word(self.spellings)


class PlayerVerb(Spelled[E]):
    """A line that begins with a player's name."""

    other_words: tuple[str, ...] = ()  # Named beside `words` in hints and completion.
    elsewhere = ""  # What to write for it in the other form of play.

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        """Reads the rest of the line, from just after the verb, into steps."""
        raise NotImplementedError

    def expand_details(self, details: str) -> str:
        """Spells out what follows a short form."""
        return with_long_words(details)

    def default_seat(self, state: State, earlier: Steps) -> int | None:
        """Picks the seat whose line it is when the scorekeeper leaves out the name."""
        return state.play.to_act(state)

    def stands_for(self, state: State, player: str) -> "PlayerVerb[Any]":
        """Returns the verb that a short form of this one means just now."""
        return self

    def bare_short_form(self, state: State, player: str | None) -> Steps:
        """Returns the steps that its short form means alone, if not just the plain line."""
        return ()

    def first_offered_to(self, state: State) -> int | None:
        offers = (move for move in moves(state) if move.kind == self.event.kind)
        return next((state.setup.seats[move.player] for move in offers), None)


class BareVerb(PlayerVerb[A]):
    """A line that is a name and its `words`."""

    def read(self, cursor: Cursor, player: str, context: Context) -> Steps:
        return (cast(Step, self.event(player)),)

    def write(self, step: A) -> str:
        return f"{step.player} {self.words}"


class Remark(Verb[E]):
    """A line that begins with `words` and a colon."""

    role = Role.ASIDE

    def read(self, line: str, start: int, coinage: Coinage) -> E:
        raise NotImplementedError


class TableLine(Spelled[E]):
    """A line that is just its `words`, and nobody's."""

    def write(self, step: E) -> str:
        return self.words


def read_all_in(cursor: Cursor) -> bool:
    return bool(cursor.take(_ALL_IN))


def amount_text(amount: int | None, all_in: bool = False) -> str:
    """Writes any amount, with a space before it, and then ', all in' if that applies."""
    number = "" if amount is None else f" {amount}"
    return f"{number}, all in" if all_in else number


def with_long_words(details: str) -> str:
    """Spells out `all` and the letters of the types."""
    details = _SHORT_ALL_IN.sub(", all in", details)
    return _SHORT_TYPE.sub(lambda found: SHORT_TYPES[found[1].lower()] + " ", details).rstrip()


def amount_flaw(amount: int) -> str | None:
    return "its amount must be at least 1" if amount < 1 else None
