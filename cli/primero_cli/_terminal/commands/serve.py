"""`primero serve`."""

import io
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct

from primero._game.english import listed
from primero._reports.text import Line
from primero_cli._terminal.options import Db, open_log
from primero_cli._terminal.output import show, show_json, tell, warn

_USUAL_PORT = 8526
_NO_PHONE = (
    "No phone has come yet. It must be on the same Wi-Fi or hotspot as this computer. A "
    "firewall, a VPN or a guest network can keep it out: allow Python in the firewall, or use a "
    "phone's hotspot."
)


def serve(
    lan: Annotated[
        bool,
        typer.Option(
            "--lan", help="Let phones on the same Wi-Fi join, and print QR codes for them."
        ),
    ] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The network address to listen on.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="The port to listen on. Give 0 for any free one.")
    ] = _USUAL_PORT,
    other_names: Annotated[
        list[str] | None,
        typer.Option(
            "--allow-host", metavar="NAME", help="Let phones reach this computer by this name."
        ),
    ] = None,
    new_keys: Annotated[
        bool, typer.Option("--new-keys", help="Make new links. The old ones stop working.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open the scorer's link on this computer.")] = True,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the two links as JSON, and open no browser.")
    ] = False,
    db: Db = None,
) -> None:
    """It needs no internet. It prints two links: one for the scorekeeper, and one for those who
    only watch.

    Example:
      primero serve --lan
    """
    from primero_cli._web.server.running import Options, serve

    log = open_log(db)
    announcer = _Announcer(
        log.file.path, lan=lan, is_private=not (lan or host), as_json=as_json, browser=browser
    )
    serve(log, Options(host, port, lan, other_names or (), new_keys), announcer)


class _Announcer(Struct, frozen=True):
    """Prints what the server has to say."""

    log: Path
    lan: bool
    is_private: bool
    as_json: bool
    browser: bool

    def started(self, links: Mapping[str, str], other_addresses: Sequence[str]) -> None:
        if self.as_json:
            show_json(links)
        else:
            show(self._welcome(links, other_addresses))
        sys.stdout.flush()
        if self.browser and not self.as_json:
            threading.Thread(
                target=_open_in_a_browser, args=(links["scorer"],), daemon=True
            ).start()

    def no_phone_has_come(self) -> None:
        tell(_NO_PHONE)

    def warn(self, message: str) -> None:
        warn(message)

    def _welcome(self, links: Mapping[str, str], other_addresses: Sequence[str]) -> Iterator[Line]:
        for role, words in (("watcher", "For watchers:"), ("scorer", "For the scorer alone:")):
            yield from ([("bold", words)], links[role])
            yield from _qr_code(links[role]) if self.lan else ()
            yield ""
        if other_addresses:
            yield f"If a phone cannot connect, try this link with {listed(other_addresses, 'or')}."
        if self.is_private:
            yield "Only this computer can open these. For phones, add --lan."
        yield f"The log is {self.log}. Ctrl-C stops the server."


def _qr_code(link: str) -> Iterator[Line]:
    """Draws a QR code in its own colours, since a phone may not read one that is reversed."""
    import segno

    drawn = io.StringIO()
    segno.make(link, error="l", micro=False).terminal(drawn, border=2, compact=True)
    return ([("bright_white on black", row)] for row in drawn.getvalue().splitlines())


def _open_in_a_browser(link: str) -> None:
    # With no screen, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    ):
        webbrowser.open(link)
