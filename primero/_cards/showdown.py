"""Who takes a pot, once the best hands in it are known."""

from msgspec import Struct

from primero._rules import Rules


class ShowdownPolicy(Struct, frozen=True, gc=False):
    ties: str

    @property
    def may_find_no_winner(self) -> bool:
        return self.ties == "carry"

    def winners(self, leaders: tuple[int, ...]) -> tuple[int, ...]:
        """`leaders` hold the best hand, and are in order from the dealer's left."""
        return leaders if self.ties == "split" else leaders[:1]


def showdown_for(rules: Rules) -> ShowdownPolicy:
    return ShowdownPolicy(rules.ties)
