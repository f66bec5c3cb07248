"""The only user of the log. Importing it imports duckdb."""

from primero._history.changes import Change, change_between
from primero._history.conflicts import fork_in_words
from primero._history.corrections import (
    Voiding,
    add_note,
    amend_hand,
    changed_meanwhile,
    rename_player,
    settle_hands,
    void_hand,
)
from primero._history.evenings import FollowedEvening, as_counted
from primero._history.exporting import (
    backup,
    check_chain,
    copy_hands,
    salvage,
    view_query,
    write_parquet,
)
from primero._history.history import History
from primero._history.importing import Amending
from primero._history.intake import Intake, take_in
from primero._history.joining import Fork, Side
from primero._history.log import Log, scratch_log
from primero._history.merging import MergeChoices, UnresolvedError
from primero._history.names import names_ever, near_misses_in
from primero._history.query import run_query, views
from primero._history.recording import Recording
from primero._history.restoring import OtherLog, backup_as_other, log_as_other
from primero._history.selecting import NoSuchHandError
from primero._history.stats import Filter, PlayerStats, Stats, season_stats, summaries
from primero._history.streams import Stream, Version, amendment

__all__ = [
    "Amending",
    "Change",
    "Filter",
    "FollowedEvening",
    "Fork",
    "History",
    "Intake",
    "Log",
    "MergeChoices",
    "NoSuchHandError",
    "OtherLog",
    "PlayerStats",
    "Recording",
    "Side",
    "Stats",
    "Stream",
    "UnresolvedError",
    "Version",
    "Voiding",
    "add_note",
    "amend_hand",
    "amendment",
    "as_counted",
    "backup",
    "backup_as_other",
    "change_between",
    "changed_meanwhile",
    "check_chain",
    "copy_hands",
    "fork_in_words",
    "log_as_other",
    "names_ever",
    "near_misses_in",
    "rename_player",
    "run_query",
    "salvage",
    "scratch_log",
    "season_stats",
    "settle_hands",
    "summaries",
    "take_in",
    "view_query",
    "views",
    "void_hand",
    "write_parquet",
]
