"""`primero stats` and `primero settle`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from primero._english import counted
from primero._evening import Payment
from primero._history import Filter, PlayerStats, Stats, season_stats, settle_hands
from primero._study import HAND_TYPES
from primero_cli._options import Db, Game, Json, Player, Reason, Since, Until, day, open_log
from primero_cli._output import Line, show, show_json
from primero_cli._views.audit_report import payment
from primero_cli._views.board import percent
from primero_cli._views.tabular import table

_TYPES = (*HAND_TYPES, "unknown")
_BLOCKS = "▁▂▃▄▅▆▇█"


def stats(
    game: Game = None,
    player: Player = None,
    since: Since = None,
    until: Until = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Example:
    primero stats --game Sample
    """

    totals = season_stats(open_log(db), Filter(game, player, day(since), day(until)))
    if as_json:
        show_json(totals)
    else:
        show(_stats_lines(totals) if totals.games else ["No hands match."])


def _stats_lines(totals: Stats) -> Iterator[Line]:
    for currency in dict.fromkeys(one.currency for one in totals.players):
        players = [one for one in totals.players if one.currency == currency]
        yield [("bold", f"Players, in {currency}" if currency else "Players")]
        yield from table(
            ("player", "hands", "wins", "net", "owed", "balance over time"),
            [(p.player, p.hands, p.wins, p.net, p.owed, _chart(p.balance)) for p in players],
        )
        yield ""
        types = [name for name in _TYPES if any(name in one.winning_types for one in players)]
        yield [
            ("dim", "Bids, forced stakes, known claims that were below the hand, and wins by type:")
        ]
        yield from table(
            ("player", "bids", "forced", "under", *types), [_habits(p, types) for p in players]
        )
        yield ""
    yield [("bold", "Games")]
    yield from table(
        ("game", "currency", "hands", "evenings", "players", "pots", "disputed"),
        [
            (g.game, g.currency, g.hands, g.evenings, g.players, g.pot, g.disputed)
            for g in totals.games
        ],
    )
    if undecided := sum(one.undecided for one in totals.games):
        yield f"No winner is known in {counted(undecided, 'hand')}, so that money is in no net."
    yield ""
    yield [("bold", "To settle up:" if totals.payments else "Nothing is owed.")]
    yield from _payment_lines(totals.payments)
    if totals.payments:
        yield "Once that is paid, `primero settle` records it."


def _habits(player: PlayerStats, types: list[str]) -> tuple[object, ...]:
    under = percent(player.understated / player.known_claims) if player.known_claims else None
    wins = [player.winning_types.get(name, 0) for name in types]
    return player.player, player.bids, player.forced_stakes, under, *wins


def _chart(balance: Sequence[int]) -> str:
    low, high = min(0, *balance), max(0, *balance)
    return "".join(
        _BLOCKS[(net - low) * (len(_BLOCKS) - 1) // (high - low or 1)] for net in balance
    )


def _payment_lines(payments: Sequence[Payment]) -> list[Line]:
    return [f"  {payment(one, one.currency)}" for one in payments]


def settle(
    hands: Annotated[
        list[str] | None,
        typer.Argument(metavar="[HAND]...", help="Ids in the log; else all of it."),
    ] = None,
    reason: Reason = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Each hand gets the `pays` lines that square it, however the players netted them.

    Example:
      primero settle Sample
    """

    settlement = settle_hands(open_log(db), hands or (), reason)
    settled, payments = settlement.hands, settlement.payments
    if as_json:
        show_json({"settled": settled, "payments": payments})
    elif settled:
        netted = "Netted, that is:" if payments else "The debts cancel out."
        show([f"Settled {counted(len(settled), 'hand')}. {netted}", *_payment_lines(payments)])
    else:
        show(["Nothing is owed."])
