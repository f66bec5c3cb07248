"""`primero stats` and `primero settle`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from primero._api.history import season_filter
from primero._api.stats import PlayerStats, Stats
from primero._books import Debt, Filter
from primero._game.cards import HAND_TYPES
from primero._game.english import coins, counted, listed, percent
from primero._reports.audits import payment
from primero._reports.reckoning import (
    PROVISIONAL,
    doubt_lines,
    nothing_is_owed,
    question_lines,
    settling_lines,
)
from primero._reports.tables import table
from primero._reports.text import Line
from primero_cli._terminal.options import (
    AsOf,
    Date,
    Db,
    Game,
    Json,
    Player,
    Reason,
    Since,
    TableFormat,
    Until,
    chosen_log,
    open_club,
    open_history,
)
from primero_cli._terminal.output import print_rows, show, show_json

_TYPES = (*HAND_TYPES, "unknown")
_LEAGUE = (
    "player",
    "currency",
    "evenings",
    "evenings_won",
    "hands",
    "wins",
    "net",
    "owed",
    "result",
)
_EVENINGS_TO_SHOW = 20
_BLOCKS = "▁▂▃▄▅▆▇█"


def stats(
    evening: Annotated[
        str | None, typer.Argument(metavar="[EVENING]", help="Only this evening, by its id.")
    ] = None,
    game: Game = None,
    player: Player = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    output: Annotated[
        TableFormat | None, typer.Option("--format", help="Only the league table, in this form.")
    ] = None,
    as_json: Json = False,
    as_of: AsOf = None,
    db: Db = None,
) -> None:
    """Example:
    primero stats --game Sample
    """
    since, until = date or since, date or until
    history = open_history(chosen_log(db, as_of))
    totals = history.stats(evening, game=game, player=player, since=since, until=until)
    if as_json:
        show_json(totals)
    elif output not in (None, "table"):
        assert output
        print_rows(output, _LEAGUE, _league(totals))
    else:
        chosen = season_filter(
            open_club(chosen_log(db, as_of)), evening, game, player, since, until
        )
        show(_stats_lines(totals, chosen) if totals.players else ["No hands match."])


def _league(totals: Stats) -> list[tuple[object, ...]]:
    return [
        (p.player, p.currency, a.evenings, a.evenings_won, p.hands, p.wins, p.net, p.owed, p.result)
        for p, a in zip(totals.players, totals.attendance, strict=True)
    ]


def _stats_lines(totals: Stats, chosen: Filter) -> Iterator[Line]:
    for currency in dict.fromkeys(one.currency for one in totals.players):
        players = [one for one in totals.players if one.currency == currency]
        attended = {a.player: a.evenings for a in totals.attendance if a.currency == currency}
        yield [("bold", f"Players, in {currency}" if currency else "Players")]
        yield from table(
            ("player", "evenings", "hands", "wins", "net", "owed", "result", "net over time"),
            [
                (
                    p.player,
                    attended[p.player],
                    p.hands,
                    p.wins,
                    p.net,
                    p.owed,
                    p.result,
                    _chart(p.balance),
                )
                for p in players
            ],
        )
        yield ""
        types = [name for name in _TYPES if any(name in one.winning_types for one in players)]
        yield [
            (
                "dim",
                "Bids, forced stakes, known claims below the hand and above it, and wins by type:",
            )
        ]
        yield from table(
            ("player", "bids", "forced", "under", "bluffs", *types),
            [_habits(p, types) for p in players],
        )
        yield ""
    yield [("bold", "Games")]
    yield from table(
        ("game", "currency", "hands", "evenings", "players", "pots", "disputed"),
        [
            (g.game, g.currency, g.hands, g.evenings or None, g.players, g.pot, g.disputed)
            for g in totals.games
        ],
    )
    yield from ("", [("bold", "Evenings")])
    yield from table(
        ("evening", "players", "winner", "result"),
        [
            (e.evening, e.players, e.winners, coins(e.result, e.currency))
            for e in totals.evenings[-_EVENINGS_TO_SHOW:]
        ],
    )
    if earlier := totals.evenings[:-_EVENINGS_TO_SHOW]:
        yield f"That leaves out {counted(len(earlier), 'earlier evening')}, which --json has too."
    yield ""
    yield from question_lines(totals.questions)
    if totals.money_is_declared:
        yield from [[("yellow", PROVISIONAL)]] if totals.questions else ()
        yield [("bold", "Still to pay:")]
        yield from (
            f"  {one}"
            for one in _sentences(totals.firm_payments)
            or [nothing_is_owed(totals.left_out, bool(totals.questions))]
        )
        yield from (
            ["`primero accounts` has the balances, and logs payments."]
            if totals.firm_payments
            else ()
        )
        return
    yield from settling_lines(
        _sentences(totals.firm_squaring),
        _sentences(totals.firm_payments),
        totals.left_out,
        bool(totals.questions),
    )
    if totals.firm_payments:
        yield "Before anyone pays, `primero audit` shows whether a slip may explain a debt."
        yield f"Once those are paid, {_how_to_settle(chosen, bool(totals.questions))} records it."


def _how_to_settle(chosen: Filter, only_firm: bool) -> str:
    """Gives the command that settles the debts shown, and no others."""
    command = "primero settle --firm" if only_firm else "primero settle"
    if chosen == Filter():
        return f"`{command}`"
    if chosen == Filter(evening=chosen.evening):
        return f'`{command} "{chosen.evening}"`'
    return f"`{command}` with the ids of those hands"


def _sentences(payments: Sequence[Debt]) -> list[str]:
    return [payment(one, one.currency) for one in payments]


def _habits(player: PlayerStats, types: list[str]) -> tuple[object, ...]:
    under = percent(player.understated / player.known_claims) if player.known_claims else None
    bluffs = f"{player.bluffs} of {player.checked_claims}" if player.checked_claims else None
    wins = [player.winning_types.get(name, 0) for name in types]
    return player.player, player.bids, player.forced_stakes, under, bluffs, *wins


def _chart(balance: Sequence[int]) -> str:
    low, high = min([0, *balance]), max([0, *balance])
    return "".join(
        _BLOCKS[(net - low) * (len(_BLOCKS) - 1) // (high - low or 1)] for net in balance
    )


def settle(
    hands: Annotated[
        list[str] | None,
        typer.Argument(metavar="[HAND]...", help="Ids in the log; else all of it."),
    ] = None,
    only_firm: Annotated[
        bool, typer.Option("--firm", help="Leave the debts that are not firm.")
    ] = False,
    reason: Reason = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Each hand gets the `pays` lines that square it, however the players netted them.

    Example:
      primero settle Sample
    """

    settlement = open_history(db).settle(*hands or (), firm=only_firm, reason=reason)
    settled, payments = settlement.settled, settlement.payments
    in_question = not all(one.firm for one in settlement.doubtful)
    if as_json:
        show_json(
            {
                "settled": settled,
                "payments": payments,
                "doubtful": settlement.doubtful,
                "covered": settlement.covered,
            }
        )
        return
    if settled:
        netted = "Netted, that is:" if payments else "The debts cancel out."
        show(
            [
                f"Settled {counted(len(settled), 'hand')}. {netted}",
                *(f"  {one}" for one in _sentences(payments)),
            ]
        )
    else:
        show([nothing_is_owed(settlement.left_out, in_question)])
    if settlement.covered:
        show([f"Skipped what payments already cover, in {listed(settlement.covered)}."])
    show(doubt_lines(settlement.doubtful, settlement.unsearched))
    if in_question:
        fate = "were left" if only_firm else "are recorded as paid too. --firm leaves them"
        show([f"The debts that are not firm {fate}."])
