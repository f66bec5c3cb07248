"""Builds each hand's header from its header lines and from the hand before."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import Any, NamedTuple, Self

from msgspec.structs import asdict, replace

from primero._game.english import listed, suggestion
from primero._game.hands import EveningKey, Hand, carried_into, evening_key_of
from primero._game.rules import Rules, RulesError, dropped_rules, parse_rules
from primero._game.syntax import (
    MAX_NAME,
    Coinage,
    Cursor,
    PartsOfNames,
    Seating,
    UnreadableError,
    lazy,
    name_key,
    normalised,
    plain_punctuation,
    read_amount,
    read_date,
    require_amount,
    short_text,
    squeezed,
    without_emphasis,
)
from primero._game.verbs import Context, Steps
from primero._notation.lines import (
    HEADERS,
    RESERVED_LABELS,
    WAYS_TO_PLAY,
    HeaderLine,
    read_label,
    verb_at,
)
from primero_events import Header
from primero_events._stream import MAX_PLAYERS, MIN_PLAYERS

_FIELDS = frozenset(Header.__struct_fields__)
_INHERITED = {"players", "game", "date", "table", "rules", "currency", "venue", "source", "money"}
_MAX_HEADERS = 100
_PLAIN_NAME = f"[A-Za-z]{{1,{MAX_NAME}}}"
_PLAIN_SEATING = lazy(
    f"Players: ({_PLAIN_NAME}(?:, {_PLAIN_NAME}){{{MIN_PLAYERS - 1},{MAX_PLAYERS - 1}}})"
)
seating_of = lru_cache(maxsize=1024)(Seating)


class Setting(NamedTuple):
    """A header line, read: a field of Header and its value. An X- header is a field to itself."""

    field: str
    value: Any


def field_of(line: HeaderLine) -> str:
    if line.name.startswith("X-"):
        return line.name
    return "label" if line.name == "Hand" else line.name.lower()


def setting_of(line: HeaderLine) -> Setting:
    return Setting(field_of(line), _value(line.name, line.value, line.offset))


def settings_of(header: Header) -> tuple[Setting, ...]:
    """Gives the settings that would build this header."""
    fields = {name: value for name, value in asdict(header).items() if value}
    return tuple(starmap(Setting, (dict(fields.pop("extras", ())) | fields).items()))


@lru_cache(maxsize=4096)
def usual_setting(line: str) -> Setting | None:
    """Takes a short cut for a plain header line. None means that the line needs a closer look."""
    if found := _PLAIN_SEATING.fullmatch(line):  # Seatings vary too much for the cache.
        names = tuple(found[1].split(", "))
        return Setting("players", names) if len({*map(name_key, names)}) == len(names) else None
    label = read_label(normalised(line), None) if line[0].isalpha() and " #" not in line else None
    if label is None or label.name not in (*HEADERS, "Money"):
        return None
    if label.name not in RESERVED_LABELS and verb_at(Cursor(plain_punctuation(label.value))):
        return None  # It may be the turn of a player who is called Table.
    try:
        return setting_of(label)
    except UnreadableError:
        return None


def _value(name: str, written: str, offset: int) -> object:
    if name.startswith("X-"):
        return squeezed(written)
    if name in ("Date", "Rules", "Ante"):
        written = without_emphasis(f" {written}".partition(" #")[0][1:])
    text = short_text(written)
    match name:
        case "Ante":
            return 0 if text.lower() in ("", "none", "no") else coins_in(written, offset)
        case "Money":
            return _way_to_play(text, offset)
        case "Source":
            return squeezed(written) or None
        case "Hand":
            return re.sub("^# ?(?=[0-9]+$)", "", text) or None
        case "Players":
            return _players(written, offset)
        case "Date":
            return read_date(plain_punctuation(text), offset) if text else None
        case "Rules":
            return _rules(written, offset)
        case "Carried":
            return coins_in(written, offset) if text else None
        case "Tags":
            return tuple(dict.fromkeys(filter(None, map(short_text, re.split("[,;，、]", text)))))
    return text or None


def _rules(written: str, offset: int) -> str:
    try:
        return parse_rules(_rules_text(written)).text()
    except RulesError as error:
        raise UnreadableError(str(error), offset + error.offset) from None


def _way_to_play(text: str, offset: int) -> str | None:
    if text and text not in WAYS_TO_PLAY:
        raise UnreadableError(f"`Money:` must be `counters` or `coins`, not '{text}'.", offset)
    return WAYS_TO_PLAY.get(text)


@lru_cache(maxsize=256)
def _rules_text(written: str) -> str:
    return plain_punctuation(without_emphasis(written.partition(" #")[0])).rstrip(". ")


def coins_in(written: str, offset: int = 0, currency: str | None = None) -> int:
    """Reads a text that is just an amount."""
    cursor = Cursor(plain_punctuation(written))
    try:
        amount = require_amount(cursor, Coinage(currency))
        cursor.finish()
    except UnreadableError as error:
        raise UnreadableError(error.message, offset + error.offset) from None
    return amount


def check_coin(line: str, coinage: Coinage) -> None:
    """Checks the coin of an `Ante:` or `Carried:` line, once the hand's own is known."""
    text = plain_punctuation(without_emphasis(line))
    start = text.find(":") + 1
    try:
        read_amount(Cursor(text, start), Coinage(None))
    except UnreadableError:  # That has been reported.
        return
    read_amount(Cursor(text, start), coinage)


