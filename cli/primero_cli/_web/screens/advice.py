"""Fits a message to a reader who has a browser, and no terminal."""

import re
from collections.abc import Iterable

_NAMES_A_COMMAND = re.compile(
    r"`primero |primero amend |[ (]--[a-z]{3}|^--[a-z]|`(?:amend|import|record|list|show|export)\b"
)


def without_commands(message: str) -> str:
    """Leaves out the advice for a terminal, which always has a sentence of its own."""
    lines = (
        " ".join(one for one in re.split(r"(?<=\.) ", line) if not _NAMES_A_COMMAND.search(one))
        for line in message.split("\n")
    )
    return "\n".join(filter(None, lines)) or "That could not be done."


def each_without_commands(messages: Iterable[str]) -> list[str]:
    return [without_commands(one) for one in messages if not _NAMES_A_COMMAND.match(one)]
