"""The recorder on a pipe, where nobody is watching to put a line right."""

import primero
from primero import ConflictError, LogError, NotationError, PrimeroError
from primero._club.session import Session
from primero._game.syntax import Problem, UnreadableError, normalised
from primero._notation import HEADERS, decode_lines, is_title, read_label
from primero_cli._terminal.output import complain, warn
from primero_cli._terminal.sources import standard_input
from primero_cli._terminal.views.answers import AnswerPrinter


class RecorderPipe:
    def __init__(self, session: Session, printer: AnswerPrinter) -> None:
        self._session, self._printer = session, printer
        self._begun = self._ends_with_header = False
        self._bad_headers: dict[str, int] = {}

    def run(self) -> int:
        """Goes on past a line that cannot be read, and returns how many there were."""
        unread = number = 0
        try:
            for number, line in enumerate(decode_lines(standard_input(), warn), 1):
                if line.strip().lower() == "quit":
                    break
                if normalised(line).strip()[:1] not in ("", "#"):
                    unread += not self._enter(number, normalised(line))
            if self._ends_with_header and not unread and self._session.hand():
                self._session.log_header()
        except UnreadableError as error:
            raise NotationError([Problem("<stdin>", number + 1, 1, error.message)]) from None
        return unread

    def _enter(self, number: int, line: str) -> bool:
        label = read_label(line, None)
        header = label.name if label and label.name in HEADERS else None
        try:
            if self._bad_headers and not header:
                name, place = next(iter(self._bad_headers.items()))
                raise UnreadableError(
                    f"Not recorded, until the {name}: of line {place} is put right."
                )
            self._printer.print(self._session.feed(line))
        except UnreadableError as error:
            if not self._begun and not self._session.hand() and is_title(line):
                warn(f"<stdin>:{number}: skipped the title '{line.strip()[:60]}'.")
                return True
            complain(str(Problem("<stdin>", number, error.offset + 1, error.message, line)))
            if header and not self._in_play():
                # Or the next hand's play would go into the last hand, or under the wrong header.
                self._bad_headers[header] = number
            return False
        except (LogError, ConflictError):
            raise
        except PrimeroError as error:  # Such as an amendment of a step that is not there.
            complain(str(Problem("<stdin>", number, 1, str(error), line)))
            return False
        self._bad_headers.pop(header or "", None)
        self._begun, self._ends_with_header = True, header is not None
        return True

    def _in_play(self) -> bool:
        logged = self._session.logged
        return logged is not None and primero.fold(logged.hand).to_act is not None
