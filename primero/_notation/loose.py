"""Reads a line as people type it up: part of a name, several sentences, or a short form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from primero._game.english import nearest
from primero._game.forms import form_of
from primero._game.syntax import (
    PartsOfNames,
    Seating,
    UnreadableError,
    lazy,
    name_key,
    plain_punctuation,
    without_emphasis,
)
from primero._game.verbs import Context
from primero._notation.draft import Draft
from primero._notation.lines import read_player_line, subject_of
from primero._notation.shorthand import (
    Sentence,
    read_typed_line,
    short_form_of,
    steps_of_short_form,
)
from primero._notation.sources.chat import Message, is_about_the_group
from primero_events._steps import Action
from primero_events._stream import MAX_PLAYERS

_FILLER = lazy(
    r"^ *[(\[](?=[^\W\d][^()\[\]]*[)\]][ .]*$)"
    r"|^[ ,]*(?:(?:and|then|next|finally|so|now|after that|lastly)\b[ ,]*)+(?=\S)"
    r"| (?:too|also|as well)(?=[ .!]*$)| then(?= [^\W\d]+(?:s|ed)\b)",
    re.IGNORECASE,
)
_PRONOUN = lazy(r" *(s?he|we|they|you|all|it|both|one|who|i(?= +\w+(?<![^s]s)\b))\b", re.IGNORECASE)
_BETWEEN_SENTENCES = lazy(r"[.;!,] +|(?<! ) ++(?=(?:and|then) )", re.IGNORECASE)
_MOST_CLAUSES_IN_A_SENTENCE = 8


def read_loosely(message: Message, draft: Draft) -> Iterator[Sentence]:
    """Each sentence is read once the caller has added the one before to the draft."""
    line = plain_punctuation(message.text)
    try:
        yield _sentence(line, draft, message, short_forms=True)
        return
    except UnreadableError as error:
        as_one = error
    text = line.partition(" # ")[0]
    ends = [found.start() + 1 for found in _BETWEEN_SENTENCES.finditer(text.rstrip(" .!"))] + [
        len(text)
    ]
    start, named = 0, False
    while ends:
        found = _longest(text, start, ends[:_MOST_CLAUSES_IN_A_SENTENCE], draft, message, not named)
        if isinstance(found, UnreadableError):
            raise found if start and subject_of(text[start:]) else as_one
        start, sentence = found
        ends, named = [end for end in ends if end > start], named or not sentence.nameless
        yield sentence


def looks_like_play(line: str, context: Context) -> bool:
    """Whether it is likely to be a player's line, though it cannot be read."""
    first, _, rest = line.strip(" >").partition(" ")
    names = PartsOfNames(context.seating.players)
    try:
        is_players = names.find(subject_of(line) or "") or (
            len(first) > 1 and names.find(first) and re.search("[0-9]", rest)
        )
    except UnreadableError:
        return True
    return bool(is_players)


def may_be_a_mistyped_turn(line: Message, context: Context) -> bool:
    """Says whether an unreadable line in a mail or a chat looks like a slip of the pen."""
    first, second, *others = [*line.text.split(), "", ""]
    is_players = any(name_key(first) in name_key(one).split() for one in context.seating.players)
    if line.by_the_app:
        return is_players and not (line.sender or is_about_the_group(line.text))
    return bool(
        subject_of(line.text)
        or re.search("[0-9]", line.text)
        or not any(others)
        or (is_players and nearest(second, form_of(context.rules).words))
    )


def subjects(line: str) -> Iterator[str]:
    """Who acts in each of its sentences, where nobody is seated."""
    for sentence in _BETWEEN_SENTENCES.split(without_emphasis(line)):
        subject = subject_of(_FILLER.sub("", sentence))
        if subject and "?" not in subject:
            yield subject


def _longest(
    text: str, start: int, ends: list[int], draft: Draft, message: Message, short_forms: bool
) -> tuple[int, Sentence] | UnreadableError:
    """Reads the longest sentence from `start`. After a named one, a short form is ambiguous."""
    errors = []
    for end in reversed(ends):
        try:
            return end, _sentence(text[start:end].rstrip(" ,;"), draft, message, short_forms)
        except UnreadableError as error:
            errors.append(UnreadableError(error.message, start + error.offset))
    return errors[-1]


