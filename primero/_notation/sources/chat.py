"""Takes a chat's times, senders and notices off its lines. Columns stay where they were."""

import re
from collections.abc import Iterable

from msgspec import Struct

from primero._game.forms import FORMS
from primero._game.syntax import Cursor, Seating, lazy, normalised
from primero._notation.boundaries import NEXT_WORDS
from primero._notation.lines import read_label, starts, subject_of, verb_at
from primero._notation.sources.chat_dates import (
    Sent,
    is_a_divider,
    month_comes_first,
    names_a_day,
    when_sent,
)
from primero._notation.sources.markdown import blanked, without_markdown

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
_WHEN = rf"(?:{_DATE}[,،]? |[^\W\d]{{2,12}} )?(?:[^\W\d]{{1,5}}\.? ){{0,2}}{_TIME}"
_BARE_TIME = lazy(
    rf"[\[(]?(?:{_DATE}[,،]? |(?:today|yesterday|\w{{3,6}}day) (?:at )?)?{_TIME}[\])]?", re.I
)
# A figure is part of a name only after two letters, since `p2` and `stakes 5` are play.
_SENDERS_NAME = r"[^\W\d](?:[^:\[\d]|(?<=[^\W\d]{2})\d{1,6}(?![\d:])){0,60}"
_NAME_AFTER_THE_TIME = lazy(rf"(\[[^\]]{{4,30}}?{_TIME}\]) +({_SENDERS_NAME})", re.I)  # Teams
_SENDER_ABOVE = lazy(  # With the message on the next line.
    r"([^:\[]{1,60}?), \[[^\]]{0,30}\d:\d\d[^\]]{0,10}\]:?"  # Telegram
    rf"|([^:\[]{{1,60}}?) — {_WHEN}"  # Discord
    rf"|({_SENDERS_NAME}?) {{1,9}}\[?\d\d?:\d\d(?: ?[ap]m)?\]?:?",  # Slack
    re.IGNORECASE,
)
_NAME = lazy(_SENDERS_NAME)
_FORWARDED = lazy(r"\[forwarded from ([^\]]{1,60})\]", re.IGNORECASE)
_IN_REPLY = lazy(r"\[in reply to [^\]]{1,100}\]|—|today|yesterday", re.IGNORECASE)
_ABOUT_THE_GROUP = lazy(r"\b(?:left|joined|added|removed|changed|created|pinned)\b", re.I)
_PHONE_OR_TITLE = lazy(r'\+\d[\d ()-]{5,20}|["“„«][^"“”»]{1,100}["“”»]')
_IPHONES_NOTICE = ": \u200e"  # WhatsApp there begins its own words with this invisible mark.
_QUOTE = lazy(r"(?: *>)+")
_EDITED = lazy(
    r"(?<=\S) {1,9}(?:<[^\W\d][^<>\d]{5,60}>"
    r"|[(\[](?:edited|modificato|modifié|bearbeitet|editado|bewerkt)[)\]])(?= *$)",
    re.IGNORECASE,
)
_NOT_A_MESSAGE = lazy(
    r"<[^<>]{1,100}>|\[[^\[\]]{1,60}\]|[^()]{1,100}\.\w{2,4} \([^()]{1,30}\)|null"
    r"|(?:image|video|audio|sticker|gif|document) omitted"
    r"|(?:you deleted this message|this message was deleted)\.?",
    re.IGNORECASE,
)
_MOST_SENDERS = 200


class Message(Struct, frozen=True):
    """A line without its markup, and who sent it: a `sender`, or the chat's own app."""

    text: str
    sender: str | None = None
    depth: int = 0  # How many times it is quoted.
    stamped: bool = False
    by_the_app: bool = False
    needs_a_name: bool = False  # Its source names who plays, and names nobody here.


def is_about_the_group(text: str) -> bool:
    return not re.search(r"\d", _PHONE_OR_TITLE.sub("", text)) and bool(
        _ABOUT_THE_GROUP.search(text)
    )


def _blanked_to(text: str, end: int) -> str:
    return " " * end + text[end:]


