"""Lets a request in only with its link's key, from this server's own pages."""

import secrets
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec.structs import asdict
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from primero._pages import document, tag
from primero_cli._web.server.private_files import Keys

_NO_LONGER_VALID = "This link has been replaced, or is mistyped. Ask the scorer for the new one."
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",  # The key is in the address.
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def refusal(asked_with: Headers, why: str, status: int) -> Response:
    """Answers a script in JSON, and a person who has followed a link with a page."""
    if "text/html" in asked_with.get("accept", ""):
        return HTMLResponse(document("Primero", None, tag("p", why), None), status)
    return JSONResponse({"error": why}, status)


class Guard:
    """Passes on the path after the key, with the link's `role` in the scope."""

    def __init__(self, app: ASGIApp, keys: Keys, names: Collection[str]) -> None:
        self._app, self._keys, self._names = app, keys, names
        self.seen_a_phone = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        key, slash, rest = scope["path"].removeprefix("/").partition("/")
        role = self._role_of(key)
        if why := self._refusal(scope, role if slash else None):
            await refusal(Headers(scope=scope), why, 403)(scope, receive, send_guarded)
            return
        self.seen_a_phone |= bool(scope["client"] and scope["client"][0] != scope["server"][0])
        await self._app({**scope, "path": f"/{rest}", "role": role}, receive, send_guarded)

    def _role_of(self, key: str) -> str | None:
        given = key.encode(errors="replace")
        for role, own in asdict(self._keys).items():
            if secrets.compare_digest(given, own.encode()):
                return role
        return None

    def _refusal(self, scope: Scope, role: str | None) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_own(host, scope["server"][0]):
            return "The server does not go by this name. Use the link that its window shows."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return "A page from elsewhere may not use this server."
        return None if role else _NO_LONGER_VALID

    def _is_own(self, host: str, own_address: str) -> bool:
        """Says whether a host is this computer's own. Another site could point its name here."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return (
                name in self._names
                or name == own_address.removeprefix("::ffff:")
                or ip_address(name).is_loopback
            )
        except ValueError:
            return False
