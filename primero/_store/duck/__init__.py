"""The log in DuckDB: import, merging, derived tables and queries. It imports duckdb."""

from primero._store.duck.books import (
    books_in,
    books_of,
    log_payment,
    pay_up,
    settle_hands,
    still_owed,
)
from primero._store.duck.corrections import add_note, hands_to_rename, rename_player
from primero._store.duck.derived import no_progress
from primero._store.duck.exporting import (
    backup,
    check_chain,
    copy_hands,
    events_after,
    names_ever,
    salvage,
    view_query,
    write_parquet,
)
from primero._store.duck.filters import Filter
from primero._store.duck.importing import Amending, Imported
from primero._store.duck.intake import Intake, spellings, take_in
from primero._store.duck.log import Log, LogStore, scratch_log
from primero._store.duck.merging import MergeChoices, UnresolvedError
from primero._store.duck.past import PastLog, When
from primero._store.duck.query import Result, arrow_table, run_query, views
from primero._store.duck.records import SqlRecords
from primero._store.duck.restoring import OtherLog, backup_as_other, log_as_other
from primero._store.duck.stats import (
    PlayerStats,
    Question,
    Stats,
    questions_in,
    season_stats,
    summaries,
)
from primero._store.duck.verifying import Verification, verify
