"""The hand, the evening and the season for a browser: as one file, or in pieces for a server."""

from primero_cli._page.export import page

__all__ = ["page"]
