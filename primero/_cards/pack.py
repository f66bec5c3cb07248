"""A pack: which cards are in play, and what each counts."""

from functools import cache

from msgspec import Struct

from primero._cards.faces import MASKS, NAMES, RANKS, SUITS
from primero._rules import Rules


class Pack(Struct, frozen=True):
    """Every suit has these ranks, each with its points."""

    rank_points: tuple[tuple[str, int], ...]

    @property
    def cards(self) -> int:
        return _cards_of(self)

    @property
    def size(self) -> int:
        return len(self.rank_points) * len(SUITS)

    def points(self, card: int) -> int:
        return dict(self.rank_points)[NAMES[card][0]]


@cache
def _cards_of(pack: Pack) -> int:
    return sum(MASKS[f"{rank}?"] for rank, _ in pack.rank_points)


FORTY = Pack(tuple(zip(RANKS, (16, 12, 13, 14, 15, 18, 21, 10, 10, 10), strict=True)))


def pack_for(rules: Rules) -> Pack:
    """No house rule chooses another pack."""
    return FORTY