def _sentence(text: str, draft: Draft, message: Message, short_forms: bool) -> Sentence:
    context, sender = draft.context, message.sender
    assert context
    loosely = replace(context, seating=PartsOfNames(context.seating.players))
    bare = _FILLER.sub(lambda found: " " * len(found[0]), without_emphasis(text))
    if pronoun := _PRONOUN.match(bare):
        if sender and pronoun[1].lower() == "i":
            bare = " " * pronoun.end() + bare[pronoun.end() :]
        else:
            loosely = context  # `She` is no start of Sheila.
    errors = []
    for attempt, how in ((text, context), (bare, loosely)):
        try:
            return Sentence(read_player_line(attempt, how), text)
        except UnreadableError as error:
            errors.append(error)
    worst = max(reversed(errors), key=lambda error: error.offset)
    if not short_forms:
        raise worst
    indent = len(bare) - len(bare.lstrip())
    try:
        sentence = _without_a_whole_name(bare.strip().rstrip(".!"), draft, message, loosely)
    except UnreadableError as error:
        raise UnreadableError(error.message, indent + error.offset) from None
    if sentence is None:
        raise worst
    return sentence if sentence.by_sender else sentence._replace(text=text)


def _without_a_whole_name(
    line: str, draft: Draft, message: Message, context: Context
) -> Sentence | None:
    """Reads a short form, or a message that its sender need not sign."""
    hand, sender = draft.hand(), message.sender
    try:
        typed = short_form_of(line, hand, context.seating)
    except UnreadableError:
        return None
    if typed is None and line.lower().startswith(("pot ", "note ", "ruling ")):
        return Sentence(read_typed_line(line, hand, draft.state()), line)
    is_nameless = typed.player is None if typed else not subject_of(line)
    speaker = seat_of_sender(sender, context.seating) if sender and is_nameless else None
    if typed is None:
        return _said_by(speaker, line, draft, short_forms=False) if speaker else None
    # `passes` is the sender's own, but `p` may be a scorekeeper's.
    if is_nameless and line.lower().startswith(typed.words.lower()):
        if speaker:
            return _said_by(speaker, line, draft, short_forms=True)
        if sender or message.needs_a_name:
            why = f"'{sender}' sent this, but is not seated" if sender else "This names no player"
            raise UnreadableError(f"{why}. Begin it with a player's name.")
    steps = steps_of_short_form(typed, line, hand, draft.state(), context)
    if speaker and (meant := getattr(steps[0], "player", speaker)) != speaker:
        raise UnreadableError(f"This could be {speaker}'s line or {meant}'s. Begin it with a name.")
    return Sentence(steps, line, is_nameless, typed.is_short)


def _said_by(speaker: str, line: str, draft: Draft, short_forms: bool) -> Sentence:
    try:
        sentence = _sentence(f"{speaker} {line}", draft, Message(line), short_forms)
    except UnreadableError as error:
        raise UnreadableError(error.message, max(0, error.offset - len(speaker) - 1)) from None
    return sentence._replace(by_sender=True)


def seat_of_sender(sender: str, seating: Seating) -> str | None:
    """Finds a sender's seat. A chat may know a player by a fuller name than the hand does."""
    whole_words = [Seating(seating.players).find(word) for word in sender.split()]
    named = set(filter(None, whole_words))
    return seating.find(sender) or (named.pop() if len(named) == 1 else None)


def proposed_players(names: Sequence[str]) -> str:
    distinct = {name_key(name): name for name in reversed(names)}
    found = [distinct[key] for key in dict.fromkeys(map(name_key, names))][:MAX_PLAYERS]
    return f"Perhaps 'Players: {', '.join(found)}', in order of play."


class SharedSeats:
    """Notices when two words of one seated name act as if they were two people."""

    def __init__(self) -> None:
        self._called: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def warning_for(self, sentence: Sentence) -> str | None:
        step = sentence.steps[0]
        if not isinstance(step, Action) or " " not in step.player:
            return None
        written, called = next(subjects(sentence.text), ""), self._called[step.player]
        if name_key(written) in called or name_key(written) not in name_key(step.player).split():
            return None
        called[name_key(written)] = written
        if len(called) != 2:
            return None
        first, second = called.values()
        return (
            f"'{first}' and '{second}' are both taken for '{step.player}'. If they are two "
            "players, put a comma between them in Players:."
        )
