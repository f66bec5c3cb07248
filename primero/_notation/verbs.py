"""The grammar of an action, from its verb to the end of the line."""

from collections.abc import Callable
from string import ascii_letters
from typing import TypeAlias

from msgspec import Struct

from primero._cards import HAND_SIZE
from primero._english import listed, suggestion
from primero._forms import FORMS
from primero._syntax import (
    Coinage,
    Cursor,
    Seating,
    read_amount,
    read_cards,
    read_number,
    read_points,
    read_type,
    require_amount,
    require_cards,
    require_points,
    require_type,
    token,
    word,
)
from primero_events import (
    Bet,
    Bid,
    Call,
    Check,
    Collect,
    Deal,
    Declare,
    Exchange,
    Fold,
    ForcedStake,
    Pass,
    Pay,
    Prove,
    Raise,
    Show,
    Stake,
    Statement,
    Step,
)
from primero_events._steps import MAX_CARDS, HandType

THE_TABLE = word("the_table")
_AND = r"(?:[,;.] *)?(?:and_|&_?)?(?:then_)?"
_DISCARDS = word(rf"{_AND}discard(?:s|ed|ing)?")
_DRAWS = word(rf"{_AND}(?:draw(?:s|ing)?|drew)")
_CARDS_WORD = word("cards?")
_ALL_IN = word(rf"{_AND}\(?(?:is_|goes_|went_)?all[ -]*in\)?")
_THEN_BIDS = word(rf"{_AND}bids?")
_ON = word(r",? *(?:on|with|claiming)")
_AT_LEAST = word("at_least")
_TO, _BY = word("to"), word("by")
_THE_POT = word(r"(?:from_)?the_pot(?:_of)?")
_COLON = token(":")


class Context(Struct, frozen=True):
    """What reading an action needs to know of its hand."""

    seating: Seating
    play: str
    coinage: Coinage


Steps: TypeAlias = tuple[Step, ...]
Reading: TypeAlias = Callable[[Cursor, str, Context], Steps]


def _deal(cursor: Cursor, player: str, _: Context) -> Steps:
    return (Deal(player, require_cards(cursor)),)


def _count(cursor: Cursor) -> int | None:
    start = Cursor(cursor.text, cursor.at)
    count = read_number(cursor)
    if count is not None and count > MAX_CARDS:
        raise start.error(f"The pack has only {MAX_CARDS} cards.")
    if count is not None:
        cursor.take(_CARDS_WORD)
    return count


def _cards_or_count(cursor: Cursor) -> tuple[str, ...]:
    cards = read_cards(cursor)
    count = None if cards else _count(cursor)
    return cards or (require_cards(cursor) if count is None else ("??",) * count)


def _draw(kind: type[Pass] | type[Exchange], cursor: Cursor, player: str) -> Steps:
    start = Cursor(cursor.text, cursor.at)
    discards = read_cards(cursor) or None
    count = None if discards else _count(cursor)
    if discards is None and cursor.take(_DISCARDS):
        discards = _cards_or_count(cursor)
    draws = _cards_or_count(cursor) if cursor.take(_DRAWS) else None
    if discards is None and draws is not None and cursor.take(_DISCARDS):
        discards = _cards_or_count(cursor)
    cursor.finish("a number, 'discards CARDS', 'draws CARDS' or the end of the line")
    if discards is None and draws is None:
        return (kind(player, count=count),)
    if count is not None and count != len(discards or draws or ()):
        raise start.error(f"The number {count} does not agree with the cards that follow it.")
    return (kind(player, discards, draws),)


def _exchange_by_halves(cursor: Cursor, player: str, _: Context) -> Steps:
    cursor.at = len(cursor.text[: cursor.at].rstrip(ascii_letters))  # The verb is the first half.
    return _draw(Exchange, cursor, player)


def _bid(cursor: Cursor, player: str, context: Context) -> Steps:
    amount = require_amount(cursor, context.coinage, least=1)
    if cursor.at_end():
        return (Bid(player, amount),)
    if not cursor.take(_ON):
        raise cursor.expected("'on', then a type and points")
    return (Bid(player, amount, require_type(cursor), require_points(cursor)),)


def _stake(kind: type[Stake], cursor: Cursor, player: str, context: Context) -> Steps:
    stake = kind(player, read_amount(cursor, context.coinage), bool(cursor.take(_ALL_IN)))
    if cursor.take(_THEN_BIDS):
        return (stake, *_bid(cursor, player, context))
    cursor.finish("an amount, 'all in', 'bids …' or the end of the line")
    return (stake,)


def _cards_or_type(cursor: Cursor) -> tuple[HandType | None, int | None, tuple[str, ...]]:
    start = Cursor(cursor.text, cursor.at)
    if cards := read_cards(cursor):
        if len(cards) > HAND_SIZE:
            raise start.error(f"A hand has four cards, but here are {len(cards)}.")
        return None, None, cards
    return require_type(cursor, " or cards"), read_points(cursor), ()


def _prove(cursor: Cursor, player: str, _: Context) -> Steps:
    if cursor.at_end():
        return (Prove(player),)
    cursor.take(_AT_LEAST)
    return (Prove(player, *_cards_or_type(cursor)),)


