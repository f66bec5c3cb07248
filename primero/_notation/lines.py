"""Reads one line: a header, or the steps of an action or a remark."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from primero._game.english import listed, nearest, suggestion
from primero._game.forms import FORMS, PLAYER_VERBS, REMARKS, form_of, role_of
from primero._game.rules import PACKS, Rules
from primero._game.syntax import (
    Coinage,
    Cursor,
    Seating,
    UnreadableError,
    lazy,
    normalised,
    plain_punctuation,
    token,
)
from primero._game.verbs import THE_TABLE, BetweenVerb, Context, PlayerVerb, Role, Steps
from primero._notation.little_words import plainly
from primero_events import Deal, Exchange, Note, Pass, Prove, Show, Total
from primero_events._steps import Action

HEADERS = (
    "Players", "Game", "Date", "Table", "Hand", "Dealer", "Rules", "Currency", "Venue", "Source",
    "Tags", "Carried", "Ante",
)  # fmt: skip
_KEYWORDS = {keyword.lower(): keyword for keyword in (*HEADERS, *REMARKS)}
# Any other label gives way to a player of that name, as in `Table: passes`.
RESERVED_LABELS = frozenset((
    "Players", "Game", "Date", "Hand", "Dealer", "Rules", "Currency", "Venue", "Source", "Tags",
    *REMARKS,
))  # fmt: skip
_LABELLED = lazy(r" *([^\W\d][\w-]*) *:")
_HAND_NUMBER = lazy(r" *hand *(?:#|no\.?|№)? *(?=[0-9]+ *[.:]? *$)", re.IGNORECASE)
_BULLET = lazy(
    r" *(?:[-*+>•·‣⁃–—\u25a0-\u25ff\u2610-\u2612\u2794-\u27bf\uf0a7\uf0b7]+|o(?= )"
    r"|\(?(?:[0-9]+[.):]|[a-z]\))|[0-9]+(?: +[-–])?(?= )|\[[0-9]+\]) *"
)

_DRAWING: dict[str, type[Pass] | type[Exchange]] = {"passes, discards": Pass, "discards": Exchange}
_COLON = token("[:–—-]+")
_MAY_NEED_A_SECOND_LOOK = token(r".*\b(?:had|holds?|held)\b")
_DID_NOT_SHOW = token(
    r":? *(?:(?:did|does|would) ?n[o'’]?t|never)_show(?:ed|s)?(?:_\w+_(?:hand|cards))?[ .!]*$"
)
_DEALS = token(
    r":? *(?:deal[st]|(?:is|was)_(?:the_)?dealer)(?:_(?:the|this)_(?:cards|hand))?[ .!]*$"
)
_MOST_KNOWN_LINES, _LONGEST_CLEAN_ACTION = 1 << 14, 80
_BY_THE_TABLE = [verb for verb in PLAYER_VERBS if isinstance(verb, BetweenVerb)]
_MONEY = lazy(r" *money *: *[*_]*([^#*_]{0,40}?)[*_. ]{0,9}(?:#.*)?", re.IGNORECASE)
_WORDS_OF_A_VALUE = 2
WAYS_TO_PLAY = {"counters": "counters", "coins": "coins", "cash": "coins"}
_SHOWING: dict[str, type[Show] | type[Prove]] = {"shows": Show, "proves": Prove}


class HeaderLine(Struct, frozen=True):
    """A header's name and value. `offset` is where the value begins in the line."""

    name: str
    value: str
    offset: int


def _clean_card_line(ranks: Iterable[str]) -> re.Pattern[str]:
    card = f"[{''.join(ranks)}?][cdhs?]"
    cards = f"({card}(?: {card}){{0,3}}+)"
    return lazy(
        rf"is dealt {cards}|(passes, discards|discards|shows|proves) {cards}(?:, draws {cards})?"
    )


_CLEAN_CARD_LINES = {size: _clean_card_line(ranks) for size, ranks in PACKS.items()}


def read_clean_action(line: str, context: Context) -> Steps | None:
    """A short cut for the usual line. None means that `read_player_line` has to look at it."""
    player, _, rest = line.partition(" ")
    if player not in context.seating.plain_names:
        return None
    if known := context.known_lines.get(line):
        return known
    if found := _CLEAN_CARD_LINES[context.rules.pack].fullmatch(rest):
        dealt, verb, cards, draws = found.groups()
        if dealt:
            return (Deal(player, tuple(dealt.split())),)
        if not draws and verb in _SHOWING:
            return (_SHOWING[verb](player, None, None, tuple(cards.split())),)
        if draws and (kind := _DRAWING.get(verb)) and kind in form_of(context.rules).verbs:
            return (kind(player, tuple(cards.split()), tuple(draws.split())),)
    if len(rest) > _LONGEST_CLEAN_ACTION:
        return None
    anyones = _anyones_action(rest, _without_stakes(context.rules), context.coinage.currency)
    if anyones is None:
        return None
    if len(context.known_lines) >= _MOST_KNOWN_LINES:
        context.known_lines.clear()
    context.known_lines[line] = steps = tuple([replace(step, player=player) for step in anyones])
    return steps


