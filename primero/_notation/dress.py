"""Takes off what a chat, a mail or Markdown has put round a line. Columns stay where they were."""

import re

from msgspec import Struct

from primero._notation.lines import read_label, subject_of
from primero._syntax import Seating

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
_STAMP = re.compile(
    rf" *(?:[\[(][^\])]{{0,30}}?{_TIME}[^\])]{{0,30}}[\])]"
    rf"|(?P<date>{_DATE}[,،]?[ T](?:[^\W\d]{{1,4}}\.? )?)?{_TIME}(?=[ ,:]|$))[,:]? *(?:[-–—|] +)?",
    re.IGNORECASE,
)
_SENDER = re.compile(r"~? ?([^:：]{1,60})[:：](?: +|$)")
_QUOTE = re.compile(r"(?: *>)+")
_EMPHASIS = re.compile(
    r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,500}?)(?<=[^\s*_])\1(?![^\W_]|\*)"
)
_EMPHASISED_LABEL = re.compile(r"[^:]*[*_`][^\W\d_]")
_EDITED = re.compile(r" *<This message was edited>$", re.IGNORECASE)
_ORNAMENT = re.compile(r" *(?:(?:[-*_=–—] *){3,}|```\w*|~~~\w*) *")
_NOT_A_MESSAGE = re.compile(
    r" *(?:<[^<>]{1,60}>|(?:image|video|audio|sticker|gif|document) omitted"
    r"|(?:you deleted this message|this message was deleted)\.?) *",
    re.IGNORECASE,
)
_MAIL_FIELD = re.compile(r" *(?:from|to|cc|bcc|sent|subject|reply-to) *:", re.IGNORECASE)
_ATTRIBUTION = re.compile(
    r".{0,300}\b(?:wrote|schrieb|a écrit|ha scritto|escribió)\b.{0,80}: *"
    r"| *-+ ?(?:original|forwarded) message ?-+ *",
    re.I,
)
_SIGN_OFF = re.compile(
    r" *(?:--|(?:sent|get outlook) (?:from|with|via|for) .{1,60}"
    r"|(?:(?:best|kind|warm|many|all the) )?"
    r"(?:regards|wishes|thanks|thank you|cheers|best|yours(?: \w+){0,2})[,.!]?(?: [\w ]{1,30})?) *",
    re.IGNORECASE,
)


class Undressed(Struct, frozen=True):
    """`sender` wrote it in a chat. It is `by_the_app` if the chat's program did."""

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


def undressed(line: str, seating: Seating) -> Undressed:
    """`line` must be normalised. One that begins with a seated player's name is left as it is."""
    if any(seating.names_at(line, len(line) - len(line.lstrip()))):
        return Undressed(line)
    quote = _QUOTE.match(line)
    text, sender = _blanked(line, quote.end() if quote else 0), None
    stamp = None if read_label(text, seating) else _STAMP.match(text)
    if stamp:
        text = _EDITED.sub("", _blanked(text, stamp.end()))
        who = None if read_label(text, seating) else _SENDER.match(text, stamp.end())
        if who and not subject_of(who[1]):
            text, sender = _blanked(text, who.end()), who[1].strip()
    if _ORNAMENT.fullmatch(text):
        return Undressed("")
    if not read_label(text, seating) or _EMPHASISED_LABEL.match(text):
        text = without_emphasis(text)
    dated = bool(stamp and (stamp["date"] or "[" in stamp[0]))
    by_the_app = dated and (sender is None or bool(_NOT_A_MESSAGE.fullmatch(text)))
    return Undressed(text, sender, bool(quote), bool(stamp), by_the_app)


class Surroundings:
    """Follows the parts of a mail that are no part of any hand."""

    def __init__(self) -> None:
        self._in_fields = self._signed = self._quoting = False

    def is_mail_field(self, text: str, seating: Seating) -> bool:
        """Such as `From:`, and a `Date:` that follows one."""
        is_date = self._in_fields and text.lstrip().lower().startswith("date:")
        field = _MAIL_FIELD.match(text)
        self._in_fields = is_date or bool(field and not seating.find(field[0].strip(" :")))
        return self._in_fields

    def saw_record(self, line: Undressed) -> None:
        self._signed, self._quoting = False, line.quoted

    def excuses(self, line: Undressed) -> bool:
        """For a line that cannot be read and names no player's action."""
        self._signed |= bool(_SIGN_OFF.fullmatch(line.text))
        is_reply = self._quoting and not line.quoted
        return (
            self._signed or is_reply or line.by_the_app or bool(_ATTRIBUTION.fullmatch(line.text))
        )
