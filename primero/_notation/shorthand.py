"""The scorekeeper's short forms, such as `p 2` and `b 5 n 40`, spelled out as lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from primero._game.engine import State
from primero._game.forms import REMARKS, VERBS, form_of
from primero._game.hands import Hand, rules_of
from primero._game.syntax import (
    MAX_NAME,
    Cursor,
    Seating,
    ShortNames,
    UnreadableError,
    lazy,
    name_key,
    plain_punctuation,
)
from primero._game.verbs import Context, Form, PlayerVerb, Role, Steps
from primero._notation.headers import context_of, seating_of
from primero._notation.lines import read_action, read_steps, verb_at

_FIRST_WORD = lazy(r"[^\W\d]+")


class ShortForm(Struct, frozen=True):
    """A line in short form: who is named, if anyone, its verb, and what follows that."""

    player: str | None
    verb: PlayerVerb[Any]
    words: str
    details: str
    abbreviated: bool  # Whether the verb is cut short, as `b` for `bids`.

    @property
    def is_short(self) -> bool:
        return self.abbreviated or self.player is None


class Sentence(NamedTuple):
    """The steps that some text gives. It is `short` if it has no name, or a verb cut short."""

    steps: Steps
    text: str
    nameless: bool = False
    short: bool = False
    by_sender: bool = False  # Whether its player is known only as the sender of a message.


def typed_sentence(line: str, hand: Hand, state: State) -> Sentence:
    """Reads a line as `read_typed_line` does, and says whether it was a short form."""
    steps, typed = _read_typed_line(line, hand, state), short_form_of(line, hand)
    return (
        Sentence(steps, line, typed.player is None, typed.is_short)
        if typed
        else Sentence(steps, line)
    )


def read_typed_line(line: str, hand: Hand, state: State) -> Steps:
    """Reads a line of the notation or a short form, as the next of this hand."""
    steps = _read_typed_line(line, hand, state)
    VERBS[type(steps[0])].check_place(steps[0], hand.steps)
    return steps


def _read_typed_line(line: str, hand: Hand, state: State) -> Steps:
    context = context_of(hand.header)
    try:
        return read_steps(line, context)
    except UnreadableError as error:
        errors, as_written = [], error
    first, _, text = " ".join(line.split()).partition(" ")
    if text and first.capitalize() in REMARKS:
        return read_steps(f"{first}: {text}", context)
    loosely = replace(context, seating=ShortNames(hand.header.players))
    for typed in _readings(line, hand):
        try:
            return steps_of_short_form(typed, line, hand, state, loosely)
        except UnreadableError as error:
            errors.append(error)
    if not errors and not text:
        raise UnreadableError("This is no verb, short form or command.", as_written.offset)
    with suppress(UnreadableError):
        if not errors:
            return read_steps(line, loosely)  # Such as `the table pays bru 5`.
    raise errors[0] if errors else as_written


def short_form_of(line: str, hand: Hand, names: Seating | None = None) -> ShortForm | None:
    """Finds the short form in a line. A full line, or nonsense, gives None."""
    try:
        read_steps(line, context_of(hand.header))
    except UnreadableError:
        return next((typed for typed in _readings(line, hand, names) if _reads(typed, hand)), None)
    return None


def _reads(typed: ShortForm, hand: Hand) -> bool:
    """Says whether a short form can be read, whoever its player is."""
    context = replace(context_of(hand.header), seating=ShortNames(hand.header.players))
    try:
        read_action(Cursor(typed.words + typed.verb.expand_details(typed.details)), "", context)
    except UnreadableError:
        return False
    return True


def _readings(line: str, hand: Hand, names: Seating | None = None) -> Iterator[ShortForm]:
    """Yields a line's readings: by a whole name, by none, then by the start of one."""
    line, form = " ".join(line.split()), form_of(rules_of(hand))
    for player, end in seating_of(hand.header.players).names_at(line, 0):
        yield from _after_the_name(player, line[end:].lstrip(" :–—-"), form)
    nameless = list(_after_the_name(None, line, form))
    yield from nameless
    for gap in re.finditer(":? ", line[: MAX_NAME + 1]):
        for typed in _after_the_name(None, line[gap.end() :], form):
            try:
                name = (names or ShortNames(hand.header.players)).find(
                    line[: gap.start()].rstrip(" –—-")
                )
            except UnreadableError:
                if not nameless:
                    raise
                continue
            if name:
                yield replace(typed, player=name)


def _after_the_name(player: str | None, text: str, form: Form) -> Iterator[ShortForm]:
    cursor = Cursor(_with_long_verb(text, form))
    if verb := verb_at(cursor, form.player_verbs) or verb_at(cursor):
        cursor.take(verb.pattern)
        words, details = cursor.text[: cursor.at], cursor.text[cursor.at :]
        yield ShortForm(player, verb, words, details, abbreviated=cursor.text != text)


def steps_of_short_form(
    typed: ShortForm, line: str, hand: Hand, state: State, context: Context
) -> Steps:
    verb = typed.verb
    if verb not in form_of(context.rules).player_verbs:  # The reader names the rule it needs.
        return read_action(Cursor(typed.words + typed.details), "", context)
    if not typed.details and (steps := verb.bare_short_form(state, typed.player)):
        return steps
    player = typed.player or _likely_player(verb, hand, state)
    meant = verb.stands_for(state, player)
    rest = f"{typed.words if meant is verb else meant.words}{verb.expand_details(typed.details)}"
    full = f"{player} {rest}"
    try:
        return read_action(Cursor(plain_punctuation(full), len(player)), player, context)
    except UnreadableError as error:
        if name_key(full) == name_key(line):
            raise
        raise UnreadableError(f"{error.message} The line was taken as '{full}'.") from None


def _with_long_verb(text: str, form: Form) -> str:
    short = _FIRST_WORD.match(text)
    if short and (words := form.short_forms.get(short[0].lower())):
        return f"{words} {text[short.end() :].strip()}".strip()
    return text


def _likely_player(verb: PlayerVerb[Any], hand: Hand, state: State) -> str:
    anyones = state.gap and not state.showdown and verb.role is Role.TURN
    seat = None if anyones else verb.default_seat(state, hand.steps)
    if seat is not None:
        return state.name(seat)
    if verb.role is Role.ASIDE:
        raise UnreadableError(f"Say who {verb.words}: begin the line with a name.")
    if state.collections:
        raise UnreadableError("This hand is over. Type next to begin another.")
    raise UnreadableError(
        f"Say who {verb.words}: begin the line with a name. {state.play.prompt(state)}"
    )