def check_player(name: str, offset: int = 0) -> None:
    if name.isalpha() and name.isascii() and len(name) <= MAX_NAME:
        return
    if len(name) > MAX_NAME:
        raise UnreadableError(f"A name may have at most {MAX_NAME} characters.", offset)
    if not name_key(name):
        raise UnreadableError("Expected a name.", offset)
    if name_key(name) == "the table":
        raise UnreadableError("'the table' stands for the coins that are left on it.", offset)
    if "," in plain_punctuation(name):
        raise UnreadableError("A name cannot hold a comma.", offset)
    label = read_label(name, None) if ":" in plain_punctuation(name) else None
    reserved = label and (label.name in RESERVED_LABELS or label.name.startswith("X-"))
    if name.startswith("#") or reserved:
        raise UnreadableError("A name cannot begin as a comment, header or remark does.", offset)


def without_comment(players: HeaderLine, later_lines: Iterable[str]) -> HeaderLine:
    """A `Players:` line without its ` # …`, unless that is part of a name which a step uses."""
    before, mark, _ = f"{players.value} ".partition(" # ")
    if not mark or players.value.endswith(","):
        return players
    try:
        _players(before, 0)
    except UnreadableError:
        return players
    names = re.split(", *| and ", players.value)
    longer = name_key(next(name for name in names if " #" in name or name.startswith("#")))
    for line in later_lines:
        label = read_label(normalised(line), None)
        if label and label.name == "Players":
            break
        if not label and longer in name_key(normalised(line)) and not longer.startswith("#"):
            return players
    return replace(players, value=before)


def _players(written: str, offset: int) -> tuple[str, ...]:
    if written.startswith("**") and written.rstrip(". ").endswith("**"):
        written = without_emphasis(written)
    parts = re.split("[,，、]" if re.search("[,，、]", written) else "[;；]", written)
    # 'Anna, Bruno and Carla'. A closing comma keeps an 'and' inside the last name.
    last = re.split(r"(?:^| )and ", parts[-1], flags=re.IGNORECASE)
    return checked_players(map(short_text, parts[:-1] + last), written, offset)


def checked_players(seated: Iterable[str], written: str = "", offset: int = 0) -> tuple[str, ...]:
    """Checks a seating. An error points into `written`, which begins at `offset`."""
    names: dict[str, str] = {}
    for part in filter(None, seated):
        column = offset + max(0, written.rfind(part))
        check_player(part, column)
        if name_key(part) in names:
            raise UnreadableError(f"'{part}' is seated twice.", column)
        names[name_key(part)] = part
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise UnreadableError(
            f"A hand needs two to eight players, separated by commas, but here are {len(names)}.",
            offset,
        )
    return tuple(names.values())


@lru_cache(maxsize=1024)
def number_of(label: str | None) -> int:
    return int(label) if label and label.isascii() and label.isdigit() and len(label) < 19 else 0


