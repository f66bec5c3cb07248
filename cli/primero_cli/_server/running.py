"""Starts the server, says where it is, and stops it."""

import asyncio
import io
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import uvicorn
from msgspec import Struct
from msgspec.structs import asdict

from primero._english import listed
from primero._history import Log
from primero_cli._output import Line, show, show_json, tell
from primero_cli._server.addresses import listening_socket, own_addresses, own_names
from primero_cli._server.guard import Guard
from primero_cli._server.live import Live
from primero_cli._server.private_files import keys_for
from primero_cli._server.routes import Routes
from primero_cli._server.workers import Workers
from primero_events._folders import scratch_folder

_ALL_ADDRESSES = "0.0.0.0"
_SECONDS_TO_STOP, _SECONDS_FOR_A_PHONE, _MOST_CONNECTIONS = 1, 30, 400
_NO_PHONE = (
    "No phone has come yet. It must be on the same Wi-Fi or hotspot as this computer. A "
    "firewall, a "
    "VPN or a guest network can keep it out: allow Python in the firewall, or use a phone's "
    "hotspot."
)


class Options(Struct, frozen=True):
    host: str | None
    port: int
    lan: bool
    other_names: Sequence[str]
    new_keys: bool
    as_json: bool
    open_browser: bool


def serve(log: Log, options: Options) -> None:
    host = options.host or (_ALL_ADDRESSES if options.lan else "127.0.0.1")
    with listening_socket(host, options.port) as listener, scratch_folder() as folder:
        addresses = (own_addresses() or ["127.0.0.1"]) if host in (_ALL_ADDRESSES, "::") else [host]
        asyncio.run(_Serving(log, options, listener, addresses).run(folder))


class _Serving:
    def __init__(
        self, log: Log, options: Options, listener: socket.socket, addresses: list[str]
    ) -> None:
        self._log, self._options, self._listener, self._addresses = (
            log,
            options,
            listener,
            addresses,
        )
        self._live = Live(log)
        self._keys = keys_for(log.file.path, options.new_keys)

    async def run(self, folder: Path) -> None:
        workers = Workers(self._log.file.path, folder)
        names = own_names([*self._addresses, *self._options.other_names])
        guard = Guard(
            Routes(self._live, workers, folder, self._keys.watcher).app(), self._keys, names
        )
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
        if self._options.as_json:
            show_json(links)
        else:
            show(self._welcome(links))
        sys.stdout.flush()
        if self._options.open_browser and not self._options.as_json:
            threading.Thread(
                target=_open_in_a_browser, args=(links["scorer"],), daemon=True
            ).start()
        await asyncio.sleep(_SECONDS_FOR_A_PHONE)
        if self._options.lan and not guard.seen_a_phone:
            tell(_NO_PHONE)

    def _welcome(self, links: Mapping[str, str]) -> Iterator[Line]:
        for role, words in (("watcher", "For watchers:"), ("scorer", "For the scorer alone:")):
            yield from ([("bold", words)], links[role])
            yield from _qr_code(links[role]) if self._options.lan else ()
            yield ""
        if self._addresses[1:]:
            yield (
                "If a phone cannot connect, try this link with "
                f"{listed(self._addresses[1:], 'or')}."
            )
        if not (self._options.lan or self._options.host):
            yield "Only this computer can open these. For phones, add --lan."
        yield f"The log is {self._log.file.path}. Ctrl-C stops the server."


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


def _open_in_a_browser(link: str) -> None:
    # With no screen, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    ):
        webbrowser.open(link)


def _qr_code(link: str) -> Iterator[Line]:
    """Draws a QR code in its own colours, since a phone may not read one that is reversed."""
    import segno

    drawn = io.StringIO()
    segno.make(link, error="l", micro=False).terminal(drawn, border=2, compact=True)
    return ([("bright_white on black", row)] for row in drawn.getvalue().splitlines())