@lru_cache(maxsize=64)
def _without_stakes(rules: Rules) -> Rules:
    """Drops the rules that have no bearing on how a line reads, so that more lines are known."""
    return replace(rules, ante=0, limit=None)


@lru_cache(maxsize=1 << 14)
def _anyones_action(rest: str, rules: Rules, currency: str | None) -> Steps | None:
    if not rest.isascii() or rest.lstrip().startswith(":") or _MAY_NEED_A_SECOND_LOOK.match(rest):
        return None
    coinage = Coinage(currency)
    try:
        steps = read_action(Cursor(rest), "", Context(_NOBODY, rules, coinage))
    except UnreadableError:
        return None
    # A total, or a coin that is named, has to be compared with the rest of its hand.
    is_plain = isinstance(steps[0], Action) and not (isinstance(steps[0], Total) or coinage.named)
    return steps if is_plain else None


_NOBODY = Seating(())


def read_label(line: str, seating: Seating | None) -> HeaderLine | None:
    """The line as a header or a remark, if it is one. `line` must be normalised."""
    plain = plain_punctuation(line)
    for start in starts(plain):
        if (found := _MONEY.fullmatch(plain, start)) and _is_about_the_money(found[1], seating):
            return HeaderLine("Money", found[1].lower(), found.start(1))
        if found := _LABELLED.match(plain, start):
            name = _KEYWORDS.get(found[1].lower())
            if found[1][:2].lower() == "x-":
                name = "X-" + found[1][2:]
            if name and name not in RESERVED_LABELS and seating and seating.find(found[1]):
                is_play = name.startswith("X-") or verb_at(Cursor(plain, found.end()))
                name = None if is_play else name
        elif found := _HAND_NUMBER.match(plain, start):
            return HeaderLine("Hand", plain[found.end() :].rstrip(" .:"), found.end())
        if found and name:
            value = line[found.end() :].lstrip()
            return HeaderLine(name, value.rstrip(), len(line) - len(value))
    return None


def _is_about_the_money(value: str, seating: Seating | None) -> bool:
    """Tells the `Money:` header from a title, and from the line of a player called Money."""
    if not (seating and seating.players):
        return 0 < len(value.split()) <= _WORDS_OF_A_VALUE
    return not seating.find("Money") or value.lower() in ("", *WAYS_TO_PLAY)


def dealer_named(line: str, seating: Seating) -> str | None:
    """Reads a line such as `Joan dealt`."""
    if not _DEALS.search(line[-_LONGEST_CLEAN_ACTION:]):
        return None
    names = (found for start in starts(line) for found in seating.names_at(line, start))
    return next((player for player, end in names if _DEALS.match(line, end)), None)


def starts(line: str) -> list[int]:
    """Where it can begin: at once, or after a bullet."""
    bullet = _BULLET.match(line)
    return [len(line) - len(line.lstrip(" ")), *([bullet.end()] if bullet else [])]


def read_remark(label: HeaderLine, line: str, coinage: Coinage) -> Steps:
    return (REMARKS[label.name].read(line, label.offset, coinage),)


def verb_at(
    cursor: Cursor, verbs: Sequence[PlayerVerb[Any]] = PLAYER_VERBS
) -> PlayerVerb[Any] | None:
    return next((verb for verb in verbs if cursor.peek(verb.pattern)), None)


def read_action(cursor: Cursor, player: str, context: Context) -> Steps:
    """Reads an action, from just after the name to the end of the line."""
    action = cursor.text[cursor.at :]
    try:
        return _read_as_written(cursor, player, context)
    except UnreadableError as error:
        as_written = error
    if Cursor(action).take(_DID_NOT_SHOW):  # It is no fold: the pot may still be theirs.
        return (Note(f"{player} did not show"),)
    if (plain := plainly(action)) == action:
        raise as_written
    try:
        return _read_as_written(Cursor(plain), player, context)
    except UnreadableError as error:
        says_more = as_written.message.startswith("Expected") > error.message.startswith("Expected")
        raise (
            UnreadableError(error.message, as_written.offset) if says_more else as_written
        ) from None


