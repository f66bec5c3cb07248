"""A season: the league table, the balances, the evenings and the records."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from primero._english import coins, counted, listed
from primero._evening import Summary, payments_by_currency
from primero_cli._page.balances import balances_chart
from primero_cli._page.evening_view import (
    evening_title,
    in_currency,
    left_out_note,
    payments_view,
    question_view,
)
from primero_cli._page.markup import Content, Markup, joined, panel, signed, table, tag
from primero_cli._views.audit_report import payment

_MOST_EVENINGS = 400

_CAUTION = (
    "Before anyone pays, look at the disputed hands. A slip in the record may explain a debt."
)


def season_view(evenings: Mapping[int, Sequence[Summary]]) -> Markup:
    """Builds a season's panels. `evenings` is in the order played, by each one's link number."""
    hands = [hand for evening in evenings.values() for hand in evening]
    parts = []
    for currency in dict.fromkeys(hand.currency for hand in hands):
        own = [
            [hand for hand in evening if hand.currency == currency] for evening in evenings.values()
        ]
        own = [evening for evening in own if evening]
        chart = balances_chart([_results(evening).items() for evening in own], "evening")
        parts += [_league(own, currency), panel(f"The balances{in_currency(currency)}", chart)]
    return joined(parts, _evenings(evenings), _records(hands), _who_pays(hands))


def _results(hands: Iterable[Summary]) -> Counter[str]:
    totals = Counter[str]()
    for hand in hands:
        for name, result in hand.results():
            totals[name] += result
    return totals


def _league(evenings: Sequence[Sequence[Summary]], currency: str | None) -> Markup:
    hands = list(chain(*evenings))
    attended = Counter(
        name for evening in evenings for name in {p for hand in evening for p in hand.players}
    )
    played = Counter(name for hand in hands for name in hand.players)
    won, results = Counter(name for hand in hands for name in hand.winners or ()), _results(hands)
    rows: Iterable[list[Content]] = (
        [name, attended[name], played[name], won[name], signed(results[name])]
        for name in sorted(played, key=lambda name: -results[name])
    )
    return panel(
        f"The league table{in_currency(currency)}",
        table("figures", ("Player", "Evenings", "Hands", "Won", "Result"), rows),
        left_out_note(sum(not hand.nets for hand in hands)),
    )


def _evenings(evenings: Mapping[int, Sequence[Summary]]) -> Markup:
    latest = list(evenings.items())[-_MOST_EVENINGS:]
    one_game = len({hands[0].evening_key.game for _, hands in latest}) == 1
    rows = []
    for ref, hands in latest:
        date, table_name = hands[0].evening_key[1:]
        name = (
            " ".join(str(part) for part in (date, table_name) if part)
            if one_game and date
            else evening_title(hands[0])
        )
        results = _results(hand for hand in hands if hand.currency == hands[0].currency)
        best = max(results.values(), default=0)
        winners = listed(player for player, result in results.items() if result == best > 0)
        disputed = sum(hand.verdict == "disputed" for hand in hands)
        count = joined(
            len(hands), tag("small.disputed", f", {disputed} disputed") if disputed else None
        )
        rows.append(
            [
                tag("a", name, href=f"#evening={ref}"),
                count,
                f"{winners} {best:+}" if winners else None,
            ]
        )
    earlier = len(evenings) - len(latest)
    note = (
        tag("p.quiet", f"That leaves out {counted(earlier, 'earlier evening')}.")
        if earlier
        else None
    )
    return panel("The evenings", table("rows", ("Evening", "Hands", "Winner"), rows), note)


def _records(hands: Sequence[Summary]) -> Markup:
    rows: list[list[Content]] = []
    for currency in dict.fromkeys(hand.currency for hand in hands):
        top = max((hand for hand in hands if hand.currency == currency), key=lambda hand: hand.pot)
        won = f", won by {listed(top.winners)}" if top.winners else ""
        rows.append(["Largest pot", f"{coins(top.pot, currency)}{won}", _link(top)])
    if known := [(hand.best, hand) for hand in hands if hand.best]:
        best, hand = max(known, key=lambda pair: pair[0].worth)
        rows.append(
            [
                "Best hand",
                f"{best.type} {best.points} ({best.cards}), held by {best.player}",
                _link(hand),
            ]
        )
    return panel("The records", table("rows", ("Record", "What", "Where"), rows))


def _link(hand: Summary) -> Markup:
    return tag("a", hand.id, href=f"#hand={hand.ref}")


def _who_pays(hands: Sequence[Summary]) -> Markup:
    results, owed = Counter[tuple[str, str | None]](), Counter[tuple[str, str | None]]()
    for hand in hands:
        for name, net, debt in zip(hand.players, hand.nets, hand.owed, strict=False):
            firm = 0 if hand.doubt else debt
            results[name, hand.currency] += net + firm
            owed[name, hand.currency] += firm
    squaring, debts = (
        [
            payment(one, one.currency)
            for one in payments_by_currency((*key, total) for key, total in totals.items())
        ]
        for totals in (results, owed)
    )
    return panel(
        "Who pays whom, for all these evenings at once",
        tag("p.question", _CAUTION) if debts else None,
        (question_view(f"{hand.id}: {hand.doubt}") for hand in hands if hand.doubt),
        payments_view(
            squaring, debts, sum(not hand.nets for hand in hands), any(hand.doubt for hand in hands)
        ),
    )
