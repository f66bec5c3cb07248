"""Reads cards, types and points."""

import re

from primero._game.cards import HAND_SIZE, named
from primero._game.english import suggestion
from primero._game.rules import PACKS, TYPE_NAMES, not_in_the_pack
from primero._game.syntax.cursor import Cursor, token, word
from primero._game.syntax.text import lazy, normalised, plain_punctuation
from primero_events import PrimeroError
from primero_events._steps import MAX_CARDS, MAX_POINTS, HandType

_RANK_WORDS = {
    "ace": "A", "two": "2", "deuce": "2", "three": "3", "four": "4", "five": "5", "six": "6",
    "seven": "7", "eight": "8", "nine": "9", "ten": "T", "jack": "J", "knave": "J", "queen": "Q",
    "king": "K", "knight": "Q", "asso": "A", "due": "2", "tre": "3", "quattro": "4", "cinque": "5",
    "sei": "6", "sette": "7", "fante": "J", "cavallo": "Q", "donna": "Q", "re": "K",
}  # fmt: skip
_SUIT_WORDS = {
    "club": "c", "baton": "c", "stave": "c", "bastoni": "c", "diamond": "d", "coin": "d",
    "denari": "d", "heart": "h", "cup": "h", "coppe": "h", "spade": "s", "sword": "s",
}  # fmt: skip
_SUIT_SIGNS = dict(zip("♣♧♦♢♥♡❤♠♤", "ccddhhhss", strict=True))
_RANK = r"10|[a1-9jqkt]"
_SPELLED = word(
    rf"(?:(?:the|an?)_)?({'|'.join(_RANK_WORDS)}|{_RANK})_(?:of|di)_({'|'.join(_SUIT_WORDS)})s?"
)
_SIGN = rf"[{''.join(_SUIT_SIGNS)}][\ufe0e\ufe0f]?"
_ONE_CARD = rf"({_RANK}|\?)([cdhs?]| ?{_SIGN})"
_SHORT = token(rf"{_ONE_CARD}(?=(?:{_ONE_CARD})*(?![\w?]))")
_BETWEEN = token(r"(?:[,;&+/\-\[\](){} ]|and\b)*")
_OPENING = token(r"[:\[({ ]*")
_CLOSING = token(r"[\])}]")

_TYPE = word(rf"(?:(?:an?|the)_)?({'|'.join(TYPE_NAMES)}|fifty[ \u2010-\u2014]*five)")
_POINTS = token(r"(?:(?:of|with)_|, *(?=[0-9]+(?![\w♣♦♥♠?])))?([0-9]+)(?![.,]?[0-9])")
_TENS = lazy("(?:twen|thir|fou?r|fif|six|seven|eigh)ty", re.IGNORECASE)
_POINTS_WORD = word(r"points?|pts?")
_TYPES = "numerus, primero, maximus, fluxus or chorus"


def read_cards(cursor: Cursor) -> tuple[str, ...]:
    """Reads as many cards as stand here, perhaps none."""
    cards: list[str] = []
    end = cursor.at
    cursor.take(_OPENING)
    while card := _read_card(cursor):
        if len(cards) == MAX_CARDS:
            raise cursor.error(f"A line may have at most {MAX_CARDS} cards.")
        cards.append(card)
        cursor.take(_CLOSING)
        end = cursor.at
        cursor.take(_BETWEEN)
    cursor.at = end
    return tuple(cards)


def require_cards(cursor: Cursor) -> tuple[str, ...]:
    cards = read_cards(cursor)
    if not cards:
        raise cursor.expected("cards, such as Qc, 7h or ??")
    return cards


def _read_card(cursor: Cursor) -> str | None:
    found = cursor.peek(_SPELLED) or cursor.peek(_SHORT)
    if not found:
        return None
    rank = _RANK_WORDS.get(_plain(found[1]), found[1].upper().replace("10", "T"))
    suit = _SUIT_WORDS.get(_plain(found[2])) or _plain(found[2])[0]
    if rank != "?" and rank not in PACKS[cursor.pack]:
        raise cursor.error(not_in_the_pack(found[0].strip(), rank, cursor.pack))
    cursor.at = found.end()
    return rank + _SUIT_SIGNS.get(suit, suit)


def read_type(cursor: Cursor) -> HandType | None:
    found = cursor.take(_TYPE)
    if not found:
        return None
    return TYPE_NAMES.get(_plain(found[1]), "maximus")


def _plain(word: str) -> str:
    """Puts a word in small letters, even if a Turkish keyboard made its capitals."""
    return word.strip().casefold().replace("ı", "i").replace("i\u0307", "i")


def require_type(cursor: Cursor, otherwise: str = "") -> HandType:
    hand_type = read_type(cursor)
    if hand_type is None:
        is_number = _TENS.match(cursor.next_word())
        hint = (
            " Write points in digits." if is_number else suggestion(cursor.next_word(), TYPE_NAMES)
        )
        raise cursor.expected(f"a type ({_TYPES}){otherwise}", hint)
    return hand_type


def read_points(cursor: Cursor) -> int | None:
    found = cursor.peek(_POINTS)
    if not found:
        return None
    if len(found[1]) > 4 or not 1 <= int(found[1]) <= MAX_POINTS:
        raise cursor.error(f"Points run from 1 to {MAX_POINTS}.")
    cursor.at = found.end()
    cursor.take(_POINTS_WORD)
    return int(found[1])


def require_points(cursor: Cursor) -> int:
    points = read_points(cursor)
    if points is None:
        raise cursor.expected(f"points, from 1 to {MAX_POINTS}")
    return points


def read_four_cards(text: str, pack: int) -> tuple[str, ...]:
    """Reads a hand that is given by itself, as to `primero rank`."""
    cursor = Cursor(plain_punctuation(normalised(text)))
    cursor.pack = pack
    cards = require_cards(cursor)
    cursor.finish("a card, such as Qc or 7h")
    if len(cards) != HAND_SIZE or named(cards).bit_count() != HAND_SIZE:
        raise PrimeroError(f"Give four different, fully named cards, not '{' '.join(cards)}'.")
    return cards
