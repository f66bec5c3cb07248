"""Where a session stands: in a logged hand, or before one whose header is still being given."""

import copy
from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from primero._english import suggestion
from primero._evening import has_purse_lines
from primero._hands import Hand, final_state, has_play
from primero._notation import HeaderBuilder, HeaderLine, field_of, setting_of
from primero._streams import Stream
from primero._syntax import ShortNames, UnreadableError
from primero_events._stream import Renamed


class Position(Struct, frozen=True):
    """`headers` is never changed in place, so that `undo` can return to an earlier position."""

    headers: HeaderBuilder
    stream: Stream | None = None
    before: Stream | None = None  # The hand that the session was in before this one.
    deal_passes: bool = False

    @classmethod
    def resuming(cls, stream: Stream) -> Self:
        headers = HeaderBuilder()
        headers.start_from(stream.hand.header)
        return cls(headers, stream)

    def hand(self, leaving_a_pot: Hand | None = None) -> Hand:
        """Raises UnreadableError until there are players."""
        if self.stream:
            return self.stream.hand
        header = self.headers.build(leaving_a_pot, numbered_from=0)
        if header.dealer is None and self.before and self.deal_passes:
            header = replace(header, dealer=_next_dealer(self.before.hand, header.players))
        return Hand(header)

    def after_the_hand(self, pass_the_deal: bool) -> "Position":
        hand, headers = self.hand(), copy.deepcopy(self.headers)
        headers.start_from(hand.header)
        headers.next_hand(hand.header)
        return Position(headers, None, self.stream, pass_the_deal)

    def caught_up(self, streams: Sequence[Stream]) -> "Position":
        """With what has been done to its hands elsewhere. A renaming reaches the seating."""
        now = {stream.key: stream for stream in streams}
        stream, before = (one and now.get(one.key, one) for one in (self.stream, self.before))
        headers = self.headers
        for old, new in ((self.before, before), (self.stream, stream)):
            for version in new.versions[len(old.versions) :] if old and new else ():
                if isinstance(version.correction, Renamed):
                    headers = copy.deepcopy(headers)
                    headers.rename(version.correction.old, version.correction.new)
        return replace(self, headers=headers, stream=stream, before=before)

    def with_header(self, label: HeaderLine) -> "Position":
        headers = copy.deepcopy(self.headers)
        headers.add(setting_of(label))
        seats_settled = "players" in headers.given or self.deal_passes
        if (
            label.name == "Dealer"
            and seats_settled
            and (players := headers.fields().get("players"))
        ):
            headers.given["dealer"] = (
                ShortNames(players).find(label.value) or headers.given["dealer"]
            )
        if label.name == "Dealer" and seats_settled and "players" in headers.fields():
            headers.build()  # Refuses a dealer who is not seated, at this line.
        return replace(self, headers=headers)

    def is_ended_by(self, label: HeaderLine, reseating: bool) -> bool:
        """As in a file: a header after play, or a repeated one, begins another hand."""
        if self.stream is None:
            return False
        hand = self.stream.hand
        repeated = bool(hand.steps) and field_of(label) in self.headers.given
        return has_play(hand) or (repeated and not reseating and not has_purse_lines(hand))


def reseated(hand: Hand, verb: str, name: str, after: str | None) -> HeaderLine:
    """The `Players:` line for a `join` or a `leave`."""
    state, players = final_state(hand), list(hand.header.players)
    if has_play(hand) and state.play.unfinished(state):
        raise UnreadableError(
            "Players join and leave between hands. Finish this one, or type next."
        )
    if verb == "join":
        players.insert(_seat_of(after, players) + 1 if after else len(players), name)
    else:
        del players[_seat_of(name, players)]
    return HeaderLine("Players", ", ".join(players) + ",", 0)


def _seat_of(name: str, players: list[str]) -> int:
    seated = ShortNames(tuple(players)).find(name)
    if seated is None:
        raise UnreadableError(f"'{name}' is not seated.{suggestion(name, players)}")
    return players.index(seated)


def _next_dealer(last: Hand, players: tuple[str, ...]) -> str | None:
    """The player on the last dealer's left, even if that dealer has left."""
    if last.dealer in players:
        return players[(players.index(last.dealer) + 1) % len(players)]
    seated = last.header.players
    seat = seated.index(last.dealer)
    return next((name for name in seated[seat:] + seated[:seat] if name in players), None)
