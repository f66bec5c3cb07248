"""The scorekeeper's short forms, such as `p 2` and `b 5 n 40`, spelled out as lines."""

import re
from typing import Any

from primero._engine import State
from primero._forms import REMARKS, form_of
from primero._hands import Hand
from primero._notation.lines import read_steps, verb_at
from primero._notation.reader import context_of
from primero._syntax import Cursor, Seating, UnreadableError, name_key
from primero._verbs import Context, Form, PlayerVerb, Steps

_FIRST_WORD = re.compile(r"[^\W\d]+")


def read_typed_line(line: str, hand: Hand, state: State) -> Steps:
    """A line of the notation or a short form, as the next of this hand."""
    context = context_of(hand.header)
    try:
        return read_steps(line, context)
    except UnreadableError as error:
        full = _spelled_out(line, hand, state, context)
        if full is None and " " not in line.strip():
            raise UnreadableError("This is no verb, short form or command.", error.offset) from None
        if full is None or full == " ".join(line.split()):
            raise
    try:
        return read_steps(full, context)
    except UnreadableError as error:
        raise UnreadableError(f"{error.message} The line was taken as '{full}'.") from None


def _spelled_out(line: str, hand: Hand, state: State, context: Context) -> str | None:
    """None if the line is no short form."""
    line, form = " ".join(line.split()), form_of(context.rules)
    first, _, text = line.partition(" ")
    if text and first.capitalize() in REMARKS:
        return f"{first.capitalize()}: {text}"
    player, rest = _named_player(line, form, context.seating)
    cursor = Cursor(_with_long_verb(rest, form))
    verb = verb_at(cursor, form.player_verbs) or verb_at(cursor)
    if verb is None:
        return None
    cursor.take(verb.pattern)
    player = player or _likely_player(verb, hand, state)
    meant = verb.stands_for(state, player)
    words = cursor.text[: cursor.at] if meant is verb else meant.words
    return f"{player} {words}{verb.lengthen(cursor.text[cursor.at :])}"


def _with_long_verb(text: str, form: Form) -> str:
    short = _FIRST_WORD.match(text)
    if short and (words := form.short_forms.get(short[0].lower())):
        return f"{words} {text[short.end() :].strip()}".strip()
    return text


def _named_player(line: str, form: Form, seating: Seating) -> tuple[str | None, str]:
    """A whole name, or the start of just one, if a verb follows it."""

    def begins_with_verb(text: str) -> bool:
        return verb_at(Cursor(_with_long_verb(text, form))) is not None

    for player, end in seating.names_at(line, 0):
        if begins_with_verb(line[end:].lstrip(" :")):
            return player, line[end:].lstrip(" :")
    first, _, rest = line.partition(" ")
    if begins_with_verb(line) or not begins_with_verb(rest):
        return None, line
    players = [name for name in seating.players if name_key(name).startswith(name_key(first))]
    if len(players) > 1:
        raise UnreadableError(f"'{first}' could be {' or '.join(players)}.")
    return (players[0], rest) if players else (None, line)


def _likely_player(verb: PlayerVerb[Any], hand: Hand, state: State) -> str:
    seat = verb.meant_for(state, hand.steps)
    if seat is not None:
        return state.name(seat)
    if state.collections:
        raise UnreadableError("This hand is over. Type next to begin another.")
    raise UnreadableError(
        f"Say who {verb.words}: begin the line with a name. {state.play.prompt(state)}"
    )
