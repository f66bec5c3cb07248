"""Runs slow work in other processes, where it cannot hold up a tap and can be stopped."""

import asyncio
import multiprocessing
import os
import secrets
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from primero._club import Club, OtherLog
from primero._reports.text import json_text
from primero._store import MemoryStore
from primero._store.duck import Log, LogStore
from primero_cli._web.desk import Desk, Download, Watched
from primero_cli._web.routes import Route
from primero_events import PrimeroError
from primero_events._errors import without_hint

_WORKERS, _MOST_WAITING = 2, 16
_MOST_BYTES = 3 << 30


class BusyError(PrimeroError):
    pass


class Job(NamedTuple):
    route: Route
    arguments: tuple[object, ...]
    watched: Watched | None = None


class WrittenFile(NamedTuple):
    """A download that a worker has written. Whoever sends it deletes it."""

    name: str
    path: Path


class WorkerDesk(Desk):
    """The log, for one worker. `folder` is the worker's own."""

    def __init__(self, log: Path, folder: Path) -> None:
        self._log, self._folder = Log(log), folder
        self._copied: object = None
        super().__init__(LogStore(self._log))

    def run(self, job: Job) -> str | WrittenFile:
        """Gives the reply as JSON, or as a file."""
        # Each job gets a new store, since the log may have been replaced in between.
        self.club, self.watched = Club(LogStore(self._log)), job.watched
        reply = job.route.answer(self, *job.arguments)
        if not isinstance(reply, Download):
            return json_text(reply)
        path = self._folder / secrets.token_hex(8)
        try:
            with path.open("w", encoding=reply.encoding, newline="") as file:
                file.writelines(reply.texts)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return WrittenFile(reply.name, path)

    def copy(self) -> Log:
        path = self._folder / "copy.duckdb"
        if self._copied != self._log.file.signature():
            self._copied = self._log.file.copy_to(path)
        return Log(path)

    def reader(self) -> Club:
        return Club(self.copy() if self._log.file.exists() else MemoryStore())

    def log_in(self, data: bytes) -> OtherLog:
        path = self._folder / "theirs.duckdb"
        try:
            path.write_bytes(data)
            return OtherLog("The log", Log(path).runs())
        finally:
            path.unlink(missing_ok=True)


def _work(pipe: Connection, log: Path, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server stops its workers itself.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    desk = WorkerDesk(log, folder)
    with suppress(EOFError, OSError):
        while job := pipe.recv():
            pipe.send(_outcome(job, desk))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _outcome(job: Job, desk: WorkerDesk) -> str | WrittenFile | PrimeroError:
    try:
        return desk.run(job)
    except PrimeroError as error:
        return PrimeroError(without_hint(error))  # Its own kind may not pass through a pipe.
    except MemoryError:
        return PrimeroError("That needs too much memory.")
    except OSError as error:
        return PrimeroError(f"That could not be done: {error.strerror}.")


class _Worker:
    """A process that is started by its first job, and again after one had to be stopped."""

    def __init__(self, log: Path, folder: Path) -> None:
        folder.mkdir()
        self._places = log, folder
        self._process: Any = None

    def do(self, job: Job) -> str | WrittenFile:
        seconds = job.route.seconds
        if not (self._process and self._process.is_alive()):
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_work, args=(theirs, *self._places), daemon=True)
            self._process.start()
            theirs.close()
        try:
            self._pipe.send(job)
            if not self._pipe.poll(seconds):
                self.stop()
                raise PrimeroError(f"That took more than {seconds:g} seconds, and was stopped.")
            answer: str | WrittenFile | PrimeroError = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise PrimeroError(
                "That could not be finished. The server's window may say why."
            ) from None
        if isinstance(answer, PrimeroError):
            raise answer
        return answer

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()


class Workers:
    def __init__(self, log: Path, folder: Path) -> None:
        self._all = [_Worker(log, folder / str(number)) for number in range(_WORKERS)]
        self._idle, self._waiting = asyncio.LifoQueue[_Worker](), 0
        self._stopped = False
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def do(self, job: Job) -> str | WrittenFile:
        if self._waiting >= _MOST_WAITING:
            raise BusyError("The server is busy. Try again in a moment.")
        self._waiting += 1
        try:
            worker = await self._idle.get()
        finally:
            self._waiting -= 1
        if self._stopped:
            self._idle.put_nowait(worker)
            raise BusyError("The server is stopping.")
        # Even if the caller gives up, the worker is free only once its job is over.
        running = asyncio.get_running_loop().run_in_executor(None, worker.do, job)
        running.add_done_callback(lambda _: self._idle.put_nowait(worker))
        return await asyncio.shield(running)

    def stop(self) -> None:
        self._stopped = True
        for worker in self._all:
            worker.stop()
