"""Finds hands in a log: by id, by the first parts of ids, or as `last`."""

import os
import re
from collections.abc import Sequence

from msgspec.structs import replace

from primero._books import Filter, Ledger, Season, Summary
from primero._game.english import counted, suggestion
from primero._game.syntax import normalised
from primero._store import Records, Store, Stream, damaged, in_season_order
from primero_events import PrimeroError
from primero_events._errors import Hinted

_HANDS_TO_SUGGEST_FROM = 500
_PAYMENT_LINE = re.compile(
    r"(.+?)(?: \(voided\))?#[0-9]+"
)  # The id of one that is written in a hand.


class NoSuchHandError(PrimeroError):
    pass


def find(
    records: Records, selector: str, to_correct: bool = False, even_voided: bool = False
) -> list[int]:
    """Gives the keys of `last`, of an id, or of the first parts of ids in the order played.

    `last` is the last hand. Only for a correction can it be a payment, to take that back.
    """
    wanted = normalised(selector)
    if wanted == "last":
        if last := records.latest(1, with_payments=to_correct):
            return [last[0].key]
        raise NoSuchHandError("The log has no hands, so there is no 'last'.")
    found = records.listed_under(wanted)
    if to_correct and not found and (line := _PAYMENT_LINE.fullmatch(wanted)):
        return find(records, line[1], to_correct, even_voided=True)
    exact = [hand for hand in found if hand.id == wanted]
    best = max(exact, key=lambda hand: (not hand.voided, hand.key), default=None)
    if best and (even_voided or not best.voided):
        return [best.key]
    if live := [hand for hand in found if not hand.voided]:
        return [hand.key for hand in in_season_order(live)]
    if best:
        sentence = f"The hand '{selector}' was voided."
        raise NoSuchHandError(
            Hinted(sentence, "`primero history` still shows it, and `void --undo` brings it back.")
        )
    raise _not_found(records, selector)


def _not_found(records: Records, selector: str) -> NoSuchHandError:
    recent = records.latest(_HANDS_TO_SUGGEST_FROM, with_payments=True)
    names = [name for hand in recent for name in (hand.id, hand.evening.game or hand.id)]
    near = suggestion(normalised(selector), names)
    what = "hand in the log" if os.path.exists(selector) else "file and no hand in the log"  # noqa: PTH110
    sentence = f"There is no {what} called '{selector}'.{near}"
    return NoSuchHandError(Hinted(sentence, "" if near else "`primero list` shows the hands."))


def find_all(
    records: Records, selectors: Sequence[str | int], with_voided: bool = False
) -> list[int]:
    """Finds these hands, or all. `with_voided` adds those whose purse lines still count."""
    if not selectors:
        return records.all_keys(with_voided)
    keys = [
        key for one in selectors for key in ([one] if isinstance(one, int) else find(records, one))
    ]
    for name in (normalised(one) for one in selectors if with_voided and isinstance(one, str)):
        under = records.listed_under(name)
        keys += [hand.key for hand in under if hand.voided and hand.counts and hand.id != name]
    return keys


def find_one(
    records: Records, selector: str, to_correct: bool = False, even_voided: bool = False
) -> Stream:
    keys = find(records, selector, to_correct, even_voided)
    if len(keys) > 1:
        raise PrimeroError(f"'{selector}' names {counted(len(keys), 'hand')}. Give one hand's id.")
    return load_all(records, keys)[0]


def load_all(records: Records, keys: Sequence[int]) -> list[Stream]:
    """Loads hands that a look-up has found, and so must be there."""
    streams = records.load(keys)
    if gone := set(keys).difference(stream.key for stream in streams):
        raise damaged(min(gone), "its events are gone")
    return streams


def live_stream(store: Store, key: int) -> Stream:
    with store.reading() as records:
        found = records.load([key])
    if not found or found[0].voided:
        raise NoSuchHandError("There is no such hand in the log. It may have been voided.")
    return found[0]


def newest_stream(store: Store) -> Stream | None:
    with store.reading() as records:
        return next(iter(records.load([hand.key for hand in records.latest(1)])), None)


def season_in(records: Records, chosen: Filter) -> Season:
    ledger = records.ledger()
    return Season.chosen(ledger, chosen, lambda: summaries_in(records, ledger, chosen))


def summaries_in(
    records: Records, ledger: Ledger, chosen: Filter, latest: int | None = None
) -> list[Summary]:
    """Summarises the chosen hands. One whose debts have been paid is settled."""
    if not ledger.hand_debts:
        return records.summaries(chosen, latest)
    by_verdict = chosen.verdict in ("disputed", "settled")
    found = (
        records.summaries(replace(chosen, verdict=None))
        if by_verdict
        else records.summaries(chosen, latest)
    )
    hands = [one for one in map(ledger.as_listed, found) if chosen.verdict in (None, one.verdict)]
    return hands[-latest:] if latest else hands
