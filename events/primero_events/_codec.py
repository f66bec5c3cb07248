"""The JSON form of events, and its version."""

from collections.abc import Callable, Sequence

import msgspec

from primero_events._stream import StreamEvent

# Covers the events table, the payloads, the hash chain and the backup's lines.
FORMAT = 2

_encode_lines = msgspec.json.Encoder().encode_lines
from_json: Callable[[str], StreamEvent] = msgspec.json.Decoder(StreamEvent).decode


def to_json(events: Sequence[StreamEvent]) -> list[str]:
    return _encode_lines(events).decode().split("\n")[:-1]
