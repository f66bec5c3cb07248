"""A move on offer."""

from msgspec import Struct

from primero_events._steps import HandType


class ClaimToBeat(Struct, frozen=True, gc=False):
    type: HandType
    points: int


class Move(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a player may legally do next. `kind` is that of its event.

    `least` and `most` are coins, or cards for a draw, and `most` is None if there is no limit. A
    bid has the `claim` that it must beat, if there is one, and is `open` if it needs no claim.
    """

    player: str
    kind: str
    least: int
    most: int | None
    claim: ClaimToBeat | None = None
    open: bool = False
