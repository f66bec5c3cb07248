"""Logged hands as streams of events: replaying, recording, correcting and joining them."""

from primero._store.changes import (
    Change,
    Revision,
    change_between,
    changed_lines,
    known_player,
    lost_payments,
    near_misses,
    set_aside,
    struck_payments,
)
from primero._store.comparing import Comparison, compare_hands
from primero._store.conflicts import conflicts_in_words, fork_in_words
from primero._store.corrections import (
    Voiding,
    amend_hand,
    append_amendment,
    changed_meanwhile,
    next_misfit,
    void_hand,
)
from primero._store.evenings import FollowedEvening, as_counted, evening_in
from primero._store.joining import Fork, Side, join, payments_lost, payments_passed_over
from primero._store.lineage import Lineage
from primero._store.memory import MemoryStore
from primero._store.phones import phone_receipt
from primero._store.recording import Recording
from primero._store.store import NoSuchHandError, Store, live_stream, newest_stream, receipt_of
from primero._store.streams import Stream, Version, amendment, replay_stream