class HeaderBuilder:
    """Carries what hands inherit, and the numbering, from one hand to the next."""

    def __init__(self, game: str | None = None) -> None:
        self._default_game = game
        self._before: dict[str, Any] = {"game": game}
        self._highest: dict[EveningKey, int] = {}
        self.given: dict[str, Any] = {}

    def add(self, setting: Setting) -> None:
        if len(self.given) > _MAX_HEADERS:
            raise UnreadableError(f"A hand may have at most {_MAX_HEADERS} headers.")
        field, value = setting
        self.given[field] = (value or self._default_game) if field == "game" else value

    @classmethod
    def following(cls, header: Header) -> Self:
        """Makes a builder for the hand after the one with this header."""
        builder = cls()
        builder.given = dict(settings_of(header))
        builder.next_hand(header)
        return builder

    def fields(self) -> dict[str, Any]:
        fields = self._inherited() | self.given
        if "ante" in fields:
            ante, rules = fields.pop("ante"), fields.get("rules", "")
            fields["rules"] = (
                None if rules is None else replace(parse_rules(rules), ante=ante).text()
            )
        return fields

    def _inherited(self) -> dict[str, Any]:
        same_game = self.given.get("game", self._before["game"]) == self._before["game"]
        return self._before if same_game else {}

    def changes_the_rules(self) -> bool:
        earlier = self._inherited().get("rules")
        return bool(earlier) and self.given.get("rules") not in (None, earlier)

    def rules_dropped_by(self, written: str) -> str | None:
        """A warning for this hand's `Rules:` line, if it needs one."""
        if not self.changes_the_rules():
            return None
        ante = (
            f", ante={self.given['ante']}"
            if "ante" in self.given and "ante" not in written.lower()
            else ""
        )
        return dropped_rules(self._inherited()["rules"], _rules_text(written) + ante)

    def build(self, before: Hand | None = None, numbered_from: int | None = None) -> Header:
        """Builds the header. `before` may leave a pot, and `numbered_from` numbers any hand."""
        fields = self.fields()
        if "players" not in fields:
            why = " A different game inherits nothing." if "players" in self._before else ""
            raise UnreadableError(f"Expected a 'Players:' line before this hand's play.{why}")
        if crowded := parse_rules(fields.get("rules", "")).too_many(len(fields["players"])):
            raise TooManyPlayersError(crowded)
        evening = EveningKey(*map(fields.get, EveningKey._fields))
        if not fields.get("label") and (any(evening) or numbered_from is not None):
            fields["label"] = str(max(self._highest.get(evening, 0), numbered_from or 0) + 1)
        dealer = fields.get("dealer")
        if dealer and dealer not in fields["players"]:
            fields["dealer"] = _seated_dealer(dealer, fields["players"])
        if not _FIELDS.issuperset(fields):
            fields["extras"] = tuple((x, fields.pop(x)) for x in list(fields) if x not in _FIELDS)
        carried = fields.pop("carried", None)
        header = Header(**fields)
        if carried := carried_into(header, before) if carried is None else carried:
            return replace(header, carried=carried)
        return header

    def next_hand(self, header: Header | None) -> None:
        """Moves on from the hand that has this header, or whose header could not be built."""
        fields, self.given = self.fields(), {}
        self._before = {"game": None} | {name: fields[name] for name in _INHERITED & fields.keys()}
        if header and (number := number_of(header.label)):
            evening = evening_key_of(header)
            self._highest[evening] = max(number, self._highest.get(evening, 0))


class TooManyPlayersError(UnreadableError):
    """The `Players:` and `Rules:` lines do not go together."""


class DealerError(UnreadableError):
    """The fault is in the `Dealer:` line, though it shows only when the header is built."""


def _seated_dealer(dealer: str, players: tuple[str, ...]) -> str:
    try:
        short = without_emphasis(dealer.partition(" # ")[0]).strip()
        seated = seating_of(players).find(dealer) or PartsOfNames(players).find(short)
    except UnreadableError as error:
        raise DealerError(error.message) from None
    if seated is None:
        raise DealerError(
            f"The dealer '{dealer[:100]}' is not seated.{suggestion(dealer, players)} "
            f"Expected {listed(players, 'or')}."
        )
    return seated


def context_of(header: Header) -> Context:
    rules, known_lines = _rules_and_known_lines(header.rules, header.currency)
    return Context(seating_of(header.players), rules, Coinage(header.currency), known_lines)


@lru_cache(maxsize=8)
def _rules_and_known_lines(rules: str, currency: str | None) -> tuple[Rules, dict[str, Steps]]:
    return parse_rules(rules), {}
