"""Where a log is kept: in memory, or in `duck` on DuckDB. A store looks up and appends."""

from primero._store.evenings import (
    FollowedEvening,
    as_counted,
    counted_parts,
    evening_in,
    in_order_played,
    in_season_order,
)
from primero._store.memory import KeptBooks, MemoryStore
from primero._store.receipts import (
    MOVED_TO_A_TABLE,
    PhoneReceipt,
    evening_receipt,
    phone_of,
    receipt_of,
)
from primero._store.revisions import Revision, revisions_of
from primero._store.store import (
    STREAMS_AT_ONCE,
    NameKind,
    NewHand,
    Progress,
    Records,
    Store,
    batches,
    no_progress,
)
from primero._store.streams import (
    DamagedHandError,
    Stream,
    Version,
    after_renamings,
    amendment,
    can_take,
    corrected,
    damaged,
    opening,
    renamings_in,
    replay_stream,
)
