"""What the scorer and the watchers are shown of the table."""

import datetime

from primero._hands import judge_hand
from primero._notation import step_text
from primero._referee import result
from primero._rules import PRESETS
from primero._session import (
    Caution,
    Scoreboard,
    Table,
    Tap,
    advice_in_taps,
    any_line,
    between_hands,
    buttons_for,
    table_lines,
    totals_button,
)
from primero._study import Replay, Spectator, sheet_of_rules
from primero_cli._output import safe
from primero_cli._page import Data, flags_data, hand_data, key_view, money_view, table_data, tag
from primero_events import Header, PrimeroError


def tap_answer(board: Scoreboard, tap: Tap) -> Data:
    """Takes a tap, and says what came of it. Its `error` says why, if it was not taken."""
    try:
        answer = board.take(tap)
    except PrimeroError as error:
        return {"error": str(error), "screen": scorer_screen(board)}
    closing = board.session.reckoning() if tap.end else None
    return {
        "screen": scorer_screen(board),
        "warnings": [one.text for one in answer.all_of(Caution)],
        "receipt": closing and closing[1],
    }


def scorer_screen(board: Scoreboard) -> Data:
    table, logged = board.session.table(), board.session.logged
    screen: Data = {"version": board.version(), "usual": _usual(table), "findings": []}
    if table is None:
        return screen
    hand, state, ref = table.hand, table.state, logged.key if logged else 0
    replay = Replay(hand, odds=False, purses=table.purses)
    buttons, at_once = buttons_for(table)
    is_old = (
        hand.header.date not in (None, datetime.date.today()) and table.over and not board.in_use
    )
    return screen | {
        "hand": table_data(ref, replay, first=len(hand.steps)),
        "evening": board.session.a_hand_of_the_evening(),
        "stale_evening": board.ended or is_old,
        "last": safe(f"{len(hand.steps)}. {step_text(hand.steps[-1])}") if hand.steps else None,
        "findings": flags_data(board.session.open_findings()),
        "outcome": _outcome(table, ref) if table.over else None,
        "advice": safe(advice_in_taps(table)),
        "buttons": buttons,
        "at_once": at_once,
        "totals": totals_button(state),
        "any_line": any_line(state),
        "table_lines": table_lines(state),
        "between_hands": between_hands(state),
    }


def _outcome(table: Table, ref: int) -> str:
    judgement, currency = judge_hand(table.hand), table.hand.header.currency
    audit = judgement.audit
    so_far = ", as far as it was recorded" if audit.partial and audit.verdict == "clean" else ""
    ask = tag(
        "a.button",
        "Before anyone pays: look for a slip",
        href=f"#hand={ref}&step={len(table.hand.steps)}",
    )
    results = sorted((one.questioned - one.result, one.name) for one in table.balances)
    nets = ", ".join(f"{name} {-loss:{'+' if loss else ''}}" for loss, name in results)
    return str(
        tag(
            "div.outcome",
            tag(
                "p",
                tag(f"strong.{audit.verdict}", f"{audit.verdict.capitalize()}{so_far}. "),
                result(judgement),
            ),
            ask if audit.verdict == "disputed" else None,
            money_view(audit, currency),
            tag("p.quiet", f"The evening: {nets}."),
        )
    )


def _usual(table: Table | None) -> Data:
    """Gives what the form that begins an evening is filled in with."""
    header = table.hand.header if table else Header(())
    sets = {sheet_of_rules(name).rules.text(): name for name in reversed(PRESETS)}
    return {
        "players": ", ".join(header.players),
        "game": header.game or "",
        "table": header.table or "",
        "currency": header.currency or "",
        "money": header.money or "",
        "date": datetime.date.today(),
        "rules": header.rules,
        "sets": [
            *(
                {header.rules: f"as last time: {header.rules}"} | dict(reversed(sets.items()))
            ).items()
        ],
    }


def watcher_screen(board: Scoreboard) -> Data:
    table = board.session.table()
    if table is None:
        return {}
    hand = table.hand
    if table.over:
        replay = Replay(hand, odds=False, purses=table.purses)
        data = hand_data(
            board.session.latest.key if board.session.latest else 0, replay, replay.judgement.audit
        )
    else:
        data = table_data(0, Spectator(hand, table.purses))
    key = {"key": str(key_view(hand.header.rules))}
    return {
        "hand": data | key,
        "evening": board.session.a_hand_of_the_evening(),
        "finished": f"{hand.id} {table.over}",
    }
