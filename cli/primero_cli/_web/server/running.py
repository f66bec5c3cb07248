"""Starts the server, says where it is, and stops it."""

import asyncio
import logging
import socket
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

import uvicorn
from msgspec import Struct
from msgspec.structs import asdict

from primero._store.duck import Log
from primero_cli._web.server.addresses import listening_socket, own_addresses, own_names
from primero_cli._web.server.carrier import Carrier
from primero_cli._web.server.guard import Guard
from primero_cli._web.server.live import Live
from primero_cli._web.server.private_files import keys_for
from primero_cli._web.server.workers import Workers
from primero_events._folders import scratch_folder

_ALL_ADDRESSES = "0.0.0.0"
_SECONDS_TO_STOP, _SECONDS_FOR_A_PHONE, _MOST_CONNECTIONS = 1, 30, 400


class Options(Struct, frozen=True):
    host: str | None
    port: int
    lan: bool
    other_names: Sequence[str]
    new_keys: bool


class Announcer(Protocol):
    """Prints what the server has to say, since this package knows nothing of terminals."""

    def started(self, links: Mapping[str, str], other_addresses: Sequence[str]) -> None: ...

    def no_phone_has_come(self) -> None: ...

    def warn(self, message: str) -> None: ...


def serve(log: Log, options: Options, announcer: Announcer) -> None:
    host = options.host or (_ALL_ADDRESSES if options.lan else "127.0.0.1")
    with listening_socket(host, options.port) as listener, scratch_folder() as folder:
        addresses = (own_addresses() or ["127.0.0.1"]) if host in (_ALL_ADDRESSES, "::") else [host]
        asyncio.run(_Serving(log, options, listener, addresses, announcer).run(folder))


class _Serving:
    def __init__(
        self,
        log: Log,
        options: Options,
        listener: socket.socket,
        addresses: list[str],
        announcer: Announcer,
    ) -> None:
        self._log, self._options, self._announcer = log, options, announcer
        self._listener, self._addresses = listener, addresses
        self._live = Live(log, announcer.warn)
        self._keys = keys_for(log.file.path, options.new_keys)

    async def run(self, folder: Path) -> None:
        workers = Workers(self._log.file.path, folder)
        names = own_names([*self._addresses, *self._options.other_names])
        guard = Guard(Carrier(self._live, workers, self._keys.watcher).app(), self._keys, names)
        # The log of requests is off, since every address holds a key.
        config = uvicorn.Config(
            guard,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
            limit_concurrency=_MOST_CONNECTIONS,
        )
        server = uvicorn.Server(config)
        _quieten(server)
        chores = [
            asyncio.create_task(one)
            for one in (
                self._live.keep_up(),
                self._announce(server, guard),
                _stop_with(server, workers),
            )
        ]
        try:
            await server.serve([self._listener])
        finally:
            for chore in chores:
                chore.cancel()
            workers.stop()
            self._live.close()

    def _link(self, key: str, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        return f"http://{host}:{self._listener.getsockname()[1]}/{key}/"

    async def _announce(self, server: uvicorn.Server, guard: Guard) -> None:
        while not server.started:
            await asyncio.sleep(0.01)
        links = {
            role: self._link(key, self._addresses[0]) for role, key in asdict(self._keys).items()
        }
        self._announcer.started(links, self._addresses[1:])
        await asyncio.sleep(_SECONDS_FOR_A_PHONE)
        if self._options.lan and not guard.seen_a_phone:
            self._announcer.no_phone_has_come()


async def _stop_with(server: uvicorn.Server, workers: Workers) -> None:
    """Stops the workers with the server, so that no request is left waiting for slow work."""
    while not server.should_exit:
        await asyncio.sleep(0.05)
    workers.stop()


def _quieten(server: uvicorn.Server) -> None:
    """Silences the web server's log, except for bugs."""

    def is_a_bug(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.ERROR and not server.should_exit

    logging.getLogger("uvicorn.error").addFilter(is_a_bug)
