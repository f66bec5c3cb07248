"""`primero stats` and `primero settle`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

import typer
from msgspec.structs import asdict

from primero._api.stats import PlayerStats, Stats
from primero._club import Settle, Settled
from primero._game.cards import HAND_TYPES
from primero._game.english import coins, counted, listed, percent
from primero._reports.audits import payment
from primero._reports.changes import how_it_was_settled
from primero._reports.reckoning import (
    asked_of_a_season,
    asking_lines,
    doubt_lines,
    nothing_is_owed,
    question_lines,
)
from primero._reports.tables import table
from primero._reports.text import Line
from primero_cli._terminal.asking import NOTHING_WRITTEN, DryRun, Preview, Yes, after_asking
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
    "place", "player", "currency", "evenings", "evenings_won", "hands", "wins", "net", "owed",
    "unrecorded", "result", "questioned",
)  # fmt: skip
_EVENINGS_TO_SHOW = 20
_BLOCKS = "▁▂▃▄▅▆▇█"


def stats(
    evening: Annotated[
        str | None, typer.Argument(metavar="[EVENING]", help="Only the evening with this id.")
    ] = None,
    game: Game = None,
    player: Player = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    output: Annotated[
        TableFormat | None,
        typer.Option("--format", help="Print the league table in this form, such as csv."),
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
        print_rows(output, _LEAGUE, [[row[name] for name in _LEAGUE] for row in _league(totals)])
    else:
        is_a_part = any((evening, game, player, since, until))
        show(
            _stats_lines(totals, is_a_part)
            if totals.players
            else ["No hands match.", *question_lines(totals.questions)]
        )


def _league(totals: Stats) -> list[dict[str, object]]:
    """Gives the league's rows. `owed` has only the firm debts, so that each row adds up."""
    return [
        asdict(player) | asdict(attended) | {"owed": player.owed - player.questioned}
        for player, attended in zip(totals.players, totals.attendance, strict=True)
    ]


def _stats_lines(totals: Stats, is_a_part: bool) -> Iterator[Line]:
    for currency in dict.fromkeys(one.currency for one in totals.players):
        players = [one for one in totals.players if one.currency == currency]
        yield [("bold", f"Players, in {currency}" if currency else "Players")]
        rows = [row for row in _league(totals) if row["currency"] == currency]
        unused = ["currency", "evenings_won"]
        unused += [
            name for name in ("unrecorded", "questioned") if not any(row[name] for row in rows)
        ]
        columns = [name for name in _LEAGUE if name not in unused]
        yield from table(
            (*columns, "net over time"),
            [
                [*(row[name] for name in columns), _chart(player.balance)]
                for row, player in zip(rows, players, strict=True)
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
    if_counters = None if totals.money_is_declared else totals.firm_squaring
    some_say = totals.some_money_is_declared
    yield from asking_lines(
        asked_of_a_season(totals.to_pay, if_counters, totals.questions, some_say)
    )
    if some_say and not totals.money_is_declared:
        yield "`primero accounts` names the evenings that do not say how they were played."
    elif totals.to_pay and totals.money_is_declared:
        yield "`primero accounts` has the balances, and logs payments."
    elif totals.to_pay:
        yield "Before anyone pays, `primero audit` shows whether a slip may explain a debt."
        command = "primero pay" if is_a_part else "primero settle"
        yield f"Once those are paid, `{command}` records it."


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
        typer.Argument(
            metavar="[HAND]...", help="The hands to settle. If you name none, all are settled."
        ),
    ] = None,
    in_question: Annotated[
        bool,
        typer.Option(
            "--all/--firm", help="With --all, settle even the debts that are still in question."
        ),
    ] = False,
    reason: Reason = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """A player who put in too little, or took too much, owes the others. This closes such debts.
    For winnings that were handed over, use `primero pay`.

    Example:
      primero settle Sample
    """
    club, request = open_club(db), Settle(hands or (), in_question, reason)
    # Naming hands is consent enough, unless that takes debts which may not be real.
    is_agreed = yes or as_json or bool(hands and not in_question)
    preview = Preview[Settled](
        lambda planned: bool(planned.settled), partial(_settled_lines, in_question, False)
    )
    done = club.plan(request) if dry_run else after_asking(club, request, preview, is_agreed)
    if as_json:
        names = ("settled", "payments", "doubtful", "covered", "in_counters", "logged")
        show_json({name: getattr(done, name) for name in names})
    elif dry_run:
        show([*preview.lines(done), NOTHING_WRITTEN])
    else:
        show(_settled_lines(in_question, True, done))


def _settled_lines(in_question: bool, is_done: bool, done: Settled) -> Iterator[Line]:
    unknown = sum(question.kind == "unknown-money" for question in done.questions)
    # Once the doubtful debts are recorded as paid, it is too late to ask about them.
    doubts = [doubt for doubt in done.doubtful if doubt.firm or not (in_question and is_done)]
    yield from doubt_lines(doubts, done.unsearched)
    yield from question_lines([one for one in done.questions if one.kind == "mixed-money"])
    if done.settled:
        did = "Settled" if is_done else "This would settle"
        netted = "Netted, that is:" if done.payments else "The debts cancel out."
        yield f"{did} {counted(len(done.settled), 'hand')}. {netted}"
        yield from (f"  {payment(line, line.currency)}" for line in done.payments)
        yield from how_it_was_settled(done) if is_done else ()
    else:
        yield nothing_is_owed(unknown, len(done.questions) > unknown)
    if done.covered:
        yield f"Skipped what payments already cover, in {listed(done.covered)}."
    if not all(doubt.firm for doubt in done.doubtful):
        taken = f"{'are' if is_done else 'would be'} recorded as paid too, and so enter the results"
        left = "were left. If the table confirms them, --all takes them too"
        yield f"The debts that are not firm {taken if in_question else left}."
