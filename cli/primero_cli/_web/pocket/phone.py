"""Carries the routes on a phone, from a log in memory, and says what is to be stored."""

import datetime
import secrets
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from primero import PrimeroError
from primero._club import OtherLog
from primero._club.session import SavedPlace, Scoreboard, TapNotes
from primero._pages import quoted
from primero._reports.text import json_text
from primero._store import KeptBooks, MemoryStore
from primero_cli._web.desk import ON_A_PHONE, Desk, Download, Nothing, Ref
from primero_cli._web.routes import ROUTES, Route
from primero_cli._web.screens.table import ScorerScreen, scorer_screen
from primero_events._errors import without_hint
from primero_events._log.backup import backup_bytes, unchecked_rows
from primero_events._log.chain import Row

ROWS_A_CHUNK = 200  # The last chunk is stored again at each tap.
_STORED_FORMAT = 1
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None is easy to take for another.


class Kept(Struct, frozen=True):
    """All that the phone stores beside its events.

    There is another copy of every event up to the position `sent`, and of some later ones: those
    of each hand in `also_sent`, up to the position that it gives.
    """

    format: int
    phone: str
    events: int = 0
    sent: int = 0
    place: SavedPlace | None = None
    taps: TapNotes | None = None
    also_sent: dict[int, int] = {}


class SavedFile(Struct):
    """A file for the phone to share or save. `events` is the log's size when it was made."""

    name: str
    text: str
    events: int


class Sent(Struct):
    events: Ref = field(default=0, name="from")


class Phone(Desk):
    reason = ON_A_PHONE

    def __init__(self, kept: str | None, lines: str, books: str = "") -> None:
        """Begins from what `unsaved` has given: the text of a `Kept`, and the chunks in order.

        `books` is what `new_books` last gave, if anything.
        """
        if kept and msgspec.json.decode(kept)["format"] > _STORED_FORMAT:
            raise PrimeroError("These hands were stored by a newer Primero. Go online to update.")
        name = "".join(secrets.choice(_LETTERS) for _ in range(4))
        self._kept = msgspec.json.decode(kept, type=Kept) if kept else Kept(_STORED_FORMAT, name)
        self._saved, self._store = self._kept, MemoryStore(unchecked_rows(lines.encode()))
        if len(self._store.rows) != self._kept.events:
            raise PrimeroError("Some of the stored lines are missing.")
        self._books_head = self._take_books(books)
        super().__init__(self._store)
        self.phone = self._kept.phone
        self._board = Scoreboard(
            lambda: self._store,
            self._kept.place,
            lambda place: self._keep(place=place),
            self._kept.taps,
            lambda taps: self._keep(taps=taps),
            self._kept.phone,
        )

    def _take_books(self, text: str) -> tuple[int, str] | None:
        with suppress(msgspec.DecodeError):  # They can always be reckoned again from the events.
            books = msgspec.json.decode(text, type=KeptBooks)
            self._store.take_books(books)
            return books.head
        return None

    def new_books(self) -> str:
        """Gives the evenings' results to be stored, or "" if they have not been reckoned anew.

        Reckoning a season takes a phone seconds, which the next start is then spared.
        """
        books = self._store.books()
        if books is None or books.head == self._books_head:
            return ""
        self._books_head = books.head
        return msgspec.json.encode(books).decode()

    def _keep(self, **changes: Any) -> None:
        self._kept = replace(self._kept, **changes)

    def unsaved(self) -> str:
        """Gives what must be stored, in one transaction, before the last answer is shown."""
        rows, before = self._store.rows, self._saved.events
        self._keep(events=len(rows))
        if self._kept == self._saved:
            return "null"
        unfilled = before - before % ROWS_A_CHUNK
        starts = range(unfilled, len(rows), ROWS_A_CHUNK) if len(rows) > before else ()
        chunks = [(at, backup_bytes(rows[at : at + ROWS_A_CHUNK], 0).decode()) for at in starts]
        self._saved = self._kept
        return json_text({"kept": json_text(self._kept), "chunks": chunks, "after": before})

    def answer(self, path: str, parameters: str, body: bytes) -> str:
        """Answers as the server does. `parameters` is a list of pairs, in JSON."""
        route, size = (ROUTES | PHONE_ROUTES)[path], len(self._store.rows)
        try:
            arguments = route.arguments(msgspec.json.decode(parameters), body)
            reply = route.answer(self._board if route.at_the_table else self, *arguments)
            if isinstance(reply, Download):
                reply = SavedFile(reply.name, "".join(reply.texts), size)
        except PrimeroError as error:
            return json_text({"error": quoted(without_hint(error))})
        return json_text(reply)

    def _signature(self) -> str:
        return f',"from":"{self.phone}"}}\n'

    def backup(self) -> Download:
        """Makes a backup that names this phone, so that taking it in here proves no other copy."""
        text = "".join(self.club.backup()).replace("}\n", self._signature(), 1)
        # A phone shares a .txt file, and no .jsonl.
        return Download(f"primero-{self.phone}-{datetime.date.today()}.txt", [text])

    def _unsent_rows(self) -> list[Row]:
        kept = self._kept
        return [
            row
            for row in self._store.rows[kept.sent :]
            if row.position > kept.also_sent.get(row.stream, 0)
        ]

    def only_here(self) -> set[int]:
        return {row.stream for row in self._unsent_rows()}

    def has_merged(self, other: OtherLog, data: bytes, size_before: int) -> None:
        """Marks as sent each hand whose events were all in another device's backup."""
        if self._signature().strip().encode() in data:
            return
        theirs = {(row.recorded_at, row.payload) for run in other.runs_after(0) for row in run}
        unsent = self._unsent_rows()
        lacking = {
            row.stream
            for row in unsent
            if row.position <= size_before and (row.recorded_at, row.payload) not in theirs
        }
        safe = {row.stream: row.position for row in unsent if row.stream not in lacking}
        if lacking:
            self._keep(also_sent=self._kept.also_sent | safe)
        else:
            self._keep(sent=len(self._store.rows), also_sent={})

    def live(self, _: Nothing) -> ScorerScreen:
        self._board.follow()
        return scorer_screen(self._board)

    def sent(self, sent: Sent) -> Nothing:
        """Marks a backup's events as sent, once the scorer says that it has arrived."""
        self._keep(sent=max(self._kept.sent, min(sent.events, len(self._store.rows))))
        return Nothing()


PHONE_ROUTES = {"live": Route(Phone.live), "sent": Route(Phone.sent)}
