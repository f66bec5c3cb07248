"""A recorded hand: its header and its steps."""

import datetime
import hashlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero._game.forms import form_of, role_of
from primero._game.rules import Rules, parse_rules
from primero._game.verbs import Role
from primero_events import BuyIn, CashOut, Header, Missed, PurseCount, Settlement, Step
from primero_events._steps import Action, Between

_KEY_LENGTH = 12
_encode = msgspec.json.Encoder().encode


class Hand(Struct, frozen=True, eq=False):
    """Two hands are equal if their headers and steps are, wherever they were read."""

    header: Header
    steps: tuple[Step, ...] = ()
    key: str | None = None  # The id, where the header gives none.
    lines: tuple[int, ...] | None = None  # The line of each step in its file.
    dated_by_a_chat: bool = False  # Whether its date was read from the times of messages.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and (self.header, self.steps) == (other.header, other.steps)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.header, self.steps))

    @property
    def id(self) -> str:
        return _header_id(self.header) or self.key or content_key(self)

    @property
    def dealer(self) -> str:
        header = self.header
        if header.dealer is not None:
            return header.dealer
        turns = form_of(rules_of(self)).dealer_follows
        for step in self.steps:
            if type(step) is Missed:  # The first turn may be among those that were missed.
                break
            if isinstance(step, turns) and step.player in header.players:
                return header.players[header.players.index(step.player) - 1]
        return header.players[-1]


class EveningKey(NamedTuple):
    """What the hands of one evening share."""

    game: str | None
    date: datetime.date | None
    table: str | None

    @property
    def id(self) -> str:
        return "/".join(str(part) for part in self if part)


def evening_key_of(header: Header) -> EveningKey:
    return EveningKey(header.game, header.date, header.table)


def evening_and_currency(header: Header) -> tuple[EveningKey, str | None]:
    """An evening is kept apart by currency too."""
    return evening_key_of(header), header.currency


def rules_of(hand: Hand) -> Rules:
    return parse_rules(hand.header.rules)


def has_play(hand: Hand) -> bool:
    """Whether it has more than asides, so that any header after it begins another hand."""
    return any(role_of(step) is not Role.ASIDE for step in hand.steps)


def kind_of(hand: Hand) -> Literal["hand", "purses", "payments"]:
    """Tells a hand from lines that stand outside play, which are never listed or counted as one."""
    if has_play(hand):
        return "hand"
    if any(isinstance(step, BuyIn | PurseCount | CashOut) for step in hand.steps):
        return "purses"
    return "payments" if any(isinstance(step, Settlement) for step in hand.steps) else "hand"


def line_of(hand: Hand, step: int) -> int | None:
    return hand.lines[step - 1] if hand.lines and step else None


def has_own_id(header: Header) -> bool:
    """Says whether a header gives an id. If not, the hand is known by its content."""
    return bool(header.label or header.game or header.date or header.table)


def _header_id(header: Header) -> str:
    evening, label = _evening_id(header.game, header.date, header.table), header.label
    return f"{evening}/{label}" if evening and label else evening or label or ""


@lru_cache(maxsize=64)
def _evening_id(game: str | None, date: datetime.date | None, table: str | None) -> str:
    return EveningKey(game, date, table).id


def at_table(hand: Hand, table: str | None) -> Hand:
    return replace(hand, header=replace(hand.header, table=table))


def under_rules(hand: Hand, rules: Rules) -> Hand:
    return replace(hand, header=replace(hand.header, rules=rules.text()), key=hand.id)


def fingerprint(hand: Hand) -> str:
    """A hash of the content. Naming the dealer who would be assumed changes nothing."""
    # The rules stand apart, as msgspec omits a default string only if it is the very same object.
    header = replace(hand.header, dealer=hand.dealer, rules="")
    return hashlib.sha256(_encode((header, hand.header.rules, hand.steps))).hexdigest()[:24]


def content_key(hand: Hand) -> str:
    return fingerprint(hand)[:_KEY_LENGTH]


def copy_number(hand: Hand) -> int:
    """Numbers identical hands that have no id, which are known as `hash`, `hash-2` and so on."""
    suffix = (hand.key or "").partition("-")[2]
    return int(suffix) if suffix.isdigit() and not has_own_id(hand.header) else 1


def renamed(hand: Hand, names: Mapping[str, str]) -> Hand:
    def rename(step: Step) -> Step:
        if isinstance(step, Between):
            payer, payee = (name and names.get(name, name) for name in (step.player, step.payee))
            return replace(step, player=payer, payee=payee)
        if isinstance(step, Action) and step.player in names:
            return replace(step, player=names[step.player])
        return step

    header = hand.header
    players = tuple(names.get(name, name) for name in header.players)
    dealer = header.dealer and names.get(header.dealer, header.dealer)
    header = replace(header, players=players, dealer=dealer)
    return replace(hand, header=header, steps=tuple(map(rename, hand.steps)))
