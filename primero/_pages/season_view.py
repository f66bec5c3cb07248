"""A season: the league table, the balances, the evenings and the records."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from primero._books import BestHand, EveningResult, Placing, Question, Season, Summary
from primero._game.english import coins, counted, date_in_words, listed
from primero._game.hands import EveningKey
from primero._pages.balances import balances_chart
from primero._pages.evening_view import (
    asking_view,
    in_currency,
    left_out_note,
    money_choice,
    question_view,
)
from primero._pages.markup import (
    Content,
    Markup,
    among,
    joined,
    panel,
    signed,
    table,
    tag,
    with_suits,
)
from primero._pages.titles import evening_title
from primero._reports.reckoning import asked_of_a_season, question_in_words

_MOST_EVENINGS, _MOST_NAMES, _MOST_QUESTIONS = 400, 5, 20

_CAUTION = (
    "Before anyone pays, look at the disputed hands. A slip in the record may explain a debt."
)


def season_view(refs: Mapping[EveningKey, int], hands: Sequence[Summary], season: Season) -> Markup:
    """Builds a season's panels. `refs` has the number in each evening's link."""
    with among(season.ledger.players()):
        return _panels(refs, hands, season)


def _panels(refs: Mapping[EveningKey, int], hands: Sequence[Summary], season: Season) -> Markup:
    parts, league = [_masthead(hands, season)], season.league()
    for currency in dict.fromkeys(row.currency for row in league):
        own = (
            (_short_date(one.evening), [(player.name, player.result) for player in one.players])
            for one in season.evenings
            if one.currency == currency
        )
        chart = balances_chart(list(own), "evening")
        left_out = sum(not hand.nets for hand in hands if hand.currency == currency)
        parts += [
            _league(league, currency, left_out),
            panel(f"Evening by evening{in_currency(currency)}", chart),
        ]
    return joined(
        parts,
        _evenings(refs, season.evenings, hands),
        _records(hands) if hands else None,
        _who_pays(hands, season),
    )


def _league(league: Sequence[Placing], currency: str | None, left_out: int) -> Markup:
    rows: Iterable[list[Content]] = (
        [
            tag("td.place", row.place),
            tag("th", tag("a", row.player, href=f"#{player_address(row.player)}")),
            row.evenings,
            row.hands,
            row.wins,
            signed(row.result),
        ]
        for row in league
        if row.currency == currency
    )
    return panel(
        f"The league table{in_currency(currency)}",
        table("figures.league", ("Place", "Player", "Evenings", "Hands", "Won", "Result"), rows),
        left_out_note(left_out),
    )


def _evenings(
    refs: Mapping[EveningKey, int], evenings: Sequence[EveningResult], hands: Sequence[Summary]
) -> Markup:
    latest = evenings[-_MOST_EVENINGS:]
    one_game = len({one.evening.game for one in latest}) == 1
    played = Counter((hand.evening_key, hand.currency) for hand in hands)
    disputed = Counter(
        (one.evening_key, one.currency) for one in hands if one.verdict == "disputed"
    )
    rows: list[list[Content]] = []
    for evening in latest:
        key, own = evening.evening, (evening.evening, evening.currency)
        name = evening_title(key._replace(game=None) if one_game and key.date else key)
        winners, best = evening.winners()
        count = joined(
            played[own],
            tag("small.disputed", f", {disputed[own]} disputed") if disputed[own] else None,
        )
        link = tag("a", name, href=f"#evening={refs[key]}") if key in refs else name
        rows.append([link, count, f"{listed(winners)} {best:+}" if winners else None])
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
        rows.append(["Best hand", f"{_in_words(best)}, held by {best.player}", _link(hand)])
    return panel("The records", table("rows", ("Record", "What", "Where"), rows))


def _link(hand: Summary) -> Markup:
    where = evening_title(
        hand.evening_key._replace(game=None) if hand.evening_key.date else hand.evening_key
    )
    return tag(
        "a", f"{where}, hand {hand.label}" if hand.label else hand.id, href=f"#hand={hand.ref}"
    )


def _in_words(best: BestHand) -> str:
    return f"{best.type} {best.points} ({with_suits(best.cards)})"


def _short_date(key: EveningKey) -> str:
    return f"{key.date.day} {key.date:%b}" if key.date else key.game or ""


def _masthead(hands: Sequence[Summary], season: Season) -> Markup:
    """Gives the season's title, with its dates and places."""
    evenings = dict.fromkeys(one.evening for one in season.evenings)
    games = list(dict.fromkeys(filter(None, (one.game for one in evenings))))
    dates = sorted(filter(None, (one.date for one in evenings)))
    venues = list(dict.fromkeys(filter(None, (hand.venue for hand in hands))))
    about = (
        " to ".join(dict.fromkeys(map(date_in_words, dates[:1] + dates[-1:]))),
        listed(venues[:_MOST_NAMES]),
        f"{counted(len(evenings), 'evening')}, {counted(len(hands), 'hand')}",
    )
    title = listed(games) if 0 < len(games) <= _MOST_NAMES else "A season of Primero"
    return tag("div.masthead.wide", tag("h2", title), tag("p", " · ".join(filter(None, about))))


