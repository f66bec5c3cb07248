"""The store on DuckDB, with its derived tables and queries. Only this imports duckdb."""

from primero._store.duck.log import Log, LogStore, scratch_log
from primero._store.duck.past import PastLog, When
from primero._store.duck.query import (
    Result,
    arrow_table,
    run_query,
    view_query,
    views,
    write_parquet,
)
from primero._store.duck.salvaging import salvage
from primero._store.duck.season import GameFacts, Habits, condition_for, games_in, habits_in
