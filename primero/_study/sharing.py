"""What a shared file gives away, and how to keep it to one viewpoint."""

from collections.abc import Callable, Iterable, Iterator
from operator import ne

from primero._game.cards import named
from primero._game.english import counted, listed, suggestion
from primero._game.hands import Hand, judge_hand
from primero._game.syntax import Seating
from primero._study.viewpoint import only_what_was_seen
from primero_events import Deal, Note, PrimeroError, Prove, Show, Statement
from primero_events._steps import Draw

THE_TABLE = "the table"


class Secrets:
    """Counts what some hands hold beyond what the whole table saw."""

    def __init__(self) -> None:
        self._notes = self._hands_with_cards = 0

    def noting(self, hands: Iterable[Hand]) -> Iterator[Hand]:
        for hand in hands:
            self._notes += sum(isinstance(step, Note) for step in hand.steps)
            header = hand.header
            is_a_phones = (header.source or "phone ").startswith("phone ")
            self._notes += len(header.extras) + bool(header.tags) + (not is_a_phones)
            self._hands_with_cards += _has_hidden_cards(hand)
            yield hand

    def in_words(self) -> str:
        """Names them, or gives nothing if there are none."""
        cards = f"the hidden cards of {counted(self._hands_with_cards, 'hand')}"
        found = {counted(self._notes, "note"): self._notes, cards: self._hands_with_cards}
        return listed(words for words, count in found.items() if count)


def _has_hidden_cards(hand: Hand) -> bool:
    shown = named(
        card for step in hand.steps if isinstance(step, Show) for card in step.cards or ()
    )
    for step in hand.steps:
        if isinstance(step, Statement) or (isinstance(step, Prove) and step.type):
            return True
        cards = (step.cards or ()) if isinstance(step, Deal | Prove) else ()
        if isinstance(step, Draw):
            cards = (*(step.discards or ()), *(step.draws or ()))
        if any(card != "??" and not named([card]) & shown for card in cards):
            return True
    return False


def viewer_among(written: str, hands: Iterable[Hand]) -> str | None:
    """Finds the player who is meant, or None for the table."""
    players = tuple(dict.fromkeys(name for hand in hands for name in hand.header.players))
    if name := written if written in players else Seating(players).find(written):
        return name
    if written.strip().casefold() in (THE_TABLE, "table"):
        return None
    raise PrimeroError(f"'{written}' is not seated in these hands.{suggestion(written, players)}")


def turns_on_hidden_cards(hand: Hand, seen: Hand) -> bool:
    """Says whether what was seen of a hand gives other money, or a fault that the whole lacks."""
    if seen.steps == hand.steps:
        return False
    whole, part = judge_hand(hand).audit, judge_hand(seen).audit
    money = ((audit.transfers, [one.net for one in audit.players]) for audit in (whole, part))
    is_new = {one.code for one in part.findings} - {one.code for one in whole.findings}
    return ne(*money) or bool(is_new)


def hidden_cards_warning(hand_id: str) -> str:
    return f"in '{hand_id}', hidden cards decide the verdict. The shared hand cannot show why."


def as_shared(
    hands: Iterable[Hand], viewer: str | None, warn: Callable[[str], None]
) -> Iterator[Hand]:
    """Yields the hands as the viewer saw them, or the table if the viewer had no seat."""
    for hand in hands:
        seen = only_what_was_seen(hand, viewer)
        if turns_on_hidden_cards(hand, seen):
            warn(hidden_cards_warning(hand.id))
        yield seen
