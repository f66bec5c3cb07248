"""What a browser is shown of a logged hand, and of its evening."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from primero._books import summary_of, tallies
from primero._club.session import Scoreboard, rulings_for, totals_button
from primero._game.hands import EveningKey, evening_key_of, judge_hand, kind_of
from primero._mends import with_leftovers
from primero._notation import step_text
from primero._pages import (
    Data,
    evening_title,
    evening_view,
    hand_data,
    items,
    joined,
    key_view,
    panel,
    quoted,
    tag,
    viewpoints,
)
from primero._reports.audits import MENDS_TO_SHOW
from primero._store import (
    FollowedEvening,
    NoSuchHandError,
    Store,
    Stream,
    as_counted,
    evening_in,
    live_stream,
)
from primero._study import Replay
from primero_cli._web.screens.corrections import versions_data
from primero_events import PrimeroError


class Watched(NamedTuple):
    """The only evening that a watcher may see, and the key of the hand that is on the table."""

    evening_key: EveningKey
    on_the_table: int | None


def _shown(evening: FollowedEvening, watched: Watched | None) -> list[Stream]:
    """Lists the hands on show. Watchers see those that are paid out, or that the table has left."""
    live = evening.live()
    newest = max((stream.key for stream in live if stream.line_by_line), default=0)
    return [
        one
        for one in live
        if kind_of(one.hand) == "hand"
        and (
            watched is None
            or (one.revision < newest and one.key != watched.on_the_table)
            or judge_hand(one.hand).paid_out
        )
    ]


def evening_around(store: Store, ref: int, watched: Watched | None) -> FollowedEvening:
    with store.reading() as records:
        found = records.load([ref])
    if not found:
        raise NoSuchHandError("There is no such hand or evening in the log.")
    evening_key = evening_key_of(found[0].hand.header)
    if watched and watched.evening_key != evening_key:
        raise NoSuchHandError("A watcher's link shows only the evening that is being played.")
    return evening_in(store, evening_key)


def hand_screen(
    ref: int, start: int, tries: Sequence[str], watched: Watched | None, store: Store
) -> Data:
    """Gives a hand to replay; or with `tries`, the branch that they make after step `start`."""
    evening = evening_around(store, live_stream(store, ref).key, watched)
    shown = _shown(evening, watched)
    if watched is None:  # The scorer can open buy-ins and payments too, to correct them.
        shown = [one for one in evening.live() if one in shown or one.key == ref]
    refs = [None, *(stream.key for stream in shown), None]
    if ref not in refs:
        raise NoSuchHandError("This hand is still being played.")
    place = refs.index(ref)
    stream = shown[place - 1]
    header = stream.hand.header
    tally = evening.tally_before(ref, header.currency)
    replay = Replay(stream.hand, purses=tally.purses)
    replay = replay.branch(start, tries) if tries else replay
    audit = replay.judgement.audit if tries else with_leftovers(replay.searched, tally.last)
    what_if = {"id": f"What if: {audit.hand}", "title": "What if…"} if tries else {}
    errors = (one.step for one in audit.findings if one.severity == "error")
    mends = list(enumerate(audit.mends or (), 1))[:MENDS_TO_SHOW]
    for_the_scorer = {
        "offers": [f"Mend {number}: {quoted(one.change)}" for number, one in mends],
        "rulings": rulings_for(replay.judgement.state),
        "versions": versions_data(stream),
        "header": {
            "Players": ", ".join(header.players), "Dealer": stream.hand.dealer,
            "Rules": header.rules, "Carried": header.carried, "Money": header.money or "",
        },
    }  # fmt: skip
    return (
        hand_data(ref, replay, audit)
        | what_if
        | ({} if watched else for_the_scorer)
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
            "firm": audit.firm and audit.money_is_known,
            "totals": totals_button(replay.judgement.state),
            "dispute": next(errors, None) if audit.verdict == "disputed" else None,
        }
    )


def evening_screen(ref: int, watched: Watched | None, store: Store) -> Data:
    followed = evening_around(store, ref, watched)
    shown = _shown(followed, watched)
    keys, key = {stream.key for stream in shown}, followed.evening_key
    counted = as_counted(replace(one, voided=one.key not in keys) for one in followed.streams)
    hands = [summary_of(one.key, one.hand, judge_hand(one.hand)) for one in shown]
    reckonings = [tally.reckoning() for tally in tallies(counted)]
    view = (
        evening_view(key, reckonings, hands)
        if reckonings
        else tag("p.panel", "No hand is over yet.")
    )
    apart = [one for one in followed.live() if kind_of(one.hand) == "purses" and not watched]
    links = (
        tag("a", "; ".join(map(step_text, one.hand.steps)), href=f"#hand={one.key}")
        for one in apart
    )
    more = panel("Buy-ins and counts outside the hands", items("", links)) if apart else None
    return {"title": evening_title(key), "html": str(joined(view, more))}


def watched_at(board: Scoreboard) -> Watched:
    hand, logged = board.session.hand(), board.session.logged
    if hand is None:
        raise PrimeroError("No hand has been played yet.")
    return Watched(evening_key_of(hand.header), logged.key if logged else None)
