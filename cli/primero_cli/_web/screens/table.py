"""What the scorer and the watchers are shown of the table."""

import datetime
from collections import Counter
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from primero import Hand
from primero._books import payments_in
from primero._club.session import (
    Button,
    Caution,
    HeldTapError,
    Scoreboard,
    Table,
    TakenBack,
    Tap,
    advice_in_taps,
    any_line,
    between_hands,
    buttons_for,
    buy_ins_for,
    table_lines,
    totals_button,
)
from primero._game.hands import evening_key_of, has_play, judge_hand
from primero._game.referee import Audit
from primero._notation import step_text
from primero._pages import (
    Flag,
    HandData,
    among,
    flags_data,
    hand_data,
    hand_title,
    key_view,
    money_view,
    quoted,
    result_view,
    table_data,
    tag,
)
from primero._reports.changes import foreseen_lines
from primero._reports.text import safe
from primero._study import Replay, Spectator
from primero_cli._web.desk import Watched
from primero_cli._web.screens.corrections import told_in, without_hints
from primero_cli._web.screens.seats import TableData, line_for_a_screen, table_as_it_stands
from primero_events import Header, PrimeroError
from primero_events._errors import without_hint


class Usual(Struct):
    """What the form that begins an evening is filled in with: last time's, and today's date."""

    players: list[str]
    game: str
    table: str
    currency: str
    money: str
    venue: str
    date: datetime.date
    rules: str
    buy_in: str


class ScorerScreen(Struct):
    """The table as the scorer sees it. It has no `hand` until there are players.

    Its `evening_is` "on" while the table is shown; an "old" one waits for the scorer's word.
    """

    version: str
    usual: Usual
    known: list[str]
    evening_is: Literal["on", "old", "ended", "not begun"] = "not begun"
    findings: list[Flag] = []
    hand: TableData | None = None
    evening: int | None = None
    last: str | None = None
    outcome: str | None = None
    advice: str = ""
    buttons: list[Button] = []
    at_once: Button | None = None
    totals: Button | None = None
    any_line: list[Button] = []
    table_lines: list[Button] = []
    between_hands: list[Button] = []
    unpaid: bool = False
    can_undo: bool = False
    revision: int = 0
    # The server numbers its screens within each of its runs, so that a page can ignore a late one.
    run: str | UnsetType = UNSET
    serial: int | UnsetType = UNSET


class TapAnswer(Struct, omit_defaults=True):
    """What came of a tap. If it was not taken, `error` says why, and perhaps in which `field`."""

    screen: ScorerScreen
    warnings: list[str]
    said: list[str]
    receipt: str | None = None
    error: str | None = None
    field: str | None = None
    preview: str | None = None  # What the tap would do. It waits for the scorer to agree.
    held: bool = False  # Whether it came so soon after another scorer's that it must be confirmed.


class WatcherScreen(Struct, omit_defaults=True):
    hand: HandData | None = None
    evening: int | None = None
    finished: str | None = None  # It changes with whatever the evening's finished hands show.


def tap_answer(board: Scoreboard, tap: Tap) -> TapAnswer:
    before = board.session.hand()
    try:
        if before and (foreseen := board.foresee(tap)):
            lines = foreseen_lines(without_hints(foreseen), before.header.currency, in_detail=False)
            return TapAnswer(scorer_screen(board), [], [], preview=told_in(lines, before).html)
        answer = board.take(tap)
    except PrimeroError as error:
        field = getattr(error, "field", None)
        why, held = quoted(without_hint(error)), isinstance(error, HeldTapError)
        return TapAnswer(scorer_screen(board), [], [], error=why, field=field, held=held)
    return TapAnswer(
        screen=scorer_screen(board),
        warnings=[quoted(without_hint(caution.text)) for caution in answer.all_of(Caution)],
        said=[
            safe(_taken_back(undone, before, board.session.hand()))
            for undone in answer.all_of(TakenBack)
        ],
        receipt=board.receipt() if tap.end else None,
    )


def _taken_back(undone: TakenBack, before: Hand | None, now: Hand | None) -> str:
    if undone.steps or not (before and now):
        return f"Took back: {'; '.join(map(line_for_a_screen, undone.steps)) or 'the players'}."
    if before.id != now.id:
        return f"Back at {hand_title(now.header).lower()}."
    what = "change of players" if before.header.players != now.header.players else "last change"
    return f"Took back the {what}."


