"""Logged hands as streams of events: replaying, recording, correcting and joining them."""

from primero._streams.changes import (
    Change,
    Revision,
    change_between,
    changed_lines,
    known_player,
    lost_payments,
    near_misses,
    revisions_of,
    set_aside,
    struck_payments,
)
from primero._streams.comparing import Comparison, compare_hands
from primero._streams.conflicts import conflict, conflicts_in_words, fork_in_words
from primero._streams.corrections import (
    Voiding,
    amend_hand,
    append_amendment,
    changed_meanwhile,
    next_misfit,
    void_hand,
)
from primero._streams.evenings import (
    FollowedEvening,
    as_counted,
    counted_parts,
    evening_in,
    in_order_played,
    set_apart,
)
from primero._streams.joining import Fork, Side, join, payments_lost, payments_passed_over
from primero._streams.lineage import Lineage
from primero._streams.memory import MemoryStore
from primero._streams.phones import MOVED_TO_A_TABLE, PhoneReceipt, phone_of, phone_receipt
from primero._streams.recording import Recording
from primero._streams.store import (
    NoSuchHandError,
    Records,
    Store,
    live_stream,
    newest_stream,
    receipt_of,
)
from primero._streams.streams import (
    DamagedHandError,
    Stream,
    Version,
    amendment,
    damaged,
    replay_stream,
    streams_of,
)
