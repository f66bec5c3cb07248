"""Runs a command, and turns however it ends into an exit status."""

import errno
import gc
import os
import re
import signal
import stat
import sys
from contextlib import suppress
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import Any, TextIO

from primero_cli._terminal.progress import leave_the_screen

BAD_INPUT, CRASH, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141


def main() -> None:
    gc.set_threshold(2_000_000)  # Hands make many short-lived objects and no cycles.
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)
    _obey_escape_codes()
    signal.signal(signal.SIGTERM, _stop)
    try:
        status = _run(sys.argv[1:])
    except BrokenPipeError:
        status = CLOSED_PIPE
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception:
        import traceback

        traceback.print_exc()
        print("primero: this is a bug in Primero, not a fault in your input.", file=sys.stderr)
        status = CRASH
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Or Python tries again at exit, and changes the status.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # Or Python would search everything for cycles on its way out.
    sys.exit(status)


def _reopened(stream: TextIO | None) -> TextIO:
    """Reopens a standard stream with a buffer, without which a long write can stop half way."""
    if stream is not None and (stream.isatty() or stream is not sys.__stdout__):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        return stream
    descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    buffered = BufferedWriter(_Output(descriptor, "w", closefd=False), 1 << 16)
    return TextIOWrapper(buffered, "utf-8", "backslashreplace", "\n")


class _Output(FileIO):
    def write(self, data: Any, /) -> int:
        if stat.S_ISFIFO(os.fstat(self.fileno()).st_mode):
            leave_the_screen()
        try:
            return super().write(data)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its closed pipe.
                raise BrokenPipeError from None
            raise


def _obey_escape_codes() -> None:
    """The classic Windows console prints them raw unless asked, or has them translated."""
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def _stop(number: int, _: object) -> None:
    """Unwinds, so that drafts and temporary folders are removed."""
    raise SystemExit(128 + number)


def _run(arguments: list[str]) -> int:
    """Runs a command. One that has saved its change has succeeded, or it would be run again."""
    from primero_cli._terminal.output import SAVED, tell

    SAVED.clear()
    try:
        status = _status_of(arguments)
    except (OSError, KeyboardInterrupt):
        if not SAVED.is_set():
            raise
        status = INTERRUPTED
    if SAVED.is_set() and status in (BAD_INPUT, INTERRUPTED, CLOSED_PIPE):
        with suppress(OSError):
            tell("The change is saved, though its report was cut short. Do not make it again.")
        return 0
    return status


def _status_of(arguments: list[str]) -> int:
    import typer

    from primero import PrimeroError
    from primero_cli._terminal.app import build_app
    from primero_cli._terminal.output import complain

    try:
        status = build_app(arguments)(arguments or ["--help"], "primero", standalone_mode=False)
        sys.stdout.flush()
        return status or 0
    except SystemExit as stop:  # Typer makes a closed pipe exit 1, which here means a dispute.
        if isinstance(stop.__context__, BrokenPipeError):
            return CLOSED_PIPE
        raise
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "primero"
        message = re.sub("a valid int(eger)?( range)?", "a whole number", error.format_message())
        complain(f"{message}\nSee `{command} --help`.")
    except PrimeroError as error:
        complain(str(error))
    except UnicodeEncodeError:
        complain("An argument holds bytes that are not text in this terminal's encoding.")
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(f"{error.filename or 'Cannot write'}: {error.strerror}.")
    return BAD_INPUT


if __name__ == "__main__":
    main()
