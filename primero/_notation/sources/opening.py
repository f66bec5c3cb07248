"""Tells what kind of file some bytes are, and gives the lines of each of its parts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from primero._game.syntax import UnreadableError, lazy
from primero._notation.lines import subject_of
from primero._notation.sources.text import (
    ByteSource,
    Warn,
    blocks_of,
    decode_lines,
    decoded,
    lines_of,
)

if TYPE_CHECKING:
    from email.message import EmailMessage, MIMEPart
    from zipfile import ZipFile, ZipInfo

TYPED_UP = (".docx", ".xlsx", ".csv", ".tsv", ".md", ".markdown", ".eml", ".zip")
_READABLE = (".primero", ".txt", *TYPED_UP)
_MEGABYTES_UNZIPPED, _MEGABYTES_OF_A_FILE = 20, 200
_MOST_NESTING = 3
_AS_TEXT = "Type or paste the hands into a text file."
_SAVE_AS = "Save it as .docx, .xlsx, CSV or plain text."
_REFUSED = {
    (b"%PDF-",): f"a PDF. {_AS_TEXT}",
    (b"\x89PNG",): f"a PNG picture. {_AS_TEXT}",
    (b"\xff\xd8\xff",): f"a JPEG picture. {_AS_TEXT}",
    (b"GIF87a", b"GIF89a"): f"a GIF picture. {_AS_TEXT}",
    (b"\xd0\xcf\x11\xe0",): (
        f"an older office document, or has a password. {_SAVE_AS} Save a mail as .eml."
    ),
    (b"{\\rtf",): f"rich text (RTF). {_SAVE_AS}",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"): f"a web page. {_AS_TEXT}",
    (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf"): "an archive. Unpack it first.",
    (b'{"format":',): "a backup of a log, not typed-up hands. `primero merge` takes it.",
}
_OTHER_OFFICE_FILES = {
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "META-INF/manifest.xml": "an OpenDocument file (.ods or .odt)",
    "Index/Document.iwa": "a Numbers or Pages file",
}
_MAILS_FIELDS = lazy(r"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_ONLY_IN_SAVED_MAIL = lazy(r"(?im)^(?:mime-version|content-type|received|message-id):")


class Part(NamedTuple):
    """A run of lines that is numbered from 1: a file, or one of its sheets or attachments."""

    name: str
    lines: Iterable[str]


def is_a_backup(head: bytes) -> bool:
    return head[:16].translate(None, b"\0\xef\xbb\xbf\xfe\xff").startswith(b'{"')


def is_duckdb(head: bytes) -> bool:
    return head[8:12] == b"DUCK"


def parts_of(source: ByteSource, warn: Warn, nesting: int = 0) -> Iterator[Part]:
    """Goes by the content, whatever the name. Plain text is passed on as it arrives."""
    rest = blocks_of(source)
    head = next(rest, b"")
    blocks, fields = chain([head], rest), _MAILS_FIELDS.match(head.decode("latin-1"))
    for marks, what in _REFUSED.items():
        if head.startswith(marks):
            raise UnreadableError(f"This is {what}")
    if is_duckdb(head):
        raise UnreadableError("This is a log, not hands. Name it with --db, or use `merge`.")
    if nesting > _MOST_NESTING:
        raise UnreadableError("This has too many files within files. Save the hands by themselves.")
    if head.startswith(b"PK\x03\x04"):
        with _damaged("zip archive or office document"):
            parts = list(_archive(_whole(blocks), warn))
    elif fields and _ONLY_IN_SAVED_MAIL.search(fields[0]):
        with _damaged("mail"):
            parts = list(_saved_mail(_whole(blocks), warn, nesting))
    else:
        parts = [Part("", lines_of(decoded(blocks, warn)))]
    yield from parts


@contextmanager
def _damaged(kind: str) -> Iterator[None]:
    try:
        yield
    except (UnreadableError, BrokenPipeError):
        raise
    except ImportError:  # The app for a phone leaves those libraries out.
        raise UnreadableError("This kind of file cannot be read here. Paste its text.") from None
    except Exception:  # The libraries raise errors of every type for a file that is broken.
        raise UnreadableError(f"This {kind} is damaged. Save it again.") from None


def _whole(blocks: Iterable[bytes]) -> bytes:
    file = BytesIO()
    for block in blocks:
        if file.write(block) and file.tell() > _MEGABYTES_OF_A_FILE << 20:
            raise UnreadableError(
                f"This file is over the limit of {_MEGABYTES_OF_A_FILE} MB. Leave out its pictures."
            )
    return file.getvalue()


def _within_limits(lines: Iterable[str]) -> Iterator[str]:
    return lines_of(["\n".join(lines)])


def _archive(data: bytes, warn: Warn) -> Iterator[Part]:
    from zipfile import ZipFile

    archive = ZipFile(BytesIO(data))
    members = [one for one in archive.infolist() if not one.filename.startswith(("__MACOSX", "."))]
    xml = [one for one in members if one.filename.endswith((".xml", ".rels", ".vml"))]
    if any(one.filename.startswith("word/") for one in xml):
        from primero._notation.sources.word import word_lines

        yield Part("", _within_limits(word_lines(_unzipped(archive, xml), warn)))
    elif any(one.filename.startswith("xl/workbook.xml") for one in xml):
        from primero._notation.sources.workbook import sheets_of

        sheets = list(sheets_of(_unzipped(archive, members), warn))
        yield from (Part(name * (len(sheets) > 1), _within_limits(own)) for name, own in sheets)
    elif kind := _other_office_file(archive):
        raise UnreadableError(f"This is {kind}, which cannot be read. {_SAVE_AS}")
    else:
        yield _chat(archive, [one for one in members if one.filename.endswith(_READABLE)], warn)


def _other_office_file(archive: "ZipFile") -> str | None:
    names = set(archive.namelist())
    return next((kind for part, kind in _OTHER_OFFICE_FILES.items() if part in names), None)


def _chat(archive: "ZipFile", members: list["ZipInfo"], warn: Warn) -> Part:
    texts = [one for one in members if one.filename.endswith(".txt")]
    chats = [one for one in texts if re.search("_chat.txt$|WhatsApp", one.filename)] or texts
    if len(chats) != 1:
        raise UnreadableError(
            f"This is a zip archive or an office document, but no chat. {_SAVE_AS} If it holds "
            "files of hands, unzip it."
        )
    for other in members:
        if other is not chats[0]:
            warn(f"left {other.filename} unread. Unzip the archive to read it.")
    (text,) = _unzipped(archive, chats).values()
    return Part("", decode_lines(BytesIO(text), warn))


def _unzipped(archive: "ZipFile", members: list["ZipInfo"]) -> dict[str, bytes]:
    if sum(one.file_size for one in members) > _MEGABYTES_UNZIPPED << 20:
        raise UnreadableError(
            f"This unzips to more than the limit of {_MEGABYTES_UNZIPPED} MB. Save it as "
            "plain text."
        )
    parts = {one.filename: archive.open(one).read(one.file_size) for one in members}
    if any(b"<!ENTITY" in part for name, part in parts.items() if not name.endswith(".txt")):
        raise ValueError  # No office program writes one, and it could grow without limit.
    return parts


def _saved_mail(data: bytes, warn: Warn, nesting: int) -> Iterator[Part]:
    from email import message_from_bytes, policy

    mail, attached = message_from_bytes(data, policy=policy.default), list[Part]()
    for file in mail.iter_attachments():
        name, is_mail = (
            file.get_filename() or "attachment",
            file.get_content_maintype() == "message",
        )
        if is_mail or name.lower().endswith(_READABLE):
            content = bytes(file.get_content()) if is_mail else file.get_payload(decode=True)
            assert isinstance(content, bytes)
            inner = parts_of(BytesIO(content), warn, nesting + 1)
            attached += [Part(f"{name} {part.name}".strip(), part.lines) for part in inner]
        else:
            warn(f"left the attachment '{name}' unread.")
    body = _body(mail, warn)
    if not attached or any(re.match(r"(?i)\W*players\W*:", line) for line in body):
        yield Part("", _within_limits(["From:", *body]))  # By that field the reader knows a mail.
    elif play := next(filter(subject_of, body), None):
        warn(f"read the attachments, and left out the mail's own words, such as '{play[:60]}'.")
    yield from attached


def _body(mail: "EmailMessage", warn: Warn) -> list[str]:
    from primero._notation.sources.html_page import html_lines

    plain, html = mail.get_body(("plain",)), mail.get_body(("html",))
    # A plain copy keeps the words that were struck through, and runs a table's cells together.
    if html and (
        not plain or re.search(r"<(s|strike|del|sup|th|td)\b|line-th", html.get_content())
    ):
        return html_lines(html.get_content(), warn)
    if plain is None:
        return []
    text = plain.get_content() if plain.get_content_charset() else _undeclared(plain, warn)
    if plain.get_param("format") == "flowed":  # A line that ends in a space goes on in the next.
        joint = "" if plain.get_param("delsp") == "yes" else " "
        text = re.sub(r"(?<!--) \r?\n(?:>+ ?)?(?=.)", joint, text)
    return list(text.splitlines())


def _undeclared(body: "MIMEPart", warn: Warn) -> str:
    content = body.get_payload(decode=True)
    assert isinstance(content, bytes)
    return "".join(decoded([content], warn))
