"""Takes off what a chat, a mail or Markdown has put round a line. Columns stay where they were."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from primero._notation.lines import read_label, starts, subject_of
from primero._syntax import Seating, lazy

_HALF_OF_DAY = (
    r"(?:[ap]\.? ?m\.?|[上下]午|午[前後]|오[전후]|[صم]|凌晨|早上|中午|晚上|nachm\.|vorm\.|uhr|h)"
)
_TIME = (
    rf"(?:{_HALF_OF_DAY} ?)?(?:\d{{1,2}}(?:[:.h]| h )\d\d(?:[:.]\d\d)?|\d{{1,2}}(?= ?[ap]\.?m\b))"
    rf"(?: ?{_HALF_OF_DAY}(?!\w))?"
)
_DATE = (
    r"(?:\w{2,10}\.?,? )?(?:\d{1,4}[-./年년 ]{1,2}(?:\d{1,2}|[^\W\d]{3,10})"
    r"[-./月월, ]{1,2}\d{1,4}[.日일]?"
    r"(?: г\.)?|[^\W\d]{3,10}\.? \d{1,2},? \d{4})"
)
_STAMP = lazy(
    rf" *(?:[\[(][^\])]{{0,30}}?{_TIME}[^\])]{{0,30}}[\])]"
    rf"|(?P<date>{_DATE}[,،]?[ T](?:[^\W\d]{{1,4}}\.? )?)?{_TIME}(?=[ ,:]|$))[,:]? *(?:[-–—|] +)?",
    re.IGNORECASE,
)
_SENDER = lazy(r"(?:~? ?([^:：<]{1,60})[:：]|<([^<>]{1,60})>)(?: +|$)")
_SENDER_ABOVE = lazy(  # As Telegram and Slack have it, with the message on the next line.
    r" *([^\W\d][^:\[\d]{0,60}?)"
    r"(?:, \[[^\]]{0,30}\d:\d\d[^\]]{0,10}\]| +\d\d?:\d\d(?: ?[ap]m)?):? *",
    re.IGNORECASE,
)
_ABOUT_THE_GROUP = r"\D*\b(?:left|joined|added|removed|changed|created|pinned)\b\D*"
_NOTICE = lazy(rf"{_ABOUT_THE_GROUP}| *(?:[^\s\d]+ +){{4,}}\D*", re.IGNORECASE)
RULE = "## ---"  # A line across the page may part two hands, as a heading does.
_QUOTE = lazy(r"(?: *>)+")
_EMPHASIS = lazy(r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,500}?)(?<=[^\s*_])\1(?![^\W_]|\*)")
_EMPHASISED_LABEL = lazy(r"[^:]*[*_`][^\W\d_]")
_EDITED = lazy(r" *<This message was edited>$", re.IGNORECASE)
_ORNAMENT = lazy(r" *(?:(?:[-*_=–—] *){3,}|```\w*|~~~\w*) *")
_NOT_A_MESSAGE = lazy(
    r" *(?:<[^<>]{1,60}>|(?:image|video|audio|sticker|gif|document) omitted"
    r"|(?:you deleted this message|this message was deleted)\.?) *",
    re.IGNORECASE,
)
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


class StrippedLine(Struct, frozen=True):
    """A line without its markup, and who sent it: a `sender`, or the chat's own app."""

    text: str
    sender: str | None = None
    quoted: bool = False
    stamped: bool = False
    by_the_app: bool = False


def _blanked(text: str, end: int) -> str:
    return " " * end + text[end:]


def without_emphasis(text: str) -> str:
    for _ in range(2):  # Italics can lie inside bold.
        text = _EMPHASIS.sub(
            lambda found: f"{' ' * len(found[1])}{found[2]}{' ' * len(found[1])}", text
        )
    return text


def is_about_the_group(text: str) -> bool:
    return bool(re.fullmatch(_ABOUT_THE_GROUP, text, re.IGNORECASE))


def strip_markup(line: str, seating: Seating) -> StrippedLine:
    """Removes a normalised line's chat or mail markup, unless it begins with a seated name."""
    if (
        (over := _SENDER_ABOVE.fullmatch(line))
        and not subject_of(over[1])
        and not read_label(line, seating)
    ):
        return StrippedLine("", over[1].strip(), stamped=True)
    quote = _QUOTE.match(line)
    if any(any(seating.names_at(line, start)) for start in starts(line)):
        return StrippedLine(line, quoted=bool(quote))
    text, sender = _blanked(line, quote.end() if quote else 0), None
    stamp = None if read_label(text, seating) else _STAMP.match(text)
    if stamp:
        text = _EDITED.sub("", _blanked(text, stamp.end()))
        who = None if read_label(text, seating) else _SENDER.match(text, stamp.end())
        if who and not subject_of(who[1] or who[2]):
            text, sender = _blanked(text, who.end()), (who[1] or who[2]).strip()
    if _ORNAMENT.fullmatch(text):
        return StrippedLine("" if "`" in text or "~" in text else RULE)
    if not read_label(text, seating) or _EMPHASISED_LABEL.match(text):
        text = without_emphasis(text)
    is_notice = _NOT_A_MESSAGE.fullmatch(text) if sender else _NOTICE.fullmatch(text)
    return StrippedLine(text, sender, bool(quote), bool(stamp), bool(stamp and is_notice))


class Surroundings:
    """Follows the parts of a mail or a chat that are no part of any hand."""

    def __init__(self) -> None:
        self._in_fields = self._in_a_mail = self.signed = False
        self._sender: str | None = None

    def with_sender(self, line: StrippedLine) -> StrippedLine:
        """A message's later lines are its sender's too."""
        if line.stamped:
            self._sender = line.sender
        return replace(line, sender=self._sender) if self._sender else line

    def is_mail_field(self, text: str, seating: Seating, coming: Iterable[str]) -> bool:
        """Says whether it is a mail's own field, such as `From:`, or a `Date:` not the hand's."""
        is_date = (
            self._in_fields and _DATE_FIELD.match(text) and any(map(_DATE_FIELD.match, coming))
        )
        field = _MAIL_FIELD.match(text)
        self._in_fields = bool(is_date or (field and not seating.find(field[0].strip(" :"))))
        self._in_a_mail |= self._in_fields
        return self._in_fields

    def saw_record(self, line: StrippedLine) -> None:
        self.signed = False
        self._in_a_mail |= line.quoted

    def may_skip(self, line: StrippedLine) -> bool:
        """Says whether a line that cannot be read may be passed over as talk."""
        self.signed |= not line.sender and bool(_SIGN_OFF.fullmatch(line.text))
        return (
            self.signed
            or self._in_a_mail
            or line.by_the_app
            or bool(_ATTRIBUTION.fullmatch(line.text))
        )
