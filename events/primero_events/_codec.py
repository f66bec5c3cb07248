"""The JSON form of events, and its version."""

from collections.abc import Callable

import msgspec

from primero_events._stream import StreamEvent

# Covers the events table, the payloads, the hash chain and the backup's lines.
FORMAT = 1

_encode = msgspec.json.Encoder().encode
from_json: Callable[[str], StreamEvent] = msgspec.json.Decoder(StreamEvent).decode


def to_json(event: StreamEvent) -> str:
    return _encode(event).decode()
