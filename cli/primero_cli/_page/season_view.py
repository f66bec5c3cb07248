"""A season: the league table, the balances, the evenings and the records."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from primero._english import coins, counted, listed
from primero._evening import Books, Placing, Share, Summary
from primero._hands import EveningKey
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


def season_view(refs: Mapping[EveningKey, int], hands: Sequence[Summary], books: Books) -> Markup:
    """Builds a season's panels. `refs` has the number in each evening's link."""
    parts, league = [], books.league()
    evenings = [
        list(group) for _, group in groupby(books.shares, lambda one: (one.evening, one.currency))
    ]
    for currency in dict.fromkeys(row.currency for row in league):
        own = (
            [(one.player, one.result) for one in shares]
            for shares in evenings
            if shares[0].currency == currency
        )
        chart = balances_chart(list(own), "evening")
        left_out = sum(not hand.nets for hand in hands if hand.currency == currency)
        parts += [
            _league(league, currency, left_out),
            panel(f"The balances{in_currency(currency)}", chart),
        ]
    return joined(
        parts,
        _evenings(refs, evenings, hands),
        _records(hands) if hands else None,
        _who_pays(hands, books),
    )


def _league(league: Sequence[Placing], currency: str | None, left_out: int) -> Markup:
    rows: Iterable[list[Content]] = (
        [row.player, row.evenings, row.hands, row.wins, signed(row.result)]
        for row in league
        if row.currency == currency
    )
    return panel(
        f"The league table{in_currency(currency)}",
        table("figures", ("Player", "Evenings", "Hands", "Won", "Result"), rows),
        left_out_note(left_out),
    )


def _evenings(
    refs: Mapping[EveningKey, int], evenings: Sequence[Sequence[Share]], hands: Sequence[Summary]
) -> Markup:
    latest = evenings[-_MOST_EVENINGS:]
    one_game = len({shares[0].evening.game for shares in latest}) == 1
    played = Counter((hand.evening_key, hand.currency) for hand in hands)
    disputed = Counter(
        (one.evening_key, one.currency) for one in hands if one.verdict == "disputed"
    )
    rows: list[list[Content]] = []
    for shares in latest:
        key, own = shares[0].evening, (shares[0].evening, shares[0].currency)
        name = (
            " ".join(str(part) for part in key[1:] if part)
            if one_game and key.date
            else evening_title(key)
        )
        best = max(one.result for one in shares)
        winners = listed(one.player for one in shares if one.result == best > 0)
        count = joined(
            played[own],
            tag("small.disputed", f", {disputed[own]} disputed") if disputed[own] else None,
        )
        link = tag("a", name, href=f"#evening={refs[key]}") if key in refs else name
        rows.append([link, count, f"{winners} {best:+}" if winners else None])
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


def _who_pays(hands: Sequence[Summary], books: Books) -> Markup:
    squaring, debts = (
        [payment(one, one.currency) for one in some]
        for some in (books.payments("counters"), books.payments_if_coins())
    )
    left_out, provisional = sum(not hand.nets for hand in hands), any(hand.doubt for hand in hands)
    return panel(
        "Who pays whom, for all these evenings at once",
        tag("p.question", _CAUTION) if any(any(hand.owed) for hand in hands) else None,
        (question_view(f"{hand.id}: {hand.doubt}") for hand in hands if hand.doubt),
        payments_view(
            squaring, debts, left_out, provisional, None if books.undeclared() else "counters"
        ),
    )
