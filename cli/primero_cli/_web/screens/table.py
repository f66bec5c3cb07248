"""What the scorer and the watchers are shown of the table."""

import datetime

from primero import Hand
from primero._club.session import (
    Caution,
    Scoreboard,
    Table,
    TakenBack,
    Tap,
    advice_in_taps,
    any_line,
    between_hands,
    buttons_for,
    buy_ins_for,
    coins_left,
    table_lines,
    totals_button,
)
from primero._game.hands import has_play, judge_hand
from primero._game.rules import PRESETS
from primero._notation import step_text
from primero._pages import (
    Data,
    among,
    flags_data,
    hand_data,
    key_view,
    money_view,
    result_view,
    table_data,
    tag,
    with_suits,
)
from primero._reports.text import safe
from primero._study import Replay, Spectator, sheet_of_rules
from primero_cli._web.screens.advice import each_without_commands, without_commands
from primero_events import Header, PrimeroError


def tap_answer(board: Scoreboard, tap: Tap) -> Data:
    """Takes a tap, and says what came of it. Its `error` says why, if it was not taken."""
    before = board.session.hand()
    try:
        answer = board.take(tap)
    except PrimeroError as error:
        return {
            "error": without_commands(str(error)),
            "screen": scorer_screen(board),
            "field": getattr(error, "field", None),
        }
    closing = board.session.reckoning() if tap.end else None
    return {
        "screen": scorer_screen(board),
        "warnings": each_without_commands(one.text for one in answer.all_of(Caution)),
        "receipt": closing and closing[1],
        "said": [safe(_taken_back(one, before)) for one in answer.all_of(TakenBack)],
    }


def _taken_back(undone: TakenBack, before: Hand | None) -> str:
    last = (
        "the change to this hand"
        if before and before.steps
        else "the move to the next hand, or its seating"
    )
    return f"Took back: {'; '.join(map(step_text, undone.steps)) or last}."


def scorer_screen(board: Scoreboard) -> Data:
    table, logged = board.session.table(), board.session.logged
    screen: Data = {"version": board.version(), "usual": _usual(table), "findings": []}
    screen["known"] = known = board.session.known_players()
    if table is None:
        return screen
    hand, state, ref = table.hand, table.state, logged.key if logged else 0
    replay = Replay(hand, odds=False, purses=table.purses)
    last = safe(f"{len(hand.steps)}. {step_text(hand.steps[-1])}") if hand.steps else None
    buttons, at_once = buttons_for(table)
    is_old = (
        hand.header.date not in (None, datetime.date.today()) and table.over and not board.in_use
    )
    return screen | {
        "hand": table_data(ref, replay, first=len(hand.steps)),
        "evening": board.session.a_hand_of_the_evening(),
        "stale_evening": board.ended or is_old,
        "last": last,
        "last_with_suits": last if last is None or ": " in last else with_suits(last),
        "findings": flags_data(board.session.open_findings()),
        "outcome": _outcome(table, ref) if table.over else None,
        "advice": safe(advice_in_taps(table)),
        "buttons": [*buttons, *buy_ins_for(table)],
        "at_once": at_once,
        "totals": totals_button(state),
        "any_line": any_line(state),
        "table_lines": table_lines(state),
        "between_hands": between_hands(state, known),
        "unpaid": has_play(hand) and not table.over,
        "revision": board.session.revision(),
        "purses": safe(
            ", ".join(
                f"{name} {coins}"
                for name, coins in coins_left(hand, table.purses).items()
                if name in hand.header.players
            )
        ),
    }


def _outcome(table: Table, ref: int) -> str:
    judgement, currency = judge_hand(table.hand), table.hand.header.currency
    audit = judgement.audit
    so_far = ", as far as it was recorded" if audit.partial and audit.verdict == "clean" else ""
    ask = tag("a.button", "Before anyone pays: look for a slip", href=f"#hand={ref}")
    results = sorted((one.questioned - one.result, one.name) for one in table.balances)
    nets = ", ".join(f"{name} {-loss:{'+' if loss else ''}}" for loss, name in results)
    with among(table.hand.header.players):
        verdict = tag(f"strong.{audit.verdict}", f"{audit.verdict.capitalize()}{so_far}.")
        parts = (
            tag("div.verdict", verdict, " ", result_view(judgement)),
            ask if audit.verdict == "disputed" else None,
            money_view(audit, currency),
            tag("p.quiet", f"The evening: {nets}."),
        )
        return str(tag("div.outcome", parts))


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
        "venue": header.venue or "",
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
        # It changes with whatever the evening's finished hands show.
        "finished": f"{hand.id} {table.over} {board.session.revision(finished=not table.over)}",
    }
