"""The slowest lines that a search can find for the readers: `python -m benchmarks.readers`."""

import random
import time
from contextlib import suppress

import primero
from primero._notation import read_string

_SCRAPS = [*' ,.;:-–*_`~#>"|\t[(<1aé?&/', "Anna ", "and ", "then ", "12:30", "As ", "bids ", "p "]
_OPENINGS = [
    "",
    "Anna ",
    "Anna bids 5 ",
    "Anna shows ",
    "[20:14] Anna: ",
    "## ",
    "Note: ",
    "Date: ",
]
_OPENINGS += ["Players: ", "Rules: ", "Ruling: ", "Dealer: ", "Anna passes, discards ", "Tags: "]
_SEATED = "Players: Anna, Bruno\n"
_SETTINGS = ["", _SEATED, f"From: Dario\n{_SEATED}", f"{_SEATED}Player,Action,Note\n"]
_LENGTH = 9_900


def slowest(tries: int) -> list[tuple[float, str]]:
    """Repeats a few scraps up to the limit of a line, in each kind of source."""
    chance, found = random.Random(1), []
    for _ in range(tries):
        unit = "".join(chance.choices(_SCRAPS, k=chance.choice((1, 1, 2, 3))))
        opening = chance.choice(_SETTINGS) + chance.choice(_OPENINGS)
        text = opening + unit * (_LENGTH // len(unit)) + chance.choice(("", "x"))
        start = time.process_time()
        with suppress(primero.NotationError):
            list(read_string(text, "", lambda _: None))
        found.append((time.process_time() - start, f"{opening!r} + {unit!r}"))
    return sorted(found, reverse=True)


if __name__ == "__main__":
    for seconds, line in slowest(3_000)[:5]:
        print(f"{seconds:.2f} s  {line}")
