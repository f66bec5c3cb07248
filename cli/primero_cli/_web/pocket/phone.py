"""Carries the routes on a phone, from a log in memory, and says what is to be stored."""

import datetime
import secrets
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

import primero
from primero import PrimeroError
from primero._club import Import
from primero._club.session import SavedPlace, Scoreboard, TapNotes
from primero._pages import evening_title
from primero._reports.text import json_text
from primero._store import MemoryStore
from primero_cli._web.desk import Desk, Download, Nothing, Ref
from primero_cli._web.routes import ROUTES, Route
from primero_cli._web.screens.hands import HandScreen, HandWanted, hand_screen
from primero_cli._web.screens.table import ScorerScreen, scorer_screen
from primero_cli._web.screens.uploads import Taken
from primero_events._errors import without_hint
from primero_events._log.backup import backup_bytes, unchecked_rows

ROWS_A_CHUNK = 200  # The last chunk is stored again at each tap.
_STORED_FORMAT = 1
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None is easy to take for another.


class Kept(Struct, frozen=True):
    """All that the phone stores beside its events. `sent` is the last position that was sent."""

    format: int
    phone: str
    events: int = 0
    sent: int = 0
    place: SavedPlace | None = None
    taps: TapNotes | None = None


class SavedFile(Struct):
    """A download, as the phone hands it over. The log had so many `events` then."""

    name: str
    text: str
    events: int


class EveningListed(Struct):
    title: str
    ref: int
    refs: list[int]
    unsent: bool


class Evenings(Struct):
    evenings: list[EveningListed]


class Sent(Struct):
    events: Ref = field(default=0, name="from")


class Phone(Desk):
    reason, is_the_clubs_log = "on a phone", False

    def __init__(self, kept: str | None, lines: str) -> None:
        """Begins from what `unsaved` has given: the text of a `Kept`, and the chunks in order."""
        if kept and msgspec.json.decode(kept)["format"] > _STORED_FORMAT:
            raise PrimeroError("These hands were stored by a newer Primero. Go online to update.")
        name = "".join(secrets.choice(_LETTERS) for _ in range(4))
        self._kept = msgspec.json.decode(kept, type=Kept) if kept else Kept(_STORED_FORMAT, name)
        self._saved, self._store = self._kept, MemoryStore(unchecked_rows(lines.encode()))
        if len(self._store.rows) != self._kept.events:
            raise PrimeroError("Some of the stored lines are missing.")
        super().__init__(self._store)
        self._board = Scoreboard(
            lambda: self._store,
            self._kept.place,
            lambda place: self._keep(place=place),
            self._kept.taps,
            lambda taps: self._keep(taps=taps),
            self._kept.phone,
        )

    def _keep(self, **changes: Any) -> None:
        self._kept = replace(self._kept, **changes)

    def unsaved(self) -> str:
        """Gives what must be stored, in one transaction, before the last answer is shown."""
        rows, before = self._store.rows, self._saved.events
        self._keep(events=len(rows))
        if self._kept == self._saved:
            return "null"
        starts = range(
            before - before % ROWS_A_CHUNK, len(rows) * (len(rows) > before), ROWS_A_CHUNK
        )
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
            return json_text({"error": without_hint(error)})
        if isinstance(reply, Taken) and reply.backup and self._kept.sent == size:
            self._keep(sent=len(self._store.rows))  # What came from a backup is not only here.
        return json_text(reply)

    def backup_name(self) -> str:
        # A phone shares a .txt file, and no .jsonl.
        return f"primero-{self._kept.phone}-{datetime.date.today()}.txt"

    def live(self, _: Nothing) -> ScorerScreen:
        self._board.follow()
        return scorer_screen(self._board)

    def sample(self, _: Nothing) -> HandScreen:
        """Shows the sample from a store of its own, so that it is never sent to the club."""
        desk = Desk(MemoryStore())
        desk.club.do(Import([[primero.sample()]]))
        return hand_screen(desk, HandWanted(ref=1))

    def evenings(self, _: Nothing) -> Evenings:
        unsent = self._store.changed_since(self._kept.sent)
        found = self._store.evenings_with(self._store.by_stream)
        by_date = sorted(found, key=lambda key: key.date or datetime.date.min)
        return Evenings(
            [
                EveningListed(
                    evening_title(key), found[key][0], found[key], not unsent.isdisjoint(found[key])
                )
                for key in reversed(by_date)
            ]
        )

    def sent(self, sent: Sent) -> Nothing:
        self._keep(sent=sent.events)
        return Nothing()


PHONE_ROUTES = {
    "live": Route(Phone.live),
    "sample": Route(Phone.sample),
    "evenings": Route(Phone.evenings),
    "sent": Route(Phone.sent),
}
