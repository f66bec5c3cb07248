"""The odds of a draw and the review of a choice, in words."""

from primero._game.english import percent
from primero._study import DiscardOdds, Frame, Reviewed


def _types(odds: DiscardOdds) -> str:
    return ", ".join(f"{name} {percent(share)}" for name, share in odds.types.items())


def draw_text(frame: Frame, reviewed: Reviewed | None = None) -> str | None:
    """A review that finds fault names the better choice itself."""
    if frame.draw is None:
        return None
    made, better = frame.draw.made, frame.draw.better
    text = f"That draw could make: {_types(made)}."
    if better and not (reviewed and reviewed.costly):
        other = f"discarding {' '.join(better.discard)}" if better.discard else "keeping the hand"
        text += (
            f" Against random rivals it wins {percent(made.wins)} of the time, and {other} "
            f"{percent(better.wins)}."
        )
    return text
