"""Notices play that a source gives twice, or that two of its senders give to one seat."""

from collections import deque
from collections.abc import Iterable, Iterator

from primero._game.hands import Hand
from primero._game.syntax import PartsOfNames, UnreadableError, name_key
from primero._notation.loose import seat_of_sender

_HANDS_TO_REMEMBER = 200


class QuotedCopies:
    """Compares the hands of a mail with those that it quotes, or has attached."""

    def __init__(self) -> None:
        self._recent = deque[tuple[object, Hand]](maxlen=_HANDS_TO_REMEMBER)
        self._layers = set[object]()

    def warning_for(self, hand: Hand, layer: object) -> tuple[bool, str | None]:
        """Says whether to leave the hand out, and what to tell. A `layer` is a depth in a part."""
        is_new = layer not in self._layers
        self._layers.add(layer)
        others = [one for at, one in self._recent if at != layer] if len(self._layers) > 1 else ()
        self._recent.append((layer, hand))
        if not others:
            return False, None
        if any(one.steps == hand.steps and _same_occasion(one, hand) for one in others):
            return True, "skipped this hand, which repeats one that is quoted or attached."
        if is_new and any(one.header.players == hand.header.players for one in others):
            return False, (
                "this hand and an earlier one are both counted, though one is quoted or attached. "
                "If they are one hand, take one out."
            )
        return False, None


def _same_occasion(one: Hand, other: Hand) -> bool:
    return (one.header.players, one.header.date) == (other.header.players, other.header.date)


def namesakes(
    players: tuple[str, ...], speakers: dict[str, int], senders: Iterable[str]
) -> Iterator[tuple[int, UnreadableError]]:
    """Refuses each speaker who was taken for a player, if another sender may be that player."""
    names = PartsOfNames(players)

    def seat(sender: str) -> str | None:
        try:
            return seat_of_sender(sender, names)
        except UnreadableError:
            return None

    for speaker, number in speakers.items():
        if (player := seat(speaker)) and name_key(player) != name_key(speaker):
            rivals = (one for one in senders if one != speaker and seat(one) == player)
            if rival := next(rivals, None):
                yield (
                    number,
                    UnreadableError(
                        f"Both '{speaker}' and '{rival}' could be {player}. If this is {player}'s "
                        "line, begin it with the name. If not, take it out."
                    ),
                )
