"""The server's addresses, and who may use each."""

import asyncio
import datetime
import re
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

import msgspec
from msgspec import Struct
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from primero._history import Filter
from primero._session import Scoreboard, Tap
from primero._streams import Store
from primero_cli._options import day
from primero_cli._output import json_text
from primero_cli._page import ASSETS, document, tag
from primero_cli._screens import Watched, evening_screen, hand_screen, watched_at
from primero_cli._server import browsing, changing, querying
from primero_cli._server.live import MOST_STREAMS, Live
from primero_cli._server.workers import BusyError, JobContext, Workers
from primero_events import PrimeroError

T = TypeVar("T")
Handler: TypeAlias = Callable[[Request], Awaitable[object]]
_SMALL_BODY, _UPLOAD = 64 << 10, 5 << 20
_SECONDS_FOR_A_BODY, _SECONDS_FOR_A_VIEW, _SECONDS_FOR_A_FILE = 30, 60, 300
_ASSET_TYPES = {"js": "text/javascript", "css": "text/css"}


class _Query(Struct):
    query: str


def _json(value: object, status: int = 200) -> Response:
    return Response(json_text(value), status, media_type="application/json")


async def _body(request: Request, most: int) -> bytes:
    too_large = HTTPException(413, f"That is more than the limit of {most >> 10:,} KB.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    return bytes(body)


async def _decoded(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await _body(request, _SMALL_BODY), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PrimeroError(f"The request cannot be read: {error}.") from None


def _number(request: Request, name: str) -> int:
    written = request.query_params.get(name, "0")
    if not re.fullmatch("[0-9]{1,18}", written):
        raise PrimeroError(f"In this address, '{name}' must be a number.")
    return int(written)


def _filter(request: Request) -> Filter:
    given = {name: value or None for name, value in request.query_params.items()}.get
    return Filter(
        given("game"),
        given("player"),
        day(given("since")),
        day(given("until")),
        verdict=given("verdict"),
    )


def _route(path: str, handler: Handler, method: str = "GET", watchers: bool = False) -> Route:
    async def respond(request: Request) -> Response:
        if not watchers and request.scope["role"] != "scorer":
            raise HTTPException(403, "A watcher's link cannot do that.")
        try:
            answer = await handler(request)
        except PrimeroError as error:
            raise HTTPException(503 if isinstance(error, BusyError) else 400, str(error)) from None
        return answer if isinstance(answer, Response) else _json(answer)

    return Route(path, respond, methods=[method])


async def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _json({"error": error.detail}, error.status_code)


async def _shell(request: Request) -> Response:
    head = [tag("link", rel="stylesheet", href=f"assets/{name}.css") for name in ("page", "served")]
    body = (
        tag("p", id="banner", role="alert", hidden=""),
        tag(
            "div",
            tag("noscript", "This page needs JavaScript."),
            id="view",
            data_role=request.scope["role"],
        ),
    )
    return HTMLResponse(
        document("Primero", head, body, tag("script", type="module", src="assets/served.js"))
    )


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    found = re.fullmatch(r"[a-z]+\.(js|css)", name)
    if not (found and (ASSETS / name).is_file()):
        raise HTTPException(404)
    return Response((ASSETS / name).read_bytes(), media_type=_ASSET_TYPES[found[1]])


async def _questions(_: Request) -> object:
    return {"questions": querying.questions()}


class Routes:
    def __init__(self, live: Live, workers: Workers, folder: Path) -> None:
        self._live, self._workers, self._folder = live, workers, folder
        self._watchers_turn = asyncio.Semaphore()  # So that one worker is always the scorer's.

    def app(self) -> Starlette:
        routes = [
            _route("/", _shell, watchers=True),
            _route("/assets/{name}", _asset, watchers=True),
            _route("/api/live", self._stream, watchers=True),
            _route("/api/hand", self._hand, watchers=True),
            _route("/api/evening", self._evening, watchers=True),
            _route("/api/tap", self._tap, "POST"),
            _route("/api/correct", self._correct, "POST"),
            _route("/api/season", partial(self._filtered, browsing.season)),
            _route("/api/hands", partial(self._filtered, browsing.hands)),
            _route("/api/questions", _questions),
            _route("/api/sql", self._sql, "POST"),
            _route("/api/sql.csv", self._csv),
            _route("/api/check", partial(self._upload, False), "POST"),
            _route("/api/import", partial(self._upload, True), "POST"),
            _route("/api/page", self._page),
            _route("/api/backup", self._backup),
        ]
        app = Starlette(routes=routes, exception_handlers={HTTPException: _refusal})
        app.router.redirect_slashes = False
        return app

    async def _stream(self, request: Request) -> Response:
        role = request.scope["role"]
        if self._live.streams[role] >= MOST_STREAMS[role]:
            raise BusyError("Too many pages are following the table.")
        return EventSourceResponse(self._live.events(role), send_timeout=_SECONDS_FOR_A_BODY)

    async def _tap(self, request: Request) -> Response:
        answer = await self._live.tap(await _decoded(request, Tap))
        return _json(answer, 409 if "error" in answer else 200)

    async def _view(
        self, request: Request, job: Callable[[Watched | None, Store], object]
    ) -> object:
        """Has a worker make a screen. For a watcher, it is told the only evening to show."""
        if request.scope["role"] == "scorer":
            return await self._workers.do(
                partial(_on_the_store, partial(job, None)), _SECONDS_FOR_A_VIEW
            )
        async with self._watchers_turn:
            watched = await self._live.at_the_table(watched_at)
            return await self._workers.do(
                partial(_on_the_store, partial(job, watched)), _SECONDS_FOR_A_VIEW
            )

    async def _hand(self, request: Request) -> object:
        tries = request.query_params.getlist("try") if request.scope["role"] == "scorer" else []
        return await self._view(
            request, partial(hand_screen, _number(request, "ref"), _number(request, "from"), tries)
        )

    async def _evening(self, request: Request) -> object:
        return await self._view(request, partial(evening_screen, _number(request, "ref")))

    async def _filtered(
        self, job: Callable[[Filter, JobContext], object], request: Request
    ) -> object:
        return await self._workers.do(partial(job, _filter(request)), _SECONDS_FOR_A_VIEW)

    async def _correct(self, request: Request) -> object:
        job = partial(changing.correct, await _decoded(request, changing.Correction))
        return await self._workers.do(job, _SECONDS_FOR_A_VIEW)

    async def _upload(self, importing: bool, request: Request) -> object:
        job = partial(changing.read_upload, await _body(request, _UPLOAD), importing)
        if importing:
            await self._live.at_the_table(Scoreboard.keep_to_its_evening)
        return await self._workers.do(job, _SECONDS_FOR_A_FILE)

    async def _sql(self, request: Request) -> object:
        job = partial(querying.as_table, (await _decoded(request, _Query)).query)
        return await self._workers.do(job, querying.QUERY_SECONDS)

    async def _csv(self, request: Request) -> Response:
        job = partial(querying.as_csv, request.query_params.get("q", ""))
        return await self._download("query.csv", job, querying.QUERY_SECONDS)

    async def _page(self, request: Request) -> Response:
        job = partial(browsing.page_file, _filter(request), _number(request, "evening"))
        return await self._download("primero.html", job, _SECONDS_FOR_A_FILE)

    async def _backup(self, _: Request) -> Response:
        return await self._download(
            f"primero-{datetime.date.today()}.jsonl", browsing.backup_file, _SECONDS_FOR_A_FILE
        )

    async def _download(
        self, name: str, write: Callable[[Path, JobContext], None], seconds: float
    ) -> Response:
        path = self._folder / secrets.token_hex(8)
        try:
            await self._workers.do(partial(write, path), seconds)
        except PrimeroError:
            path.unlink(missing_ok=True)
            raise
        return FileResponse(path, filename=name, background=BackgroundTask(path.unlink))


def _on_the_store(screen: Callable[[Store], object], context: JobContext) -> object:
    return screen(context.store)