def _read_as_written(cursor: Cursor, player: str, context: Context) -> Steps:
    cursor.take(_COLON)
    cursor.pack = context.rules.pack
    form = form_of(context.rules)
    if verb := verb_at(cursor, form.player_verbs):
        cursor.take(verb.pattern)
        steps = verb.read(cursor, player, context)
        cursor.finish()
        return steps
    if other := verb_at(cursor):
        written, play = cursor.next_word(), context.rules.play
        if other.elsewhere and play != Rules().play:  # The hand's own form was chosen on purpose.
            raise cursor.error(
                f"There is no '{written}' under play={play}. Write {other.elsewhere}."
            )
        instead = (
            f"write {other.elsewhere}" if other.elsewhere else f"the verbs are {listed(form.words)}"
        )
        needed = listed(_rules_with_verb(cursor), "or")
        raise cursor.error(f"'{written}' needs {needed}. Under this hand's rules {instead}.")
    hint = suggestion(cursor.next_word(), form.words)
    raise cursor.expected(f"a verb ({listed(form.words, 'or')})", hint)


def _rules_with_verb(cursor: Cursor) -> list[str]:
    """Names the rules under which the most of the line's verb can be read."""
    lengths = {}
    for play, form in FORMS.items():
        if (verb := verb_at(cursor, form.player_verbs)) and (found := cursor.peek(verb.pattern)):
            lengths[f"'Rules: {'='.join(verb.needs or ('play', play))}'"] = found.end()
    return [rule for rule, length in lengths.items() if length == max(lengths.values())]


def read_player_line(line: str, context: Context) -> Steps:
    """Reads a normalised line that is no header and no remark."""
    line = plain_punctuation(line)
    errors = []
    for start in starts(line):
        for player, end in context.seating.names_at(line, start):
            try:
                return read_action(Cursor(line, end), player, context)
            except UnreadableError as error:
                errors.append(error)
        for verb in form_of(context.rules).table_lines:
            cursor = Cursor(line, start)
            if cursor.take(verb.pattern) and cursor.at_end():
                return (verb.event(),)
        cursor = Cursor(line, start)
        for between in _BY_THE_TABLE if not errors and cursor.take(THE_TABLE) else ():
            if cursor.take(between.pattern):
                steps = between.read(cursor, None, context)
                cursor.finish()
                return steps
    raise max(errors, key=lambda error: error.offset) if errors else _stranger(line, context)


def read_steps(line: str, context: Context) -> Steps:
    """Reads a line that must be an action or a remark."""
    line = normalised(line)
    label = read_label(line, context.seating)
    if label is None:
        return read_player_line(line, context)
    if label.name not in REMARKS:
        raise UnreadableError(f"'{label.name}:' is a header, but an action or a remark is needed.")
    return read_remark(label, line, context.coinage)


def misspelt_label(line: str) -> UnreadableError | None:
    start = starts(line)[-1]
    first = re.match(r"[^\W\d]*", line[start:])
    written = first[0] if first else ""
    keyword = nearest(written, _KEYWORDS.values(), cutoff=0.75)
    if keyword and line[start + len(written) :].lstrip().startswith(":"):
        return UnreadableError(
            f"There is no header '{written}:'. Did you mean '{keyword}:'?", start
        )
    if keyword and keyword.lower() == written.lower():
        return UnreadableError(f"Expected a colon after '{written}'.", start + len(written))
    return None


def unknown_header(line: str) -> UnreadableError:
    return UnreadableError(
        f"There is no header '{line.partition(':')[0].strip()[:40]}:'. The headers are "
        f"{listed((*HEADERS, 'Money'))}; your own begin with 'X-'."
    )


def subject_of(line: str) -> str | None:
    """The words before the first verb, if there is a verb."""
    start = starts(line)[-1]
    for gap in re.finditer("[ :–—]", line[: start + 200]):
        if gap.start() > start and verb_at(Cursor(line, gap.end())):
            return line[start : gap.start()].strip(" :–—-")
    return None


@cache
def _aside_verbs() -> re.Pattern[str]:
    spellings = "|".join(verb.spellings for verb in PLAYER_VERBS if verb.role is Role.ASIDE)
    return lazy(f"[ :](?:{spellings})".replace("_", " +"), re.IGNORECASE)


def is_aside(line: str, coinage: Coinage) -> bool:
    """Whether it is a player's line that does not begin the play, whoever is seated."""
    subject = subject_of(line) if _aside_verbs().search(line) else None
    with suppress(UnreadableError):
        if subject:
            steps = read_player_line(line, Context(Seating((subject,)), Rules(pack=52), coinage))
            return role_of(steps[0]) is Role.ASIDE
    return False


def _stranger(line: str, context: Context) -> UnreadableError:
    start, players = starts(line)[-1], context.seating.players
    subject = subject_of(line)
    if subject is None and (error := misspelt_label(line)):
        return error
    if subject is None and (label := _LABELLED.match(line, start)):
        return UnreadableError(
            f"There is no header or player '{label[1][:40]}'.{suggestion(label[1], players)} The "
            f"headers are {listed(HEADERS)}; your own begin with 'X-'.",
            start,
        )
    written = (subject or Cursor(line, start).next_word())[:100]
    return UnreadableError(
        f"'{written}' is not seated.{suggestion(written, players)} "
        f"Expected one of {listed(players, 'or')}, a header or a remark.",
        start,
    )
