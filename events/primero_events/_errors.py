"""Errors that a user can act on. Anything else that is raised is a bug."""

IF_DAMAGED = "`primero verify` says more, and `primero export --salvage` saves what can be read."


class PrimeroError(Exception):
    """Bad input, or a log that cannot be used. The message names the cause."""


class LogError(PrimeroError):
    """The log is missing, busy, damaged, too new or cannot be written."""


class ConflictError(PrimeroError):
    """A write would contradict or overwrite what the log holds."""


class LogReplacedError(LogError):
    """The file is no longer the log that was being written, so that writing must stop."""
