"""`primero serve`."""

from typing import Annotated

import typer

from primero_cli._options import Db, open_log

_USUAL_PORT = 8526


def serve(
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in, and print QR codes.")
    ] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="0 takes any free port.")
    ] = _USUAL_PORT,
    other_names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="Another name for this computer."),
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
    """It needs no internet. One link keeps score and browses, and the other only watches.

    Example:
      primero serve --lan
    """
    from primero_cli import _server

    options = _server.Options(host, port, lan, other_names or (), new_keys, as_json, browser)
    _server.serve(open_log(db), options)
