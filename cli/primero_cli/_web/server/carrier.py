"""Carries the routes over HTTP, and says who may use each."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route as Address
from starlette.types import Receive, Scope, Send

from primero._club.session import Scoreboard
from primero._pages import quoted
from primero._reports.text import json_text
from primero_cli._web.routes import ROUTES, Route
from primero_cli._web.screens.table import watched_at
from primero_cli._web.screens.uploads import is_a_log
from primero_cli._web.server.guard import refusal
from primero_cli._web.server.live import MOST_STREAMS, Live
from primero_cli._web.server.querying import SQL_ROUTES
from primero_cli._web.server.workers import BusyError, Job, Workers
from primero_cli._web.shell import app_files, shell
from primero_events import PrimeroError
from primero_events._errors import without_hint

Handler: TypeAlias = Callable[[Request], Awaitable[Response]]
_SECONDS_FOR_A_BODY = 30
_LARGEST_TEXT = 5 << 20
_ASSET_TYPES = {"js": "text/javascript", "css": "text/css"}


def _too_large(most: int) -> HTTPException:
    return HTTPException(413, f"That is more than the limit of {most >> 10:,} KB.")


async def _body(request: Request, most: int) -> bytes:
    if int(request.headers.get("content-length", 0)) > most:
        raise _too_large(most)
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise _too_large(most)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    if len(body) > _LARGEST_TEXT and not is_a_log(bytes(body[:16])):
        raise _too_large(_LARGEST_TEXT)
    return bytes(body)


def _address(path: str, handler: Handler, method: str = "GET", watchers: bool = False) -> Address:
    async def respond(request: Request) -> Response:
        if not watchers and request.scope["role"] != "scorer":
            raise HTTPException(403, "A watcher's link cannot do that.")
        try:
            return await handler(request)
        except PrimeroError as error:
            raise HTTPException(
                503 if isinstance(error, BusyError) else 400, quoted(without_hint(error))
            ) from None

    return Address(path, respond, methods=[method])


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(request.headers, error.detail, error.status_code)


async def _shell(watchers_key: str, request: Request) -> Response:
    # A link that the scorer shares must not hold the scorer's key.
    return HTMLResponse(shell(request.scope["role"], "served.js", f"../{watchers_key}/"))


async def _asset(request: Request) -> Response:
    file = app_files().get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    return Response(file.read_bytes(), media_type=_ASSET_TYPES[file.suffix[1:]])


class _Following(EventSourceResponse):
    """A stream of the table. It is counted from its first moment, since many can come at once."""

    def __init__(self, live: Live, role: str) -> None:
        if live.streams[role] >= MOST_STREAMS[role]:
            raise BusyError("Too many pages are following the table.")
        super().__init__(live.events(role), send_timeout=_SECONDS_FOR_A_BODY)
        self._streams, self._role = live.streams, role
        self._streams[role] += 1

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._streams[self._role] -= 1


class Carrier:
    def __init__(self, live: Live, workers: Workers, watchers_key: str) -> None:
        self._live, self._workers, self._watchers_key = live, workers, watchers_key
        self._watchers_turn = asyncio.Semaphore()  # So that one worker is always the scorer's.

    def app(self) -> Starlette:
        addresses = [
            _address("/", partial(_shell, self._watchers_key), watchers=True),
            _address("/assets/{name}", _asset, watchers=True),
            _address("/api/live", self._stream, watchers=True),
        ]
        for name, route in (ROUTES | SQL_ROUTES).items():
            method = "GET" if route.sent == "address" else "POST"
            addresses.append(
                _address(f"/api/{name}", partial(self._answer, route), method, route.for_watchers)
            )
        app = Starlette(routes=addresses, exception_handlers={HTTPException: _refusal})
        app.router.redirect_slashes = False
        return app

    async def _stream(self, request: Request) -> Response:
        return _Following(self._live, request.scope["role"])

    async def _answer(self, route: Route, request: Request) -> Response:
        body = b"" if route.sent == "address" else await _body(request, route.most_bytes)
        arguments = route.arguments(request.query_params.multi_items(), body)
        if route.at_the_table:
            answer = await self._live.tap(lambda board: route.answer(board, *arguments))
            return Response(
                json_text(answer),
                409 if answer.error and not answer.held else 200,
                media_type="application/json",
            )
        if route.brings_hands:
            await self._live.at_the_table(Scoreboard.keep_to_its_evening)
        if request.scope["role"] == "scorer":
            reply = await self._workers.do(Job(route, arguments))
        else:
            async with self._watchers_turn:
                watched = await self._live.at_the_table(watched_at)
                reply = await self._workers.do(Job(route, arguments, watched))
        if route.sent == "json":
            self._live.look_again()
        if isinstance(reply, str):
            return Response(reply, media_type="application/json")
        return FileResponse(
            reply.path, filename=reply.name, background=BackgroundTask(reply.path.unlink)
        )
