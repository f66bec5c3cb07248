"""The jobs that read hands, evenings and seasons."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from primero._english import counted
from primero._evening import Summary, summary_of, tallies
from primero._hands import EveningKey, evening_key_of, judge_hand
from primero._history import Filter, backup, summaries
from primero._notation import step_text
from primero._session import is_paid_out
from primero._streams import FollowedEvening, NoSuchHandError, Stream, as_counted, live_stream
from primero._study import Replay
from primero_cli._page import (
    Data,
    evening_title,
    evening_view,
    hand_data,
    hands_table,
    key_view,
    page,
    panel,
    season_view,
    tag,
    viewpoints,
)
from primero_cli._server.workers import JobContext
from primero_cli._views.audit_report import MENDS_TO_SHOW
from primero_events import PrimeroError

_MOST_HANDS_IN_A_LIST, _MOST_HANDS_ON_A_PAGE = 300, 3_000


class Watched(NamedTuple):
    """The only evening that a watcher may see, and the key of the hand that is on the table."""

    evening_key: EveningKey
    on_the_table: int | None


def _shown(evening: FollowedEvening, watched: Watched | None) -> list[Stream]:
    """A hand is over for watchers once it is paid out, or the table has left it for another."""
    live = [stream for stream in evening.streams if not stream.voided]
    newest = max((stream.key for stream in live), default=0)
    return [
        one
        for one in live
        if watched is None
        or (one.revision < newest and one.key != watched.on_the_table)
        or is_paid_out(one.hand)
    ]


def _evening_of(context: JobContext, ref: int, watched: Watched | None) -> FollowedEvening:
    evening_key = evening_key_of(live_stream(context.store, ref).hand.header)
    if watched and watched.evening_key != evening_key:
        raise NoSuchHandError("A watcher's link shows only the evening that is being played.")
    return context.log.evening(evening_key)


def hand(
    ref: int, start: int, tries: Sequence[str], watched: Watched | None, context: JobContext
) -> Data:
    """With `tries`, the branch that they make after step `start`."""
    evening = _evening_of(context, ref, watched)
    shown = _shown(evening, watched)
    refs = [None, *(stream.key for stream in shown), None]
    if ref not in refs:
        raise NoSuchHandError("This hand is still being played.")
    place = refs.index(ref)
    stream = shown[place - 1]
    header = stream.hand.header
    replay = Replay(stream.hand, purses=evening.tally_before(ref, header.currency).purses)
    replay = replay.branch(start, tries) if tries else replay
    audit = replay.judgement.audit if tries else replay.searched
    what_if = {"id": f"What if: {audit.hand}"} if tries else {}
    return (
        hand_data(ref, replay, audit)
        | what_if
        | {
            "evening": ref,
            "previous": refs[place - 1],
            "next": refs[place + 1],
            "key": str(key_view(header.rules)),
            "views": viewpoints(replay),
            "revision": stream.revision,
            "lines": list(map(step_text, replay.hand.steps)),
            "mends": min(MENDS_TO_SHOW, len(audit.mends or ())),
            "owing": bool(audit.transfers),
        }
    )


def evening(ref: int, watched: Watched | None, context: JobContext) -> Data:
    followed = _evening_of(context, ref, watched)
    shown = _shown(followed, watched)
    if not shown:
        return {
            "title": followed.evening_key.id,
            "html": str(tag("p.panel", "No hand is over yet.")),
        }
    keys = {stream.key for stream in shown}
    counted_hands = as_counted(replace(one, voided=one.key not in keys) for one in followed.streams)
    hands = [summary_of(one.key, one.hand, judge_hand(one.hand)) for one in shown]
    reckonings = [tally.reckoning() for tally in tallies(counted_hands)]
    return {"title": evening_title(hands[0]), "html": str(evening_view(reckonings, hands))}


def _chosen(context: JobContext, chosen: Filter, latest: int | None = None) -> list[Summary]:
    return summaries(context.copy(), chosen, latest) if context.log.file.exists() else []


def season(chosen: Filter, context: JobContext) -> Data:
    evenings = defaultdict[EveningKey, list[Summary]](list)
    for summary in _chosen(context, chosen):
        evenings[summary.evening_key].append(summary)
    by_ref = {hands[0].ref: hands for hands in evenings.values()}
    return {"html": str(season_view(by_ref) if by_ref else tag("p.panel", "No hands match."))}


def hands(chosen: Filter, context: JobContext) -> Data:
    found = _chosen(context, chosen, _MOST_HANDS_IN_A_LIST)
    heading = (
        f"The last {len(found)} hands"
        if len(found) == _MOST_HANDS_IN_A_LIST
        else counted(len(found), "hand")
    )
    return {"html": str(panel(heading, hands_table(found[::-1], whole_ids=True), looks="wide"))}


def page_file(chosen: Filter, evening_ref: int | None, path: Path, context: JobContext) -> None:
    if evening_ref:
        streams = _shown(_evening_of(context, evening_ref, None), None)
    else:
        found = _chosen(context, chosen, _MOST_HANDS_ON_A_PAGE + 1)
        if len(found) > _MOST_HANDS_ON_A_PAGE:
            raise PrimeroError(
                f"Choose at most {_MOST_HANDS_ON_A_PAGE:,} hands, or use `primero export`."
            )
        streams = context.copy().each_at([summary.ref for summary in found]) if found else []
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page(stream.hand for stream in streams))


def backup_file(path: Path, context: JobContext) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(backup(context.copy(), lambda _: None))