class Chat:
    """Follows who is writing. A message's later lines are its sender's too."""

    def __init__(self) -> None:
        self.senders: dict[str, None] = {}
        self._sender: str | None = None
        self._named_above = False
        self._stamp = ""  # The latest time of a message that has a date in it.
        self._month_first: bool | None = None
        self._has_looked_ahead = False
        self._depth = 0  # That of the present message's first line.

    def read(self, written: str, line: str, seating: Seating, coming: Iterable[str]) -> Message:
        """Reads a line, given as it was `written` and normalised."""
        quote = _QUOTE.match(line)
        text, depth = (_blanked_to(line, quote.end()), quote[0].count(">")) if quote else (line, 0)
        if self._heads_a_message(text.strip(), depth, seating, coming):
            return Message("", self._sender, depth, stamped=True)
        if any(any(seating.names_at(line, start)) for start in starts(line)):
            return self._message(line, depth)
        stamp = None if read_label(text, seating) else _STAMP.match(text)
        if stamp:
            self._note_the_date(stamp[0])
            text = self._after_the_sender(_blanked_to(text, stamp.end()), stamp, depth, seating)
            if inner := _QUOTE.match(text):
                text, depth = _blanked_to(text, inner.end()), depth + 1
        text = without_markdown(text, seating)
        if self._sender:
            is_notice = _IPHONES_NOTICE in written or bool(_NOT_A_MESSAGE.fullmatch(text.strip()))
        else:
            words = _PHONE_OR_TITLE.sub("someone", text)
            is_talk = not re.search(r"\d", words) and len(words.split()) > 3
            is_notice = bool(stamp) and (is_talk or is_about_the_group(text))
        return self._message(text, depth, bool(stamp), is_notice)

    def _note_the_date(self, stamp: str) -> None:
        if names_a_day(stamp):
            self._stamp, order = stamp, month_comes_first([stamp])
            self._month_first = self._month_first if order is None else order

    def when(self, later_lines: Iterable[str]) -> Sent | None:
        """Says when the latest message was sent. Later ones may show which figure is the month."""
        if not self._stamp:
            return None
        if self._month_first is None and not self._has_looked_ahead:
            texts = (normalised(line).strip(" >") for line in later_lines)
            found = (_STAMP.match(text) or _SENDER_ABOVE.fullmatch(text) for text in texts)
            self._month_first = month_comes_first(stamp[0] for stamp in found if stamp)
            self._has_looked_ahead = True
        return when_sent(self._stamp, self._month_first)

    def quotes_another(self, message: Message) -> bool:
        return bool(self.senders) and message.depth > self._depth

    def _message(self, text: str, depth: int, stamped: bool = False, app: bool = False) -> Message:
        edited = _EDITED.search(text) if self.senders or stamped else None
        if edited and not read_label(text, None):
            text = _EDITED.sub(blanked, text)
        return Message(text, self._sender, depth, stamped, app, bool(self.senders))

    def _begin(self, sender: str | None, depth: int, above: bool) -> None:
        self._sender, self._depth, self._named_above = sender and sender.strip(), depth, above
        if self._sender and len(self.senders) < _MOST_SENDERS:
            self.senders[self._sender] = None

    def _heads_a_message(
        self, text: str, depth: int, seating: Seating, coming: Iterable[str]
    ) -> bool:
        """Says whether a line only tells who writes the next, or when."""
        if is_a_divider(text) and not seating.find(text.partition(" ")[0]):
            below = _line_below(coming)
            if self.senders or _SENDER_ABOVE.fullmatch(below.strip()):
                self._note_the_date(text)
                return True
            return False
        if _BARE_TIME.fullmatch(text) or (self._named_above and _IN_REPLY.fullmatch(text)):
            self._note_the_date(text)
            return True
        found = _SENDER_ABOVE.fullmatch(text) or _FORWARDED.fullmatch(text)
        name = found[found.lastindex or 0] if found else None
        if not found and (after := _NAME_AFTER_THE_TIME.fullmatch(text)):
            name = after[2] if names_a_day(after[1]) and _signs(after[2], seating, coming) else None
        elif not found and _is_a_name(text, seating):
            later = (normalised(one).strip(" >") for one in coming)
            time = next((one for one in later if one not in ("", "—")), "")
            name = text if _BARE_TIME.fullmatch(time) else None
        if not name or subject_of(name) or _is_play(name, seating) or read_label(text, seating):
            return False
        self._note_the_date(text.replace(name, "", 1))
        self._begin(name, depth, above=True)
        return True

    def _after_the_sender(
        self, text: str, stamp: re.Match[str], depth: int, seating: Seating
    ) -> str:
        who = None if read_label(text, seating) else _SENDER.match(text, stamp.end())
        if who and not subject_of(who[1] or who[2]):
            self._begin(who[1] or who[2], depth, above=False)
            return _blanked_to(text, who.end())
        if not self._named_above:
            self._begin(None, depth, above=False)
        return text


def _line_below(coming: Iterable[str]) -> str:
    return normalised(next((line for line in coming if line.strip()), ""))


def _is_a_name(text: str, seating: Seating) -> bool:
    if not _NAME.fullmatch(text):
        return False
    return bool(seating.find(text)) or not _begins_a_turn(text)


def _begins_a_turn(text: str) -> bool:
    first = re.split(r"[ \d]", text)[0].lower()
    is_short_form = first in NEXT_WORDS or any(first in one.short_forms for one in FORMS.values())
    return is_short_form or bool(verb_at(Cursor(text)))


def _is_play(name: str, seating: Seating) -> bool:
    """Tells `sh QcAs7h4d` or `Anna rt5`, with a time after it, from a sender such as `Kit2`."""
    has_a_figure = re.search(r"\d", name) and not seating.find(name)
    return bool(has_a_figure) and any(map(_begins_a_turn, name.split()))


def _signs(name: str, seating: Seating, coming: Iterable[str]) -> bool:
    """Says whether the words after a time are a sender's name, and not a mistyped message."""
    below = _line_below(coming)
    looks_so = seating.find(name) or not any(word[0].islower() for word in name.split()[1:])
    return bool(looks_so and below and _is_a_name(name, seating)) and not _STAMP.match(below)


def may_begin_a_turn(text: str, seating: Seating) -> bool:
    """Says whether a line begins with a player's name, a verb or a short form."""
    first = text.split()[0]
    return bool(subject_of(text) or (first[1:] and seating.find(first))) or _begins_a_turn(text)
