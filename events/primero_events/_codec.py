"""The JSON form of events, its version and its schema.

`python -m primero_events._codec FOLDER` writes the schema.
"""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from primero_events._stream import StreamEvent

# Covers the events table, the payloads, the hash chain and the backup's lines.
FORMAT = 4

_encode_lines = msgspec.json.Encoder().encode_lines
from_json: Callable[[str], StreamEvent] = msgspec.json.Decoder(StreamEvent).decode
FILE_NAME = f"event.v{FORMAT}.schema.json"


def to_json(events: Sequence[StreamEvent]) -> list[str]:
    return _encode_lines(events).decode().split("\n")[:-1]


def schema_text() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"An event of a Primero log, format {FORMAT}",
        **msgspec.json.schema(StreamEvent),
    }
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1], FILE_NAME).write_text(schema_text(), encoding="utf-8", newline="\n")