def player_address(name: str) -> str:
    return f"who={quote(name, safe='')}"


def player_view(
    name: str, refs: Mapping[EveningKey, int], hands: Sequence[Summary], season: Season
) -> Markup:
    """Builds one player's panels: results, best hands and statement."""
    played = [
        (evening, player)
        for evening in season.evenings
        for player in evening.players
        if player.name == name
    ][-_MOST_EVENINGS:]
    held = [(hand.best, hand) for hand in hands if hand.best and hand.best.player == name]
    held.sort(key=lambda pair: pair[0].worth, reverse=True)
    parts, league = [], season.league()
    with among(season.ledger.players()):
        for currency in dict.fromkeys(evening.currency for evening, _ in played):
            own = [
                (evening.evening, player)
                for evening, player in played
                if evening.currency == currency
            ]
            rows: list[list[Content]] = [
                [_evening_link(key, refs), player.hands, player.wins, signed(player.result)]
                for key, player in own
            ]
            rows += [
                ["In all", row.hands, row.wins, signed(row.result)]
                for row in league
                if (row.player, row.currency) == (name, currency)
            ]
            columns = [(_short_date(key), [(name, player.result)]) for key, player in own]
            parts += [
                panel(
                    f"Results{in_currency(currency)}",
                    table("figures", ("Evening", "Hands", "Won", "Result"), rows),
                ),
                panel("Evening by evening", balances_chart(columns, "evening")),
            ]
        best: list[list[Content]] = [
            [_in_words(one), _link(hand)] for one, hand in held[:_MOST_NAMES]
        ]
        return joined(
            parts,
            panel("Best hands", table("rows", ("Hand", "Where"), best)) if best else None,
            _statement(name, season),
        )


def _evening_link(key: EveningKey, refs: Mapping[EveningKey, int]) -> Content:
    title = evening_title(key)
    return tag("a", title, href=f"#evening={refs[key]}") if key in refs else title


def _statement(name: str, season: Season) -> Markup:
    titles = {
        one.evening.id: evening_title(one.evening._replace(date=None)) for one in season.evenings
    }
    rows: Iterable[list[Content]] = (
        [
            joined(
                titles.get(one.what, one.what),
                " ",
                tag("small", date_in_words(one.date) if one.date else None),
            ),
            signed(one.amount),
            tag("td.in-coin", coins(one.balance, one.currency, "+" if one.balance else "")),
        ]
        for one in season.ledger.assuming("counters").statement(name, season.since, season.until)[
            -_MOST_EVENINGS:
        ]
    )
    assumed = " Evenings that do not say how they were played are taken as played with counters."
    return panel(
        "Statement",
        table("figures", ("What", "Amount", "Balance"), rows),
        tag(
            "p.quiet",
            "A balance is still to be received, or paid if it is below 0."
            + assumed * bool(season.ledger.undeclared([name])),
        ),
    )


def _who_pays(hands: Sequence[Summary], season: Season) -> Markup:
    questions = season.questions()
    if_counters = season.to_pay("counters") if season.undeclared() else None
    some_say = season.some_say_how_they_were_played()
    is_disputed = any(hand.verdict == "disputed" and any(hand.owed) for hand in hands)
    return panel(
        "Who pays whom, for all evenings at once",
        tag("p.question", _CAUTION) if is_disputed else None,
        questions_view(questions),
        (money_choice(one.evening) for one in season.undeclared()[-_MOST_NAMES:]),
        asking_view(asked_of_a_season(season.to_pay(), if_counters, questions, some_say)),
    )


def questions_view(questions: Sequence[Question]) -> Markup:
    earlier = len(questions[:-_MOST_QUESTIONS])
    return joined(
        (question_view(question_in_words(one)) for one in questions[-_MOST_QUESTIONS:]),
        tag("p.quiet", f"There are {counted(earlier, 'earlier question')} too.")
        if earlier
        else None,
    )
