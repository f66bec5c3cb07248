"""Helpers for tests that sit at a session."""

from primero._notation import step_text
from primero._store.duck.log import Log, LogStore
from primero._store.memory import MemoryStore

STORES = {"memory": lambda _: MemoryStore(), "duckdb": lambda path: LogStore(Log(path), brief=True)}
HEAD = "Game: G / Players: Anna, Bruno, Carla"
ANNA_WINS_5 = "b 5 n 40 / s / p / sh QcAs7h4d / w"


def feed(session, lines):
    """Types lines that are parted by slashes, and gives the last answer."""
    return [session.feed(line) for line in lines.split(" / ")][-1]


def streams_in(store):
    with store.reading() as records:
        return [one for one in records.load(sorted(records.changed_since(0))) if not one.voided]


def hands_in(store):
    return [stream.hand for stream in streams_in(store)]


def lines_of(hand):
    return " / ".join(map(step_text, hand.steps))
