"""The log in DuckDB: import, merging, derived tables and queries. It imports duckdb."""

from primero._history.books import books_in, books_of, log_payment, pay_up, settle_hands, still_owed
from primero._history.corrections import add_note, hands_to_rename, rename_player
from primero._history.derived import no_progress
from primero._history.exporting import (
    backup,
    check_chain,
    copy_hands,
    events_after,
    names_ever,
    salvage,
    view_query,
    write_parquet,
)
from primero._history.filters import Filter
from primero._history.importing import Amending, Imported
from primero._history.intake import Intake, spellings, take_in
from primero._history.log import Log, LogStore, scratch_log
from primero._history.merging import MergeChoices, UnresolvedError
from primero._history.past import PastLog, When
from primero._history.query import Result, arrow_table, run_query, views
from primero._history.records import SqlRecords
from primero._history.restoring import OtherLog, backup_as_other, log_as_other
from primero._history.selecting import find_one
from primero._history.stats import (
    PlayerStats,
    Question,
    Stats,
    questions_in,
    season_stats,
    summaries,
)
from primero._history.verifying import Verification, verify
