"""Reads a line as people type it up: part of a name, several sentences, or a short form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from primero._notation.draft import Draft
from primero._notation.dress import without_emphasis
from primero._notation.lines import read_player_line, subject_of
from primero._notation.shorthand import read_typed_line, short_form_of, steps_of_short_form
from primero._syntax import PartsOfNames, Seating, UnreadableError, plain_punctuation
from primero._verbs import Context, Role, Steps
from primero_events import Fold

_FILLER = re.compile(
    r"^[ ,]*(?:(?:and|then|next|finally|so|now|after that|lastly)\b[ ,]*)+(?=\S)"
    r"| (?:too|also|as well)(?=[ .!]*$)| then(?= [^\W\d]+(?:s|ed)\b)|^ *I(?= )",
    re.IGNORECASE,
)
_BETWEEN_SENTENCES = re.compile(r"[.;!,] +| +(?=(?:and|then) )", re.IGNORECASE)
_MOST_CLAUSES_IN_A_SENTENCE = 8


class Sentence(NamedTuple):
    steps: Steps
    text: str
    nameless: bool = False


def read_loosely(line: str, draft: Draft, sender: str | None) -> Iterator[Sentence]:
    """Each sentence is read once the caller has added the one before to the draft."""
    line = plain_punctuation(line)
    try:
        yield _sentence(line, draft, sender, short_forms=True)
        return
    except UnreadableError as error:
        as_one = error
    text = line.partition(" # ")[0]
    ends = [found.start() + 1 for found in _BETWEEN_SENTENCES.finditer(text.rstrip(" .!"))] + [
        len(text)
    ]
    start, named = 0, False
    while ends:
        found = _longest(text, start, ends[:_MOST_CLAUSES_IN_A_SENTENCE], draft, sender, not named)
        if isinstance(found, UnreadableError):
            raise found if start and subject_of(text[start:]) else as_one
        start, sentence = found
        ends, named = [end for end in ends if end > start], named or not sentence.nameless
        yield sentence


def first_sentence(line: str, draft: Draft, sender: str | None) -> Sentence | None:
    try:
        return next(read_loosely(line, draft, sender))
    except UnreadableError:
        return None


def is_a_short_turn(line: str, draft: Draft) -> bool:
    """Whether it is a turn with no name, and no fold: a loser may fold after the payout."""
    try:
        typed = short_form_of(line.strip().rstrip("."), draft.hand())
    except UnreadableError:
        return False
    return bool(
        typed and not typed.player and typed.verb.role is Role.TURN and typed.verb.event is not Fold
    )


def names_an_action(line: str, context: Context) -> bool:
    """Whether it looks like a player's line, though it cannot be read."""
    try:
        return bool(PartsOfNames(context.seating.players).find(subject_of(line) or ""))
    except UnreadableError:
        return True


def _longest(
    text: str, start: int, ends: list[int], draft: Draft, sender: str | None, short_forms: bool
) -> tuple[int, Sentence] | UnreadableError:
    """After a sentence with a name, one without could be that player's or the next's."""
    errors = []
    for end in reversed(ends):
        try:
            return end, _sentence(text[start:end].rstrip(" ,;"), draft, sender, short_forms)
        except UnreadableError as error:
            errors.append(UnreadableError(error.message, start + error.offset))
    return errors[-1]


def _sentence(text: str, draft: Draft, sender: str | None, short_forms: bool) -> Sentence:
    context = draft.context
    assert context
    loosely = replace(context, seating=PartsOfNames(context.seating.players))
    bare = _FILLER.sub(lambda found: " " * len(found[0]), without_emphasis(text))
    errors = []
    for attempt, how in ((text, context), (bare, loosely)):
        try:
            return Sentence(read_player_line(attempt, how), text)
        except UnreadableError as error:
            errors.append(error)
    worst = max(reversed(errors), key=lambda error: error.offset)
    if not short_forms:
        raise worst
    bare, hand = bare.strip().rstrip(".!"), draft.hand()
    try:
        typed = short_form_of(bare, hand, loosely.seating)
    except UnreadableError:
        raise worst from None
    if typed is None:
        if bare.partition(" ")[0].lower() == "pot" or bare.lower().startswith(("note ", "ruling ")):
            return Sentence(read_typed_line(bare, hand, draft.state()), text)
        raise worst
    if typed.player is None and sender:
        if speaker := _seated(sender, loosely.seating):
            return _sentence(f"{speaker} {bare}", draft, None, short_forms=True)
        if bare.lower().startswith(
            typed.words.lower()
        ):  # `passes`, and not `p`, is the sender's own.
            raise UnreadableError(
                f"'{sender}' sent this, but is not seated. Begin it with a player's name."
            )
    return Sentence(
        steps_of_short_form(typed, bare, hand, draft.state(), loosely), text, typed.player is None
    )


def _seated(sender: str, seating: Seating) -> str | None:
    """A chat may know a player by a fuller name than the hand does."""
    whole_words = [Seating(seating.players).find(word) for word in sender.split()]
    named = set(filter(None, whole_words))
    return seating.find(sender) or (named.pop() if len(named) == 1 else None)
