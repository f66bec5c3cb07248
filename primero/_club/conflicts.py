"""Says what is in conflict, and how to get out of it."""

from collections.abc import Iterator

from primero._club.changes import changed_lines, results_in_words
from primero._club.joining import Fork
from primero._game.english import counted
from primero._game.hands import Hand, judge_hand
from primero_events import ConflictError
from primero_events._errors import Hinted

_LINES_OF_DIFFERENCE = 20
_CONFLICTS_TO_SHOW = 10


def difference(old: Hand, new: Hand, indent: str = "  ") -> list[str]:
    lines = changed_lines(old, new)
    if len(lines) > _LINES_OF_DIFFERENCE:
        lines[_LINES_OF_DIFFERENCE:] = [f"… and {len(lines) - _LINES_OF_DIFFERENCE} more"]
    return [indent + line for line in lines]


class ClashError(ConflictError):
    """An import has a hand under an id that the log holds with other content."""


def clash(held: Hand, offered: Hand, summary: str, ways_out: str) -> ClashError:
    lines = [f"Conflict: {summary} Nothing was written.", *difference(held, offered)]
    return ClashError(Hinted("\n".join(lines), ways_out, gap="\n"))


class UnresolvedError(ConflictError):
    """A merge that needs a choice. Its `clashes` are different hands that have one id."""

    def __init__(self, forks: list[Fork], clashes: list[tuple[Hand, Hand]]) -> None:
        super().__init__(_conflicts_in_words(forks, clashes))
        self.forks, self.clashes = forks, clashes


def clashes_in_words(clashes: list[tuple[Hand, Hand]]) -> Iterator[str]:
    for ours, theirs in clashes[:_CONFLICTS_TO_SHOW]:
        yield f"'{ours.id}' is another hand there than here (- ours, + theirs)."
        yield from difference(ours, theirs)


def fork_in_words(fork: Fork) -> list[str]:
    if fork.two_accounts:
        heading = (
            f"'{fork.ours.id}' is written differently there, with the same players (- ours, + "
            "theirs)."
        )
        return [heading, *difference(fork.ours, fork.theirs)]
    lines = [f"'{fork.ours.id}' has been changed on both sides."]
    for side, hand, reasons in (
        ("Ours", fork.ours, fork.our_reasons),
        ("Theirs", fork.theirs, fork.their_reasons),
    ):
        audit, why = judge_hand(hand).audit, f" ({'; '.join(reasons)})" if reasons else ""
        lines.append(f"  {side}{why}: {audit.verdict}, pot {audit.pot}")
        lines += difference(fork.parted, hand, "    ") or ["    as it was before"]
        lines.append(f"    That gives {results_in_words(hand)}.")
    if fork.both:
        lines.append(f"  Both can be kept. That gives {results_in_words(fork.both)}.")
    return lines


def _conflicts_in_words(forks: list[Fork], clashes: list[tuple[Hand, Hand]]) -> str:
    lines = [f"Conflict in {counted(len(forks) + len(clashes), 'hand')}. Nothing was written."]
    for fork in forks[:_CONFLICTS_TO_SHOW]:
        lines += fork_in_words(fork)
    lines += clashes_in_words(clashes)
    if unshown := len(forks[_CONFLICTS_TO_SHOW:]) + len(clashes[_CONFLICTS_TO_SHOW:]):
        lines.append(f"There are {unshown:,} more.")
    hints = []
    if forks:
        hints.append(
            "Where both sides have one hand, choose with --prefer ours or --prefer theirs, or "
            "merge at a terminal to be asked hand by hand."
        )
    if any(fork.both for fork in forks):
        hints.append("--prefer both keeps two corrections that touch different lines.")
    if clashes or any(fork.two_accounts for fork in forks):
        hints.append(
            "If theirs were played at another table, --table NAME brings them in as that table: "
            "give a name that the evening does not have yet."
        )
    return Hinted("\n".join(lines), "\n".join(hints), gap="\n")
