"""Where a session stands: in a logged hand, or before one whose header is still being given."""

import copy
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from primero._english import suggestion
from primero._hands import Hand, final_state, has_play
from primero._history import Stream
from primero._notation import HeaderBuilder, HeaderLine, field_of, seating_of, setting_of
from primero._syntax import UnreadableError
from primero_events import Header


class Position(Struct, frozen=True):
    """`headers` is never changed in place, so that `undo` can return to an earlier position."""

    headers: HeaderBuilder
    stream: Stream | None = None
    deal_passes_from: Header | None = None  # The hand before, with its dealer named.

    @classmethod
    def resuming(cls, stream: Stream) -> Self:
        headers = HeaderBuilder()
        headers.start_from(stream.hand.header)
        return cls(headers, stream)

    def hand(self) -> Hand:
        """Raises UnreadableError until there are players."""
        if self.stream:
            return self.stream.hand
        header = self.headers.build(numbered_from=0)
        if header.dealer is None and self.deal_passes_from:
            header = replace(header, dealer=_next_dealer(self.deal_passes_from, header.players))
        return Hand(header)

    def after_the_hand(self, pass_the_deal: bool) -> "Position":
        hand, headers = self.hand(), copy.deepcopy(self.headers)
        headers.start_from(hand.header)
        headers.next_hand(hand.header)
        last = replace(hand.header, dealer=hand.dealer) if pass_the_deal else None
        return Position(headers, None, last)

    def with_header(self, label: HeaderLine) -> "Position":
        headers = copy.deepcopy(self.headers)
        headers.add(setting_of(label))
        seats_settled = "players" in headers.given or self.deal_passes_from
        if label.name == "Dealer" and seats_settled and "players" in headers.fields():
            headers.build()  # Refuses a dealer who is not seated, at this line.
        return replace(self, headers=headers)

    def is_ended_by(self, label: HeaderLine) -> bool:
        """As in a file: a header after play, or a repeated one, begins another hand."""
        if self.stream is None:
            return False
        hand = self.stream.hand
        return has_play(hand) or bool(hand.steps and field_of(label) in self.headers.given)


def reseated(hand: Hand, verb: str, name: str, after: str | None) -> HeaderLine:
    """The `Players:` line for a `join` or a `leave`."""
    state, players = final_state(hand), list(hand.header.players)
    if hand.steps and state.play.unfinished(state):
        raise UnreadableError(
            "Players join and leave between hands. Finish this one, or type next."
        )
    if verb == "join":
        players.insert(_seat_of(after, players) + 1 if after else len(players), name)
    else:
        del players[_seat_of(name, players)]
    return HeaderLine("Players", ", ".join(players) + ",", 0)


def _seat_of(name: str, players: list[str]) -> int:
    seated = seating_of(tuple(players)).find(name)
    if seated is None:
        raise UnreadableError(f"'{name}' is not seated.{suggestion(name, players)}")
    return players.index(seated)


def _next_dealer(last: Header, players: tuple[str, ...]) -> str | None:
    """The player on the last dealer's left, even if that dealer has left."""
    assert last.dealer
    if last.dealer in players:
        return players[(players.index(last.dealer) + 1) % len(players)]
    seat = last.players.index(last.dealer)
    return next((p for p in last.players[seat:] + last.players[:seat] if p in players), None)
