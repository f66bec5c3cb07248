"""Follows the parts of a pasted mail that are no part of any hand: fields, talk and signature."""

import re
from collections.abc import Iterable

from primero._game.syntax import Seating, lazy
from primero._notation.sources.chat import Message

_DATE_FIELD = lazy(r"[> *]*date *:", re.IGNORECASE)
_MAIL_FIELD = lazy(r" *(?:from|to|cc|bcc|sent|subject|reply-to) *:", re.IGNORECASE)
_ATTRIBUTION = lazy(
    r".{0,300}\b(?:wrote|schrieb|a écrit|ha scritto|escribió)\b.{0,80}: *"
    r"| *-+ ?(?:original|forwarded) message ?-+ *",
    re.I,
)
_SIGN_OFF = lazy(
    r" *(?:--|(?:sent|get outlook) (?:from|with|via|for) .{1,60}"
    r"|(?:(?:best|kind|warm|many|all the) )?"
    r"(?:regards|wishes|thanks|thank you|cheers|best|yours(?: \w+){0,2})[,.!]?(?: [\w ]{1,30})?) *",
    re.IGNORECASE,
)


class Mail:
    def __init__(self) -> None:
        self._in_fields = self._in_a_mail = self.signed = False

    def is_field(self, text: str, seating: Seating, coming: Iterable[str]) -> bool:
        """Says whether it is a mail's own field, such as `From:`, or a `Date:` not the hand's."""
        is_date = (
            self._in_fields and _DATE_FIELD.match(text) and any(map(_DATE_FIELD.match, coming))
        )
        field = _MAIL_FIELD.match(text)
        self._in_fields = bool(is_date or (field and not seating.find(field[0].strip(" :"))))
        self._in_a_mail |= self._in_fields
        return self._in_fields

    def saw_record(self, line: Message) -> None:
        self.signed = False
        self._in_a_mail |= line.depth > 0

    def may_skip(self, line: Message) -> bool:
        """Says whether a line that cannot be read may be passed over as talk."""
        self.signed |= not line.sender and bool(_SIGN_OFF.fullmatch(line.text.strip()))
        return self.signed or self._in_a_mail or bool(_ATTRIBUTION.fullmatch(line.text.strip()))
