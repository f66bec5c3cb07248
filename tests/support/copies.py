"""A scorekeeper's copy of a hand, as a plain list of rows."""

from itertools import count

import primero
from primero._game.hands import Hand
from primero._store.streams import amendment, replay_stream
from primero_events._codec import to_json
from primero_events._log.chain import Row
from primero_events._stream import Opened

_CLOCK = count(1)  # No two events share a time, however coarse the machine's clock is.


def club(lines="Anna folds", head="Game: G / Hand: 1"):
    (hand,) = primero.parse(f"{head} / Players: Anna, Bruno / {lines}".replace(" / ", "\n"))
    return hand


def staking(amount, head="Game: G / Hand: 1"):
    return club(f"Anna bids 5 on numerus 40 / Bruno stakes {amount}", head)


def logged(hand, *changes):
    return changed([], Opened(hand.header, hand.key), *hand.steps, *changes)


def changed(rows, *changes, reason=None):
    """A change is an event, or the hand as it is to be."""
    rows = list(rows)
    for change in changes:
        event = amendment(hand_of(rows), change, reason) if isinstance(change, Hand) else change
        (payload,) = to_json([event])
        rows.append(Row(len(rows) + 1, 1, event.kind, payload, next(_CLOCK)))
    return rows


def hand_of(rows):
    return replay_stream(rows).hand
