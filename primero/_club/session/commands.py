"""What a scorekeeper can ask of a session, and how a typed line is read as one of those."""

import re
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._club.edits import (
    HOW_TO_AMEND,
    MEND,
    Decide,
    Edit,
    SetHeader,
    read_decision,
    read_edit,
    read_totals,
)
from primero._game.forms import REMARKS
from primero._game.syntax import MAX_LINE, UnreadableError, normalised
from primero._mends import Totals
from primero._notation import NEXT_WORDS, Setting, coins_in, read_label, seating_of, too_long
from primero_events import Header

COMMAND_WORDS = (
    "undo", "next", "join", "leave", "buy-in", "list", "show", "amend", "void", "balance", "mend",
    "missed", "totals", "decide",
)  # fmt: skip
_SEATING_CHANGE = re.compile(r"(join|leave) +(.+?)(?: +after +(.+))?", re.IGNORECASE)
_BUY_IN_FOR_ALL = re.compile(r"buy[ -]?in:? +(.+)", re.IGNORECASE)
_PAYOUT = re.compile(r"payout +(.+)", re.IGNORECASE)
_COUNTS = re.compile(r"purses((?: +[0-9]{1,9}){2,8})", re.IGNORECASE)
_ALL_IN = re.compile(r"all[ -]in +([1-9][0-9]{0,8})", re.IGNORECASE)
_ABOUT_A_HAND = re.compile(r"(show|void) +#?([0-9]{1,18})", re.IGNORECASE)
_AMEND = re.compile(r"amend(?: +#?([0-9]{1,18}))?(?: +(.*))?", re.IGNORECASE)


class Play(Struct, frozen=True):
    """A line or a short form. It stays text, since its meaning depends on how the hand stands."""

    line: str


class Join(Struct, frozen=True):
    name: str
    after: str | None = None


class Leave(Struct, frozen=True):
    name: str


class BuyInAll(Struct, frozen=True):
    amount: int


class PayOut(Struct, frozen=True):
    """Pays every pot at once. Each has its taker's name, or None for the best hand shown."""

    takers: tuple[str | None, ...]


class AllIn(Struct, frozen=True):
    """The player to act puts in these coins, the last of the purse, as a call, bet or raise."""

    coins: int


class CountAll(Struct, frozen=True):
    """Counts every purse, in the order of seating."""

    coins: tuple[int, ...]


class Undo(Struct, frozen=True):
    pass


class Next(Struct, frozen=True):
    pass


class ListHands(Struct, frozen=True):
    pass


class Balance(Struct, frozen=True):
    pass


class ShowHand(Struct, frozen=True):
    number: int


class VoidHand(Struct, frozen=True):
    number: int


class AmendHand(Struct, frozen=True):
    """Corrects the hand with this number, or with None the last that is disputed."""

    number: int | None
    edit: Edit


EveningCommand: TypeAlias = ListHands | Balance | ShowHand | VoidHand | AmendHand
Command: TypeAlias = (
    Play
    | SetHeader
    | Join
    | Leave
    | BuyInAll
    | PayOut
    | AllIn
    | CountAll
    | Totals
    | Decide
    | Undo
    | Next
    | EveningCommand
)
_ONE_WORD: dict[str, Command] = {
    **dict.fromkeys(NEXT_WORDS, Next()),
    **dict.fromkeys(("undo", "u"), Undo()),
    "list": ListHands(),
    "balance": Balance(),
}


def is_undo(line: str) -> bool:
    return _ONE_WORD.get(_words_of(normalised(line)).lower()) == Undo()


def _words_of(line: str) -> str:
    return line.strip().rstrip(".")


def read_command(line: str, header: Header | None) -> Command | None:
    """Reads a line typed at a table with this header. A blank line or a comment gives None."""
    if len(line) > MAX_LINE:
        raise too_long()
    line = normalised(line)
    words = _words_of(line)
    if line.strip() in ("", ".") or words.startswith("#"):
        return None
    if command := _ONE_WORD.get(words.lower()) or _about_a_hand(words) or _about_coins(words):
        return command
    seating = seating_of(header.players) if header else None
    if (decision := read_decision(line.strip())) and not (seating and seating.find("decide")):
        return decision
    label = read_label(line, seating)
    if label and label.name not in REMARKS:
        return SetHeader.of(label)
    if words.lower() in ("counters", "coins"):
        return SetHeader(Setting("money", words.lower()))
    change = _SEATING_CHANGE.fullmatch(line.strip())
    if change and seating and not seating.find(change[1]):
        return Join(change[2], change[3]) if change[1].lower() == "join" else Leave(change[2])
    if buy_in := _BUY_IN_FOR_ALL.fullmatch(words):
        return BuyInAll(coins_in(buy_in[1], buy_in.start(1), header.currency if header else None))
    first, _, amounts = words.partition(" ")
    is_totals = first.lower() == "totals" and not (seating and seating.find(first))
    return read_totals(amounts) if is_totals else Play(line)


def _about_coins(words: str) -> Command | None:
    if found := _PAYOUT.fullmatch(words):
        names = (name.strip() for name in found[1].rstrip(", ").split(","))
        return PayOut(tuple(None if name == "-" else name for name in names))
    if found := _COUNTS.fullmatch(words):
        return CountAll(tuple(map(int, found[1].split())))
    return AllIn(int(found[1])) if (found := _ALL_IN.fullmatch(words)) else None


def _about_a_hand(words: str) -> Command | None:
    if found := _ABOUT_A_HAND.fullmatch(words):
        return (ShowHand if found[1].lower() == "show" else VoidHand)(int(found[2]))
    if found := _AMEND.fullmatch(words):
        edit = read_edit(found[2] or "")
        if found[1]:
            return AmendHand(int(found[1]), edit)
        if not isinstance(edit, SetHeader):
            raise UnreadableError(HOW_TO_AMEND)
        return replace(edit, correcting=True)
    return AmendHand(None, read_edit(words)) if MEND.fullmatch(words) else None
