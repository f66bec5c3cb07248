"""Generates the JSON Schema of the events: `python -m primero_events._json_schema FOLDER`."""

import json
import sys
from pathlib import Path

import msgspec

from primero_events._codec import FORMAT
from primero_events._stream import StreamEvent

FILE_NAME = f"event.v{FORMAT}.schema.json"


def schema_text() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"An event of a Primero log, format {FORMAT}",
        **msgspec.json.schema(StreamEvent),
    }
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1], FILE_NAME).write_text(schema_text(), encoding="utf-8", newline="\n")
