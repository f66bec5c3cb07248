"""The JSON form of events, and its version."""

import msgspec

from primero_events._stream import StreamEvent

# Covers the events table, the payloads, the hash chain and the backup's lines.
FORMAT = 1

_encode = msgspec.json.Encoder().encode
_decoder: msgspec.json.Decoder[StreamEvent] = msgspec.json.Decoder(StreamEvent)


def to_json(event: StreamEvent) -> str:
    return _encode(event).decode()


def from_json(payload: str) -> StreamEvent:
    return _decoder.decode(payload)
