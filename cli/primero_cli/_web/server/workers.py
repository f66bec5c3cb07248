"""Runs slow work in other processes, where it cannot hold up a tap and can be stopped."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from primero._store.duck import Log, LogStore
from primero_events import PrimeroError

T = TypeVar("T")
_WORKERS, _MOST_WAITING = 2, 16
_MOST_BYTES = 3 << 30


class BusyError(PrimeroError):
    pass


class JobContext:
    """What a job has to work with. `folder` is its worker's own."""

    def __init__(self, log: Path, folder: Path) -> None:
        self.log, self.folder = Log(log), folder
        self._copied: object = None

    @property
    def store(self) -> LogStore:
        """Gives a new one to each job, since the log may have been replaced in between."""
        return LogStore(self.log)

    def copy(self) -> Log:
        """Gives a copy of the log for long reading, which would keep every writer waiting."""
        path = self.folder / "copy.duckdb"
        if self._copied != self.log.file.signature():
            self._copied = self.log.file.copy_to(path)
        return Log(path)


def _work(pipe: Connection, log: Path, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server stops its workers itself.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    context = JobContext(log, folder)
    with suppress(EOFError, OSError):
        while job := pipe.recv():
            pipe.send(_outcome(job, context))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _outcome(job: Callable[[JobContext], object], context: JobContext) -> tuple[object, str | None]:
    try:
        return job(context), None
    except PrimeroError as error:
        return None, str(error)
    except MemoryError:
        return None, "That needs too much memory."
    except OSError as error:
        return None, f"That could not be done: {error.strerror}."


class _Worker:
    """A process that is started by its first job, and again after one had to be stopped."""

    def __init__(self, log: Path, folder: Path) -> None:
        folder.mkdir()
        self._places = log, folder
        self._process: Any = None

    def do(self, job: Callable[[JobContext], object], seconds: float) -> Any:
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
            answer, refusal = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise PrimeroError(
                "That could not be finished. The server's window may say why."
            ) from None
        if refusal:
            raise PrimeroError(refusal)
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

    async def do(self, job: Callable[[JobContext], T], seconds: float) -> T:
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
        running = asyncio.get_running_loop().run_in_executor(None, worker.do, job, seconds)
        running.add_done_callback(lambda _: self._idle.put_nowait(worker))
        answer: T = await asyncio.shield(running)
        return answer

    def stop(self) -> None:
        self._stopped = True
        for worker in self._all:
            worker.stop()
