"""Keeps a user's text as text, wherever it is shown."""

import re
from collections.abc import Collection
from typing import TypeAlias

import msgspec

# Plain text, or pieces of text each with a style of rich's.
Line: TypeAlias = str | list[tuple[str, str]]
_BEYOND_ASCII = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_CONTROLS = re.compile(f"[\x00-\x09\x0b-\x1f{_BEYOND_ASCII}]")
_CONTROLS_IN_JSON = re.compile(f"[{_BEYOND_ASCII}]")
_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RUNS = rf"((?<=Note: )(?=.*{_LETTER}).*|{_LETTER}+(?:[ \u200c'\"-]{_LETTER}+)*)"


def safe(text: str) -> str:
    """Spells out the characters that would steer a terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def plain(line: Line) -> str:
    return safe(line if isinstance(line, str) else "".join(text for _, text in line))


def json_text(value: object) -> str:
    text = _encode(value).decode()
    if text.isascii() and "\x7f" not in text:
        return text
    return _CONTROLS_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def with_runs(text: str, before: str, after: str, names: Collection[str] = ()) -> str:
    """Puts these round each right-to-left name or coin, and round the whole of such a note."""
    if text.isascii():
        return text
    whole = (name for name in names if name in text and re.search(_LETTER, name))
    pattern = "".join(f"{re.escape(name)}|" for name in sorted(whole, key=len, reverse=True))
    return re.sub(f"(?s){pattern}{_RUNS}", lambda run: f"{before}{run[0]}{after}", text)


def isolated(text: str, names: Collection[str] = ()) -> str:
    """Marks off right-to-left text, so that a terminal keeps the line in order."""
    return with_runs(text, "\u2068", "\u2069", names)
