"""The server's addresses, and who may use each."""

import asyncio
import datetime
import re
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Struct
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from primero._club.session import Scoreboard, Tap
from primero._notation import is_a_backup, is_duckdb
from primero._reports.text import json_text
from primero._store import Side, Store
from primero._store.duck import Filter, MergeChoices
from primero_cli._terminal.options import day, title
from primero_cli._web.screens.advice import without_commands
from primero_cli._web.screens.corrections import Correction, compared
from primero_cli._web.screens.hands import Watched, evening_screen, hand_screen, watched_at
from primero_cli._web.screens.typed_up import Purpose
from primero_cli._web.server import browsing, changing, querying, treasury
from primero_cli._web.server.guard import refusal
from primero_cli._web.server.live import MOST_STREAMS, Live
from primero_cli._web.server.workers import BusyError, JobContext, Workers
from primero_cli._web.shell import app_files, shell
from primero_events import PrimeroError
from primero_events._stream import Money

T = TypeVar("T")
Handler: TypeAlias = Callable[[Request], Awaitable[object]]
_SMALL_BODY, _UPLOAD, _BACKUP = 64 << 10, 5 << 20, 100 << 20
_SECONDS_FOR_A_BODY, _SECONDS_FOR_A_VIEW, _SECONDS_FOR_A_FILE = 30, 60, 300
_ASSET_TYPES = {"js": "text/javascript", "css": "text/css"}


class _Query(Struct):
    query: str


def _json(value: object, status: int = 200) -> Response:
    return Response(json_text(value), status, media_type="application/json")


def _too_large(most: int) -> HTTPException:
    return HTTPException(413, f"That is more than the limit of {most >> 10:,} KB.")


def _chosen(request: Request, name: str, choices: Any) -> Any:
    written = request.query_params.get(name) or None
    if written not in (None, *get_args(choices)):
        raise PrimeroError(f"In this address, '{name}' cannot be that.")
    return written


async def _body(request: Request, most: int) -> bytes:
    too_large = _too_large(most)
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
            raise HTTPException(
                503 if isinstance(error, BusyError) else 400, without_commands(str(error))
            ) from None
        return answer if isinstance(answer, Response) else _json(answer)

    return Route(path, respond, methods=[method])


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


async def _questions(_: Request) -> object:
    return {"questions": querying.questions()}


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


class Routes:
    def __init__(self, live: Live, workers: Workers, folder: Path, watchers_key: str) -> None:
        self._watchers_key = watchers_key
        self._live, self._workers, self._folder = live, workers, folder
        self._watchers_turn = asyncio.Semaphore()  # So that one worker is always the scorer's.

    def app(self) -> Starlette:
        routes = [
            _route("/", partial(_shell, self._watchers_key), watchers=True),
            _route("/assets/{name}", _asset, watchers=True),
            _route("/api/live", self._stream, watchers=True),
            _route("/api/hand", self._hand, watchers=True),
            _route("/api/evening", self._evening, watchers=True),
            _route("/api/tap", self._tap, "POST"),
            _route("/api/correct", partial(self._posted, Correction, changing.correct), "POST"),
            _route("/api/season", partial(self._filtered, browsing.season)),
            _route("/api/hands", partial(self._filtered, browsing.hands)),
            _route("/api/questions", _questions),
            _route("/api/sql", self._sql, "POST"),
            _route("/api/sql.csv", self._csv),
            _route("/api/check", partial(self._upload, False), "POST"),
            _route("/api/import", partial(self._upload, True), "POST"),
            _route("/api/page", self._page),
            _route("/api/backup", self._backup),
            _route("/api/compare", self._compare, "POST"),
            _route("/api/known", lambda _: self._workers.do(browsing.known, _SECONDS_FOR_A_VIEW)),
            _route("/api/player", self._player),
            _route("/api/accounts", self._accounts),
            _route("/api/pay", partial(self._posted, treasury.Paying, treasury.pay), "POST"),
            _route(
                "/api/rename", partial(self._posted, changing.Renaming, changing.rename), "POST"
            ),
            _route("/api/merge", self._merge, "POST"),
            _route("/api/verify", self._verify),
        ]
        app = Starlette(routes=routes, exception_handlers={HTTPException: _refusal})
        app.router.redirect_slashes = False
        return app

    async def _stream(self, request: Request) -> Response:
        return _Following(self._live, request.scope["role"])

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

    async def _posted(
        self, kind: type[T], job: Callable[[T, JobContext], object], request: Request
    ) -> object:
        posted = partial(job, await _decoded(request, kind))
        answer = await self._workers.do(posted, _SECONDS_FOR_A_VIEW)
        self._live.look_again()
        return answer

    async def _compare(self, request: Request) -> object:
        text = (await _body(request, _SMALL_BODY)).decode(errors="replace")
        job = partial(_on_the_store, partial(compared, _number(request, "ref"), text))
        return await self._workers.do(job, _SECONDS_FOR_A_VIEW)

    async def _player(self, request: Request) -> object:
        job = partial(browsing.player, request.query_params.get("name", ""))
        return await self._workers.do(job, _SECONDS_FOR_A_VIEW)

    async def _accounts(self, request: Request) -> object:
        job = partial(treasury.accounts, _filter(request).game, _chosen(request, "money", Money))
        return await self._workers.do(job, _SECONDS_FOR_A_VIEW)

    async def _verify(self, request: Request) -> object:
        job = partial(treasury.verify, request.query_params.get("receipt") or None)
        return await self._workers.do(job, _SECONDS_FOR_A_FILE)

    async def _merge(self, request: Request) -> object:
        given = request.query_params
        answers: dict[str, Side] = {
            key: side for side in get_args(Side) for key in given.getlist(side)
        }
        choices = MergeChoices(None, title(given.get("table")), answers)
        job = partial(changing.merge, await _body(request, _BACKUP), choices, "preview" in given)
        await self._live.at_the_table(Scoreboard.keep_to_its_evening)
        return await self._workers.do(job, _SECONDS_FOR_A_FILE)

    async def _upload(self, importing: bool, request: Request) -> object:
        data = await _body(request, _BACKUP)
        if len(data) > _UPLOAD and not (is_a_backup(data) or is_duckdb(data)):
            raise _too_large(_UPLOAD)
        purpose: Purpose = (_chosen(request, "as", Purpose) or "add") if importing else "check"
        job = partial(changing.read_upload, data, purpose)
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
