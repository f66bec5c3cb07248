"""Who sits at the table: players who join and leave, and names that may be slips."""

from collections.abc import Iterable

from msgspec.structs import replace

from primero._club.names import Spellings, near_misses
from primero._club.session.commands import Join, Leave
from primero._club.session.edits import step_of_the_unseated
from primero._club.session.notices import Caution
from primero._club.session.position import BetweenHands, Position
from primero._game.english import suggestion
from primero._game.hands import Hand, final_state, has_play
from primero._game.syntax import ShortNames, UnreadableError, short_text
from primero._notation import Setting, checked_players
from primero._store import NameKind, Store


class KnownPlayers:
    """The log's players, and those who have been seated since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_the_log: list[str] | None = None
        self._checked: set[str] = set()

    def names(self) -> list[str]:
        if self._in_the_log is None:
            with self._store.reading() as records:
                self._in_the_log = records.names("player")
        return sorted({*self._in_the_log, *self._checked})

    def spelled(self, setting: Setting) -> Setting:
        """Gives a header's players, game or coin as the log spells them."""
        if setting.field not in ("players", "game", "currency") or not setting.value:
            return setting
        with self._store.reading() as records:
            spellings = Spellings.of(records)
        if setting.field == "players":
            return Setting("players", tuple(spellings.name("player", one) for one in setting.value))
        kind: NameKind = "game" if setting.field == "game" else "currency"
        return Setting(setting.field, spellings.name(kind, setting.value))

    def forget(self, but: Iterable[str]) -> None:
        """Drops what is known, because another program may have renamed anyone."""
        self._in_the_log = None
        self._checked.intersection_update(but)

    def doubts(self, hand: Hand | None) -> list[Caution]:
        """Warns, once, of each seated name that is new and nearly another's."""
        if hand is None or self._checked.issuperset(hand.header.players):
            return []
        with self._store.reading() as records:
            known, seated = set(records.names("player")), set(hand.header.players)
            warnings = [
                warning
                for name in sorted(seated - known - self._checked)
                for warning in near_misses(records, "player", known - seated, [name])
            ]
        self._checked.update(seated)
        return list(map(Caution, warnings))


def after_reseating(
    at: Position, hand: Hand, change: Join | Leave, known: KnownPlayers
) -> Position:
    """Gives the position with the new seating: in the same hand, if that can take it."""
    players = known.spelled(Setting("players", _reseated(hand, change))).value
    if isinstance(at, BetweenHands):
        return at.seating(players)
    if has_play(hand):
        return at.left(deal_passes=True).seating(players)
    opening = at.opening.seating(players)
    coming = opening.hand()
    if step_of_the_unseated(coming.header, hand):
        # That line stays in a hand with no play, and the deal stays where it was.
        between = at.left(deal_passes=False).seating(players)
        return between.with_header(Setting("dealer", coming.dealer))
    return replace(at, opening=opening)


def _reseated(hand: Hand, change: Join | Leave) -> tuple[str, ...]:
    """Gives the players after one has joined or left."""
    state, players = final_state(hand), list(hand.header.players)
    if has_play(hand) and state.play.unfinished(state):
        raise UnreadableError(
            "Players join and leave between hands. Finish this one, or type next."
        )
    if isinstance(change, Join):
        seat = _seat_of(change.after, players) + 1 if change.after else len(players)
        players[seat:seat] = map(short_text, change.name.split(","))
    else:
        del players[_seat_of(change.name, players)]
    return checked_players(players)


def _seat_of(name: str, players: list[str]) -> int:
    seated = ShortNames(tuple(players)).find(name)
    if seated is None:
        raise UnreadableError(f"'{name}' is not seated.{suggestion(name, players)}")
    return players.index(seated)
