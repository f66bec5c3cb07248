"""Who takes a pot, once the best hands in it are known."""

from functools import lru_cache

from msgspec import Struct

from primero._game.cards.ranking import lowest_in, ranking_for
from primero._game.rules import Rules


class ShowdownPolicy(Struct, frozen=True, gc=False):
    """The rules on who takes a pot, given the strength of each hand."""

    ties: str  # For hands that the ranking leaves equal.
    least: int  # No lower strength can win.
    may_find_no_winner: bool

    def winners(self, leaders: tuple[int, ...]) -> tuple[int, ...]:
        """Picks the winners from those with the best hand, in order from the dealer's left."""
        if len(leaders) == 1 or self.ties == "split":
            return leaders
        return () if self.ties == "carry" else leaders[:1]


@lru_cache(maxsize=256)
def showdown_for(rules: Rules) -> ShowdownPolicy:
    least = lowest_in(ranking_for(rules).above_type("numerus")) if rules.numerus == "no" else 0
    ties = rules.tie_breaks[-1]
    return ShowdownPolicy(ties, least, ties == "carry" or least > 0)
