"""The server's own small files, beside the log and for its owner alone."""

import os
import secrets
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from primero_events._disk import sync_file

T = TypeVar("T")
_KEY_BYTES = 16


class Keys(Struct, frozen=True):
    scorer: str
    watcher: str


def load(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def store(path: Path, value: object, flushed: bool = True) -> None:
    """Writes a value to a file, whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(value))
        if flushed:
            sync_file(file)
    draft.replace(path)


def keys_for(log: Path, renew: bool) -> Keys:
    path = log.with_name(f"{log.name}.keys")
    keys = None if renew else load(path, Keys)
    if keys is None or min(len(keys.scorer), len(keys.watcher)) < _KEY_BYTES:
        keys = Keys(secrets.token_urlsafe(_KEY_BYTES), secrets.token_urlsafe(_KEY_BYTES))
        store(path, keys)
    return keys
