from contextlib import contextmanager

import duckdb

from primero._club.club import Club
from primero._club.importing import Import
from primero._club.merging import MergeChoices
from primero._club.other_logs import OtherLog
from primero._store.duck.log import scratch_log


def tamper(log, sql):
    with duckdb.connect(log) as connection:
        connection.execute(sql)


def events_of(log):
    with duckdb.connect(log, read_only=True) as connection:
        return connection.execute("FROM events ORDER BY position").fetchall()


@contextmanager
def log_of(hands):
    """A temporary log that holds these hands."""
    with scratch_log() as log:
        Club(log).do(Import([hands]))
        yield log


def merge_logs(into, other, prefer=None):
    """Merges one store into another, and counts the events that this added."""
    request = Import([OtherLog("theirs", other.runs())], choices=MergeChoices(prefer))
    return Club(into).do(request).events
