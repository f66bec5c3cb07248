"""What a browser is shown of a logged hand, and of its evening."""

from msgspec import Struct, field
from msgspec.structs import asdict, replace

import primero
from primero._books import TalliesByEvening, summary_of
from primero._club import Import, NoSuchHandError, live_stream
from primero._club.session import Button, rulings_for, side_pot_button, totals_button
from primero._game.hands import evening_key_of, judge_hand, kind_of
from primero._mends import with_leftovers
from primero._notation import step_text
from primero._pages import (
    HandData,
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
    MemoryStore,
    Store,
    Stream,
    as_counted,
    evening_in,
    evening_receipt,
)
from primero._study import Replay
from primero_cli._web.desk import Desk, Ref, Watched
from primero_cli._web.screens.corrections import VersionData, versions_data


class HandWanted(Struct):
    """A hand; or with `tries`, the branch that they make after step `start`."""

    ref: Ref = 0
    start: Ref = field(default=0, name="from")
    tries: list[str] = field(default_factory=list, name="try")
    review: bool = False


class EveningWanted(Struct):
    ref: Ref = 0  # Of any of its hands.


class HandScreen(HandData, kw_only=True, omit_defaults=True):
    """A hand to replay. The fields from `offers` on are for the scorer alone."""

    revision: int
    lines: list[str]
    mends: int
    owing: bool
    firm: bool
    totals: Button
    dispute: int | None
    offers: list[str] | None = None
    side_pot: Button | None = None
    rulings: list[Button] | None = None
    versions: list[VersionData] | None = None
    header: dict[str, str | int] | None = None


class EveningScreen(Struct):
    """An evening. It is `only_here` if a phone has the only copy of some of it."""

    title: str
    html: str
    receipt: str | None
    only_here: bool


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


def hand_screen(desk: Desk, wanted: HandWanted) -> HandScreen:
    store, watched, ref = desk.club.store, desk.watched, wanted.ref
    tries = () if watched else wanted.tries
    if kind_of(live_stream(store, ref).hand) == "payments":
        raise NoSuchHandError("That is a payment, and no hand. The accounts list it.")
    evening = evening_around(store, ref, watched)
    shown = _shown(evening, watched)
    if watched is None:  # The scorer can open buy-ins too, to correct them.
        shown = [one for one in evening.live() if one in shown or one.key == ref]
    refs = [None, *(stream.key for stream in shown), None]
    if ref not in refs:
        raise NoSuchHandError("This hand is still being played.")
    place = refs.index(ref)
    stream = shown[place - 1]
    header = stream.hand.header
    tally = evening.tally_before(ref, header.currency)
    replay = Replay(stream.hand, odds=kind_of(stream.hand) == "hand", purses=tally.purses)
    if replay.judgement.audit.transfers:
        replay.with_audit(desk.club.ledger().as_paid(replay.judgement.audit))
    replay = replay.branch(wanted.start, tries) if tries else replay
    audit = replay.judgement.audit if tries else with_leftovers(replay.searched, tally.last)
    errors = (one.step for one in audit.findings if one.severity == "error")
    mends = list(enumerate(audit.mends or (), 1))[:MENDS_TO_SHOW]
    screen = HandScreen(
        **asdict(hand_data(ref, replay, audit, wanted.review)),
        revision=stream.revision,
        lines=list(map(step_text, replay.hand.steps)),
        mends=len(mends),
        owing=bool(audit.transfers),
        firm=audit.firm and audit.money_is_known,
        totals=totals_button(replay.judgement.state),
        dispute=next(errors, None) if audit.verdict == "disputed" else None,
    )
    screen.evening, screen.previous, screen.next = ref, refs[place - 1], refs[place + 1]
    screen.key, screen.views = key_view(header.rules), viewpoints(replay)
    if tries:
        screen.id, screen.title = f"What if: {audit.hand}", "What if…"
    if watched is None:
        screen.offers = [f"Mend {number}: {quoted(mend.change)}" for number, mend in mends]
        screen.rulings, screen.versions = rulings_for(replay.judgement.state), versions_data(stream)
        screen.side_pot = side_pot_button(replay.judgement)
        screen.header = {
            "Game": header.game or "",
            "Date": str(header.date or ""),
            "Players": ", ".join(header.players),
            "Dealer": stream.hand.dealer,
            "Rules": header.rules,
            "Carried": header.carried,
            "Money": header.money or "",
        }
    return screen


def evening_screen(desk: Desk, wanted: EveningWanted) -> EveningScreen:
    watched = desk.watched
    followed = evening_around(desk.club.store, wanted.ref, watched)
    shown = _shown(followed, watched)
    keys, key = {stream.key for stream in shown}, followed.evening_key
    counted = as_counted(
        replace(one, voided=True) if kind_of(one.hand) == "hand" and one.key not in keys else one
        for one in followed.streams
    )
    so_far, ledger = TalliesByEvening(), desk.club.ledger()
    for record in counted:
        so_far.add(record)
    if watched:  # The hand in play must not show in the money.
        ledger = ledger.with_evenings(key, so_far.results())
    hands = [ledger.as_listed(summary_of(one.key, one.hand, judge_hand(one.hand))) for one in shown]
    reports = [tally.reckoning(ledger) for tally in so_far.tallies()]
    with desk.club.store.reading() as records:  # A receipt is a hash of hidden cards too.
        receipt = None if watched else evening_receipt(records, followed.streams, desk.phone)
    view = (
        evening_view(key, reports, hands, receipt)
        if reports
        else tag("p.panel", "No hand is over yet.")
    )
    apart = [one for one in followed.live() if kind_of(one.hand) == "purses" and not watched]
    links = (
        tag("a", "; ".join(map(step_text, one.hand.steps)), href=f"#hand={one.key}")
        for one in apart
    )
    more = panel("Buy-ins and counts outside the hands", items("", links)) if apart else None
    only_here = not desk.only_here().isdisjoint(stream.key for stream in followed.streams)
    return EveningScreen(evening_title(key), joined(view, more), receipt, only_here)


def sample(_: Desk, wanted: HandWanted) -> HandScreen:
    """Shows the sample from a store of its own, so that it is never the club's."""
    desk = Desk(MemoryStore())
    desk.club.do(Import([[primero.sample()]]))
    return hand_screen(desk, HandWanted(ref=1, review=wanted.review))
