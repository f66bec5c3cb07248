"""`primero serve`: a skin on the session and the page, for phones."""

from primero_cli._server.running import Options, serve
