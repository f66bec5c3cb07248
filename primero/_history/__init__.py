"""The only user of the log. Importing it imports duckdb."""

from primero._history.changes import Change, change_between
from primero._history.corrections import (
    add_note,
    amend_hand,
    changed_meanwhile,
    rename_player,
    settle_hands,
    void_hand,
)
from primero._history.exporting import backup, copy_hands, view_query, write_parquet
from primero._history.history import History
from primero._history.intake import Backup, take_in
from primero._history.log import Log, NoSuchHandError, scratch_log
from primero._history.names import names_ever, near_misses_in
from primero._history.query import run_query, views
from primero._history.recording import Recording
from primero._history.stats import Filter, PlayerStats, Stats, season_stats
from primero._history.streams import Stream, Version, amendment
from primero_events._stream import Renamed

__all__ = [
    "Backup",
    "Change",
    "Filter",
    "History",
    "Log",
    "NoSuchHandError",
    "PlayerStats",
    "Recording",
    "Renamed",
    "Stats",
    "Stream",
    "Version",
    "add_note",
    "amend_hand",
    "amendment",
    "backup",
    "change_between",
    "changed_meanwhile",
    "copy_hands",
    "names_ever",
    "near_misses_in",
    "rename_player",
    "run_query",
    "scratch_log",
    "season_stats",
    "settle_hands",
    "take_in",
    "view_query",
    "views",
    "void_hand",
    "write_parquet",
]
