"""Sets of strengths.

A *strength* is one number that orders hands; only the ranking knows how it is made up. A *range*
is a set of strengths, as a bit mask, since the referee intersects a great many of them.
"""

ANY_STRENGTH = ~0


def just(strength: int) -> int:
    return 1 << strength


def at_least(strength: int) -> int:
    return ANY_STRENGTH << strength


def below(strength: int) -> int:
    return (1 << strength) - 1


def between(lowest: int, highest: int) -> int:
    return below(highest + 1) ^ below(lowest)


def highest_in(strengths: int) -> int:
    return strengths.bit_length() - 1


def lowest_in(strengths: int) -> int:
    return highest_in(strengths & -strengths)
