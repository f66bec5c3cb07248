"""Errors that a user can act on. Anything else that is raised is a bug."""

from typing import Self

IF_DAMAGED = "`primero verify` says more, and `primero export --salvage` saves what can be read."


class Hinted(str):
    """A message that ends in a hint for someone at a terminal. A screen shows only `sentence`."""

    sentence: str

    def __new__(cls, sentence: str, hint: str = "", gap: str = " ") -> Self:
        message = super().__new__(cls, f"{sentence}{gap}{hint}" if hint else sentence)
        message.sentence = sentence
        return message


def without_hint(message: str | Exception) -> str:
    """Gives a warning or an error as a screen should show it."""
    text = message.args[0] if isinstance(message, Exception) and message.args else message
    return text.sentence if isinstance(text, Hinted) else str(text)


class PrimeroError(Exception):
    """Bad input, or a log that cannot be used. The message names the cause."""


class LogError(PrimeroError):
    """The log is missing, busy, damaged, too new or cannot be written."""


class ConflictError(PrimeroError):
    """A write would contradict or overwrite what the log holds."""


class LogReplacedError(LogError):
    """The file is no longer the log that was being written, so that writing must stop."""