def _has(cursor: Cursor, player: str, _: Context) -> Steps:
    if read_cards(Cursor(cursor.text, cursor.at)):
        raise cursor.error("'has' takes a type or points. For cards, write 'proves' or 'shows'.")
    hand_type, points = read_type(cursor), read_points(cursor)
    if points is None and hand_type is None:
        require_type(cursor, " or points")
    return (Statement(player, hand_type, points),)


def _collect(cursor: Cursor, player: str, context: Context) -> Steps:
    cursor.take(_THE_POT)
    amount = read_amount(cursor, context.coinage)
    cursor.take(_THE_POT)
    cursor.finish("an amount or the end of the line")
    return (Collect(player, amount),)


def pay(cursor: Cursor, player: str | None, context: Context) -> Steps:
    start = len(cursor.text) - len(cursor.text[cursor.at :].lstrip())
    for payee, end in context.seating.names_at(cursor.text, start):
        after = Cursor(cursor.text, end)
        if not after.at_end():
            cursor.at = end
            return (Pay(player, payee, require_amount(cursor, context.coinage)),)
    if cursor.take(THE_TABLE):
        return (Pay(player, None, require_amount(cursor, context.coinage)),)
    amount = read_amount(cursor, context.coinage)
    if amount is not None and cursor.take(_TO):
        for payee, end in context.seating.names_at(cursor.text, cursor.at):
            cursor.at = end
            return (Pay(player, payee, amount),)
    hint = suggestion(cursor.next_word(), context.seating.players)
    raise cursor.expected("a seated player's name and an amount", hint)


def _bet(cursor: Cursor, player: str, context: Context) -> Steps:
    amount = require_amount(cursor, context.coinage, least=1)
    return (Bet(player, amount, bool(cursor.take(_ALL_IN))),)


def _call(cursor: Cursor, player: str, context: Context) -> Steps:
    return (Call(player, read_amount(cursor, context.coinage), bool(cursor.take(_ALL_IN))),)


def _raise(cursor: Cursor, player: str, context: Context) -> Steps:
    to = not cursor.take(_BY) and bool(cursor.take(_TO))
    amount = require_amount(cursor, context.coinage, least=1)
    return (Raise(player, amount, to, bool(cursor.take(_ALL_IN))),)


class Verb:
    def __init__(self, kind: type[Step], usual: str, spellings: str, read: Reading) -> None:
        self.kind, self.usual = kind, usual
        self.spellings = word(spellings)
        self.read = read
        self.forms = [name for name, form in FORMS.items() if kind in form.VERBS] or list(FORMS)


VERBS = (
    Verb(Deal, "is dealt", "(?:(?:is|was|gets|got)_)?dealt", _deal),
    Verb(Pass, "passes", "pass(?:e[sd])?", lambda c, p, _: _draw(Pass, c, p)),
    Verb(Bid, "bids", "bids?", _bid),
    Verb(Stake, "stakes", "stake[sd]?", lambda c, p, x: _stake(Stake, c, p, x)),
    Verb(
        ForcedStake,
        "is forced to stake",
        "(?:(?:is|was)_)?forced_to_stake",
        lambda c, p, x: _stake(ForcedStake, c, p, x),
    ),
    Verb(Prove, "proves", "prove[sd]?", _prove),
    Verb(Statement, "has", "has|had", _has),
    Verb(Show, "shows", "show(?:s|ed)?", lambda c, p, _: (Show(p, *_cards_or_type(c)),)),
    Verb(Fold, "folds", "fold(?:s|ed)?|concede[sd]?", lambda c, p, _: (Fold(p),)),
    Verb(Collect, "collects", "collect(?:s|ed)?|wins?|won", _collect),
    Verb(Pay, "pays", "pays?|paid", pay),
    Verb(Check, "checks", "check(?:s|ed)?", lambda c, p, _: (Check(p),)),
    Verb(Bet, "bets", "bet(?:s|ted)?|vie[sd]?", _bet),
    Verb(Call, "calls", "call(?:s|ed)?|sees?|saw|holds?|held", _call),
    Verb(Raise, "raises", "raise[sd]?|re-?vie[sd]?", _raise),
    Verb(Exchange, "exchanges", "exchange[sd]?", lambda c, p, _: _draw(Exchange, c, p)),
    Verb(Exchange, "discards", "discard(?:s|ed)?|draws?|drew", _exchange_by_halves),
    Verb(
        Declare,
        "declares",
        "declare[sd]?",
        lambda c, p, _: (Declare(p, require_type(c), read_points(c)),),
    ),
)


def verbs_of(play: str) -> list[str]:
    return [verb.usual for verb in VERBS if play in verb.forms]


def read_action(cursor: Cursor, player: str, context: Context) -> Steps:
    cursor.take(_COLON)
    for verb in VERBS:
        if found := cursor.peek(verb.spellings):
            if context.play not in verb.forms:
                raise cursor.error(
                    f"'{cursor.next_word()}' needs 'Rules: play={verb.forms[0]}'. Under "
                    f"play={context.play} the verbs are {listed(verbs_of(context.play))}."
                )
            cursor.at = found.end()
            steps = verb.read(cursor, player, context)
            cursor.finish()
            return steps
    allowed = verbs_of(context.play)
    hint = suggestion(cursor.next_word(), allowed)
    raise cursor.expected(f"a verb ({listed(allowed, 'or')})", hint)
