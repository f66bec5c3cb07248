"""The frame of a page, for the shared file and for the server."""

import html
from importlib.resources import files

from primero_cli._output import safe
from primero_cli._page.markup import Content, Markup, joined, tag

ASSETS = files(__package__) / "assets"


def document(title: str, head: Content, body: Content, scripts: Content) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"{tag('title', Markup(html.escape(safe(title))))}{joined(head)}</head>"
        f"{tag('body', tag('header', tag('h1', title), id='bar'), tag('main', body), scripts)}"
        "</html>\n"
    )
