"""Answers the page's requests from a log in memory, and says what is to be stored."""

import datetime
import secrets
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from io import BytesIO
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from primero import PrimeroError
from primero._club.session import SavedPlace, Scoreboard, Tap, TapNotes
from primero._game.english import counted
from primero._notation import blocks_of, decoded, is_a_backup, read_path, sample_path
from primero._pages import Data, evening_title, page
from primero._reports.text import json_text
from primero._store import Fork, Lineage, MemoryStore, as_counted, join, phone_receipt
from primero_cli._web import screens
from primero_events._log.backup import backup_bytes, backup_runs, unchecked_rows
from primero_events._log.chain import Row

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


class Phone:
    def __init__(self, kept: str | None, lines: str) -> None:
        """Begins from what `unsaved` has given: the text of a `Kept`, and the chunks in order."""
        if kept and msgspec.json.decode(kept)["format"] > _STORED_FORMAT:
            raise PrimeroError("These hands were stored by a newer Primero. Go online to update.")
        name = "".join(secrets.choice(_LETTERS) for _ in range(4))
        self._kept = msgspec.json.decode(kept, type=Kept) if kept else Kept(_STORED_FORMAT, name)
        self._saved, self._store = self._kept, MemoryStore(unchecked_rows(lines.encode()))
        if len(self._store.rows) != self._kept.events:
            raise PrimeroError("Some of the stored lines are missing.")
        self._board = Scoreboard(
            lambda: self._store,
            self._kept.place,
            lambda place: self._keep(place=place),
            self._kept.taps,
            lambda taps: self._keep(taps=taps),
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
        pairs = msgspec.json.decode(parameters, type=list[tuple[str, str]])
        given, store = dict(pairs), self._store
        ref, start = (
            int(one) if (one := given.get(name, "")).isdecimal() else 0 for name in ("ref", "from")
        )
        tries = [value for name, value in pairs if name == "try"]
        requests: Mapping[str, Callable[[], object]] = {
            "live": self._screen,
            "tap": lambda: self._tap(msgspec.json.decode(body, type=Tap)),
            "hand": lambda: screens.hand_screen(ref, start, tries, None, store),
            "sample": lambda: screens.hand_screen(1, 0, [], None, self._sample),
            "evening": lambda: screens.evening_screen(ref, None, store),
            "correct": lambda: screens.correct(
                msgspec.json.decode(body, type=screens.Correction), store
            ),
            "compare": lambda: screens.compared(ref, body.decode(errors="replace"), store),
            "check": lambda: self._upload(body, "check"),
            "import": lambda: self._upload(
                body, msgspec.convert(given.get("as", "add"), screens.Purpose)
            ),
            "evenings": self._evenings,
            "page": lambda: self._page(ref),
            "backup": self._backup,
            "sent": lambda: self._keep(sent=start),
        }
        try:
            return json_text(requests[path]() or {})
        except PrimeroError as error:
            return json_text({"error": screens.without_commands(str(error))})

    def _screen(self) -> Data:
        self._board.follow()
        return self._of_a_phone(screens.scorer_screen(self._board))

    def _of_a_phone(self, screen: Any) -> Data:
        return {**screen, "in_evening": self._board.in_use, "is_new": not self._store.rows}

    def _tap(self, tap: Tap) -> Data:
        if tap.begin is not None:
            tap = replace(tap, begin=tap.begin | {"source": f"phone {self._kept.phone}"})
        answer, latest = screens.tap_answer(self._board, tap), self._board.session.latest
        if answer.get("receipt") and latest:
            streams = self._store.by_stream
            answer["receipt"] = (
                phone_receipt(streams[latest.key], streams.values()) or answer["receipt"]
            )
        return answer | {"screen": self._of_a_phone(answer["screen"])}

    @cached_property
    def _sample(self) -> MemoryStore:
        """Holds the sample apart, so that it is never sent to the club."""
        store = MemoryStore()
        screens.add_one_by_one(store, list(read_path(sample_path("sample"), print)), False)
        return store

    def _evenings(self) -> Data:
        unsent = self._store.changed_since(self._kept.sent)
        evenings = sorted(
            self._store.evenings().items(), key=lambda one: one[0].date or datetime.date.min
        )
        return {
            "evenings": [
                {
                    "title": evening_title(key),
                    "ref": keys[0],
                    "refs": keys,
                    "unsent": not unsent.isdisjoint(keys),
                }
                for key, keys in reversed(evenings)
            ]
        }

    def _page(self, ref: int) -> Data:
        evening = screens.evening_around(self._store, ref, None)
        return {
            "name": f"{evening_title(evening.evening_key)}.html",
            "text": "".join(page(as_counted(evening.streams))),
        }

    def _backup(self) -> Data:
        rows = self._store.rows
        if not rows:
            raise PrimeroError("There is nothing to send yet.")
        # A phone shares a .txt file, and no .jsonl.
        name = f"primero-{self._kept.phone}-{datetime.date.today()}.txt"
        return {"name": name, "text": backup_bytes(rows, len(rows)).decode(), "events": len(rows)}

    def _upload(self, data: bytes, purpose: screens.Purpose) -> Data:
        if not is_a_backup(data):
            adding = partial(screens.add_one_by_one, self._store)
            return screens.read_upload(data, purpose, self._store, adding)
        text = "".join(decoded(blocks_of(BytesIO(data), len(data)), lambda _: None))
        rows = [row for run in backup_runs(BytesIO(text.encode()), "The backup") for row in run]
        said = "This is a backup." if purpose == "check" else self._take_in(rows)
        return {"text": "", "problems": [], "warnings": [], "said": [said], "backup": True}

    def _take_in(self, rows: list[Row]) -> str:
        store = self._store
        size, hands = len(store.rows), len(store.by_stream)
        with store.writing():
            if rows[:size] == store.rows:
                store.extend(rows[size:])
            else:
                _join(store, MemoryStore(rows))
        return (
            f"Took in {counted(len(store.by_stream) - hands, 'new hand')}, and "
            f"{counted(len(store.rows) - size, 'line')} in all."
        )


def _join(ours: MemoryStore, theirs: MemoryStore) -> None:
    """Merges as far as needs no choice. Those are made in the club's log."""
    known = {(rows[0].recorded_at, rows[0].payload): key for key, rows in ours.by_stream.items()}
    for rows in theirs.by_stream.values():
        other, key = Lineage(rows), known.get((rows[0].recorded_at, rows[0].payload))
        gain = join(Lineage(ours.by_stream[key]), other, lambda _: None) if key else None
        is_taken = not (key or other.stream.voided) and ours.holders_of(other.hand.id)
        if isinstance(gain, Fork) or is_taken:
            raise PrimeroError(
                f"'{other.hand.id}' is different on this phone, so nothing was taken in. Send both "
                "to the club, whose log can hold the two."
            )
        if gain and gain.link:
            ours.append(key, [gain.link])
        if gain is None or gain.rows:
            ours.append_copy(key, gain.rows if gain else rows)
