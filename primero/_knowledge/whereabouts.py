"""Where the cards are, and what has been said of each player's."""

from msgspec import Struct

from primero._knowledge.layouts import Layout
from primero._knowledge.shuffles import Sizes


class Claim(Struct, frozen=True, gc=False):
    step: int
    strength: int


class Assertion(Struct, frozen=True, gc=False):
    """A `has`, `proves` or `shows TYPE` line, and the range of strengths that agree with it."""

    step: int
    strengths: int
    wording: str
    of_claim: bool = False


class Utterance(Struct, frozen=True, gc=False):
    """Words that only a hand in `strengths` may say. Else they draw `code`, for `reason`."""

    step: int
    strengths: int
    code: str
    wording: str
    reason: str


class Holding(Struct, frozen=True, gc=False):
    """A player's four cards between two draws, as far as the player's own lines tell."""

    seat: int
    layouts: tuple[Layout, ...]
    ever_held: int = 0  # By shuffle, every card named as this player's so far.
    written: tuple[str, ...] = ()  # For showing the cards in the record's order.
    dealt: int = 0
    ever_drawn: int = 0  # By shuffle, the cards named as they were drawn.
    written_twice: int = 0  # The second of each is kept as a blank.
    since: int = 0  # The step that began it.
    counts: tuple[int, ...] = ()  # How many cards that step can have changed, if it was a draw.
    last_shuffle: int = 0  # Set when it ends.
    claims: tuple[Claim, ...] = ()
    assertions: tuple[Assertion, ...] = ()
    utterances: tuple[Utterance, ...] = ()


class Whereabouts(Struct, frozen=True, gc=False):
    """Where the cards are. `shuffle` counts the draws that can have needed a reshuffle."""

    holdings: tuple[Holding, ...]
    stock_sizes: Sizes
    full_stock_sizes: Sizes
    past: tuple[Holding, ...] = ()
    shuffle: int = 0
    named: int = 0  # By shuffle, every card named as anyone's.
