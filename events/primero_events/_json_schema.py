"""Generates the JSON Schema of the events: `python -m primero_events._json_schema`."""

import json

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
    print(schema_text(), end="")
