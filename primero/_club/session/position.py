"""Where a session stands: between hands, or in one that is logged."""

from collections.abc import Mapping
from typing import Any, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from primero._game.hands import Hand, has_play, kind_of
from primero._game.rules import parse_rules
from primero._game.syntax import ShortNames, UnreadableError
from primero._notation import HeaderBuilder, Setting, dealer_after, settings_of
from primero._store import Stream
from primero_events._stream import Renamed


class BetweenHands(Struct, frozen=True):
    """Before a hand's first step, when its header is not yet logged."""

    last: Stream | None = None  # The hand that the session has left.
    given: dict[str, Any] = {}  # The headers set since then, by field.
    deal_passes: bool = False
    takes_late_lines: bool = False  # Whether a count may still go into the last hand.

    def headers(self) -> HeaderBuilder:
        headers = HeaderBuilder.following(self.last.hand.header) if self.last else HeaderBuilder()
        for field, value in self.given.items():
            headers.add(Setting(field, value))
        return headers

    def hand(self, leaving_a_pot: Hand | None = None) -> Hand:
        """Builds the coming hand. Raises UnreadableError until there are players."""
        header = self.headers().build(leaving_a_pot, numbered_from=0)
        if header.dealer is None and self.last and self.deal_passes:
            header = replace(header, dealer=dealer_after(self.last.hand, header.players))
        return Hand(header)

    def with_header(self, setting: Setting) -> Self:
        """Takes a typed header. As in a file, a new `Players:` leaves the dealer unstated."""
        field, value = setting
        deal_passes = self.deal_passes and field != "players"
        changed = BetweenHands(self.last, self.given | {field: value}, deal_passes)
        players = changed.headers().fields().get("players")
        if field == "dealer" and value and players and ("players" in self.given or deal_passes):
            changed.given["dealer"] = ShortNames(players).find(value) or value
            changed.hand()  # Refuses a dealer who is not seated, at this line.
        return replace(self, given=changed.given, deal_passes=deal_passes, takes_late_lines=False)

    def check_seats(self) -> None:
        fields = self.headers().fields()
        if crowded := parse_rules(fields.get("rules", "")).too_many(len(fields.get("players", ()))):
            raise UnreadableError(crowded)

    def seating(self, players: tuple[str, ...]) -> Self:
        given = self.given | {"players": players}
        if given.get("dealer") not in players:
            given.pop("dealer", None)
        return replace(self, given=given)

    def caught_up(self, streams: Mapping[int, Stream]) -> Self:
        """Takes in what has been done to the last hand elsewhere."""
        if self.last is None:
            return self
        now = streams.get(self.last.key, self.last)
        return replace(self.renamed_as(self.last, now), last=now)

    def renamed_as(self, then: Stream, now: Stream) -> Self:
        """Renames the given players and dealer as a hand was renamed between `then` and `now`."""
        given = dict(self.given)
        for version in now.versions[len(then.versions) :]:
            if isinstance(version.correction, Renamed):
                old, new = version.correction.old, version.correction.new
                if new not in given.get("players", (new,)):
                    given["players"] = tuple(new if one == old else one for one in given["players"])
                if given.get("dealer") == old:
                    given["dealer"] = new
        return replace(self, given=given)


class InHand(Struct, frozen=True):
    """In a logged hand. `opening` is where the session stood just before its first step."""

    stream: Stream
    opening: BetweenHands

    @classmethod
    def resuming(cls, stream: Stream) -> Self:
        return cls(stream, BetweenHands(given=dict(settings_of(stream.hand.header))))

    def left(self, deal_passes: bool) -> BetweenHands:
        return BetweenHands(self.stream, {}, deal_passes, takes_late_lines=deal_passes)

    def caught_up(self, streams: Mapping[int, Stream]) -> Self:
        now = streams.get(self.stream.key, self.stream)
        opening = self.opening.caught_up(streams).renamed_as(self.stream, now)
        return replace(self, stream=now, opening=opening)

    def is_ended_by(self, setting: Setting) -> bool:
        """Says whether a typed header begins another hand: after play, or if it is repeated."""
        hand = self.stream.hand
        repeated = bool(hand.steps) and setting.field in self.opening.given
        return has_play(hand) or (repeated and kind_of(hand) == "hand")


Position: TypeAlias = BetweenHands | InHand
