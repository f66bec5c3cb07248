"""Keeps the table's screens current, and streams them to whoever is looking."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from primero._club.session import SavedPlace, Scoreboard, TapNotes
from primero._reports.text import json_text
from primero._store.duck import Log, LogStore
from primero_cli._web.screens.table import ScorerScreen, TapAnswer, scorer_screen, watcher_screen
from primero_cli._web.server.private_files import load, store
from primero_events import PrimeroError

T = TypeVar("T")
_SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_SIGNS_OF_LIFE = 0.2, 5
MOST_STREAMS = {"scorer": 12, "watcher": 60}  # Apart, so that watchers cannot shut the scorer out.


def _save(warn: Callable[[str], None], path: Path, value: object, flushed: bool = True) -> None:
    try:
        store(path, value, flushed)
    except OSError as error:  # The tap is in the log, so it must not seem to have failed.
        warn(f"cannot write {path}: {error.strerror}.")


class Live:
    def __init__(self, log: Log, warn: Callable[[str], None]) -> None:
        self._warn = warn
        place, taps = (Path(f"{log.file.path}.{ending}") for ending in ("table", "taps"))
        self._board = Scoreboard(
            partial(LogStore, log, brief=True),
            load(place, SavedPlace),
            partial(_save, warn, place),
            load(taps, TapNotes),
            # If these are lost, a tap that is sent again is only refused.
            partial(_save, warn, taps, flushed=False),
        )
        self._thread = ThreadPoolExecutor(1)
        self._run, self._serial = secrets.token_hex(4), 0  # Lets a page ignore a late screen.
        self._screens = self._both_screens()
        self._changed, self._stale = asyncio.Event(), asyncio.Event()
        self.streams = Counter[str]()

    async def at_the_table(self, work: Callable[[Scoreboard], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._board)

    async def tap(self, take: Callable[[Scoreboard], Any]) -> TapAnswer:
        def numbered(board: Scoreboard) -> TapAnswer:
            answer: TapAnswer = take(board)
            return replace(answer, screen=self._numbered(answer.screen))

        try:
            return await self.at_the_table(numbered)
        finally:
            self._stale.set()

    def look_again(self) -> None:
        self._stale.set()

    def _numbered(self, screen: ScorerScreen) -> ScorerScreen:
        self._serial += 1
        return replace(screen, run=self._run, serial=self._serial)

    def _both_screens(self) -> dict[str, str]:
        return {
            "scorer": json_text(self._numbered(scorer_screen(self._board))),
            "watcher": json_text(watcher_screen(self._board)),
        }

    async def keep_up(self) -> None:
        """Renews the screens until it is cancelled. It opens the log only if that has changed."""
        trouble = None
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), _SECONDS_BETWEEN_LOOKS)
            tapped = self._stale.is_set()
            self._stale.clear()
            try:
                if await self.at_the_table(Scoreboard.follow) or tapped:
                    self._screens = await self.at_the_table(lambda _: self._both_screens())
                    changed, self._changed, trouble = self._changed, asyncio.Event(), None
                    changed.set()
                    await self.at_the_table(Scoreboard.tidy)
            except PrimeroError as error:
                if str(error) != trouble:
                    self._warn(trouble := str(error))

    async def events(self, role: str) -> AsyncIterator[dict[str, str]]:
        sent = None
        while True:
            changed, screen = self._changed, self._screens[role]
            yield {"event": "alive", "data": "yes"} if screen == sent else {"data": screen}
            sent = screen
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _SECONDS_BETWEEN_SIGNS_OF_LIFE)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._board.store.tidy()