def scorer_screen(board: Scoreboard) -> ScorerScreen:
    session = board.session
    table, known = session.table(), session.known_players()
    screen = ScorerScreen(board.version(), _usual(table), known)
    if table is None:
        return screen
    hand, state, ref = table.hand, table.state, session.logged.key if session.logged else 0
    buttons, at_once = buttons_for(table)
    return replace(
        screen,
        evening_is="ended" if board.ended else "old" if board.is_from_another_day() else "on",
        hand=table_as_it_stands(ref, table),
        evening=session.a_hand_of_the_evening(),
        last=safe(f"{len(hand.steps)}. {step_text(hand.steps[-1])}") if hand.steps else None,
        findings=flags_data(session.open_findings()),
        outcome=_outcome(board, table, ref) if table.over else None,
        advice=safe(advice_in_taps(table)),
        buttons=[*buttons, *buy_ins_for(table)],
        at_once=at_once,
        totals=totals_button(state),
        any_line=any_line(state),
        table_lines=table_lines(state),
        between_hands=between_hands(state, known),
        unpaid=has_play(hand) and not table.over,
        can_undo=board.can_undo(),
        revision=session.revision(),
    )


def _as_paid(board: Scoreboard, audit: Audit) -> Audit:
    """Takes off an audit's debts what has been paid.

    If the hand is the last thing logged, nothing can have been, and a tap is spared the ledger.
    """
    latest = board.session.latest
    if not (latest and audit.transfers and audit.firm):
        return audit
    with board.store.reading() as records:
        is_the_last = records.head()[0] == latest.revision and not payments_in(latest.hand)
        return audit if is_the_last else records.ledger().as_paid(audit)


def _outcome(board: Scoreboard, table: Table, ref: int) -> str:
    judgement, currency = judge_hand(table.hand), table.hand.header.currency
    audit = _as_paid(board, judgement.audit)
    so_far = ", as far as it was recorded" if audit.partial and audit.verdict == "clean" else ""
    ask = tag("a.button", "Before anyone pays: look for a slip", href=f"#hand={ref}")
    results = sorted((-one.result, one.name) for one in table.balances)
    nets = ", ".join(f"{name} {-loss:{'+' if loss else ''}}" for loss, name in results)
    with among(table.hand.header.players):
        verdict = tag(f"strong.{audit.verdict}", f"{audit.verdict.capitalize()}{so_far}.")
        is_disputed = audit.verdict == "disputed"
        money = money_view(audit, currency, ref, table.hand.header.money)
        parts = (
            *((verdict, money, ask) if is_disputed else ()),  # A debt is never below the fold.
            tag("div.verdict", None if is_disputed else verdict, " ", result_view(judgement)),
            None if is_disputed else money,
            tag("p.quiet", f"The evening: {nets}."),
        )
        return str(tag("div.outcome", parts))


def _usual(table: Table | None) -> Usual:
    header = table.hand.header if table else Header(())
    # Those who begin again on the same day have their purses already.
    last_time = table.balances if table and header.date != datetime.date.today() else ()
    amounts = Counter(sorted(player.bought for player in last_time))
    bought = max(amounts, key=amounts.__getitem__, default=0)  # Of equally usual ones, the lowest.
    return Usual(
        players=list(header.players),
        game=header.game or "",
        table=header.table or "",
        currency=header.currency or "",
        money=header.money or "",
        venue=header.venue or "",
        date=datetime.date.today(),
        rules=header.rules,
        buy_in=str(bought or ""),
    )


def watcher_screen(board: Scoreboard) -> WatcherScreen:
    table = board.session.table()
    if table is None:
        return WatcherScreen()
    hand = table.hand
    if table.over:
        replay = Replay(hand, odds=False, purses=table.purses)
        ref = board.session.latest.key if board.session.latest else 0
        data = hand_data(ref, replay, _as_paid(board, replay.judgement.audit))
    else:
        data = table_data(0, Spectator(hand, table.purses))
    return WatcherScreen(
        hand=replace(data, key=key_view(hand.header.rules)),
        evening=board.session.a_hand_of_the_evening(),
        finished=f"{hand.id} {table.over} {board.session.revision(finished=not table.over)}",
    )


def watched_at(board: Scoreboard) -> Watched:
    hand, logged = board.session.hand(), board.session.logged
    if hand is None:
        raise PrimeroError("No hand has been played yet.")
    return Watched(evening_key_of(hand.header), logged.key if logged else None)
