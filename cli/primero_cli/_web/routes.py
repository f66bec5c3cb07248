"""The one table of what the app can ask for. The server and the phone both answer from it."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, get_origin

import msgspec
from msgspec import Struct

from primero_cli._web.screens import (
    corrections,
    hands,
    home,
    practice,
    rules,
    season,
    table,
    treasury,
    uploads,
)
from primero_events import PrimeroError
from primero_events._errors import Hinted

_SMALL_BODY, _BACKUP = 64 << 10, 100 << 20
_SECONDS_FOR_A_FILE = 300


class Route(NamedTuple):
    """A function that answers a request, and how to call it.

    It is given a `Desk`, or `at_the_table` the `Scoreboard`; then the request, as the Struct that
    it declares; and then, for an `upload`, the bytes. The request is in the address, unless `sent`
    as JSON. The limits on `seconds` and `most_bytes` are the server's.
    """

    answer: Callable[..., Struct]
    sent: Literal["address", "json", "upload"] = "address"
    at_the_table: bool = False
    for_watchers: bool = False
    brings_hands: bool = False  # The table must not take those for hands that are being played.
    seconds: int = 60
    most_bytes: int = _SMALL_BODY

    def types(self) -> tuple[type[Struct], type[Struct]]:
        """Gives the Structs of the request and the reply, from the function's annotations."""
        hints = self.answer.__annotations__
        return hints[self.answer.__code__.co_varnames[1]], hints["return"]

    def arguments(self, parameters: Iterable[tuple[str, str]], body: bytes) -> tuple[object, ...]:
        """Reads a request, and gives what `answer` takes after its first argument."""
        kind = self.types()[0]
        if self.sent != "json":
            asked = _from_an_address(kind, list(parameters))
            return (asked, body) if self.sent == "upload" else (asked,)
        try:
            return (msgspec.json.decode(body, type=kind),)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise PrimeroError(
                Hinted("That could not be read. Check what was typed.", f"{error}.")
            ) from None


def _from_an_address(kind: type[Struct], parameters: list[tuple[str, str]]) -> Struct:
    given: dict[str, object] = {}
    for field in msgspec.structs.fields(kind):
        written = [value for name, value in parameters if name == field.encode_name]
        if field.type is bool or get_origin(field.type) is list:
            given[field.name] = bool(written) if field.type is bool else written
        elif written and written[-1]:
            try:
                given[field.name] = msgspec.convert(written[-1], field.type, strict=False)
            except msgspec.ValidationError:
                raise PrimeroError("This link is mistyped or cut short.") from None
    return kind(**given)


def _upload(answer: Callable[..., Struct], brings_hands: bool) -> Route:
    return Route(
        answer, "upload", brings_hands=brings_hands, seconds=_SECONDS_FOR_A_FILE, most_bytes=_BACKUP
    )


ROUTES = {
    "tap": Route(table.tap_answer, "json", at_the_table=True),
    "hand": Route(hands.hand_screen, for_watchers=True),
    "evening": Route(hands.evening_screen, for_watchers=True),
    "home": Route(home.home),
    "evenings": Route(home.evenings),
    "rules": Route(rules.rules_form),
    "guide": Route(rules.guide, for_watchers=True),
    "sample": Route(hands.sample),
    "practice-rules": Route(practice.usual_rules),
    "practise": Route(practice.practise, "json"),
    "practice-replay": Route(practice.practice_replay, "json"),
    "correct": Route(corrections.correct, "json"),
    "compare": Route(corrections.compared, "upload"),
    "check": _upload(uploads.check, brings_hands=False),
    "import": _upload(uploads.import_hands, brings_hands=True),
    "merge": _upload(uploads.merge, brings_hands=True),
    "known": Route(season.known),
    "season": Route(season.season),
    "player": Route(season.player),
    "hands": Route(season.hand_list),
    "page": Route(season.page_file, seconds=_SECONDS_FOR_A_FILE),
    "page-contents": Route(season.page_contents, seconds=_SECONDS_FOR_A_FILE),
    "backup": Route(season.backup_file, seconds=_SECONDS_FOR_A_FILE),
    "accounts": Route(treasury.accounts),
    "pay": Route(treasury.pay, "json"),
    "paid": Route(treasury.pay_listed, "json"),
    "take-back": Route(treasury.take_back, "json"),
    "money": Route(treasury.say_money, "json"),
    "rename": Route(treasury.rename, "json"),
    "verify": Route(treasury.check_receipt, seconds=_SECONDS_FOR_A_FILE),
}
