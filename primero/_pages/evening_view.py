"""An evening: its results, who pays whom, the balances and the hands."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from primero._books import Payment, Reckoning, Standing, Summary
from primero._game.english import coins, counted, listed
from primero._game.hands import EveningKey
from primero._pages.balances import balances_chart
from primero._pages.markup import Content, Markup, among, items, joined, panel, signed, table, tag
from primero._pages.titles import evening_title, with_ids_in_words
from primero._pages.verdict_view import debts_view, quoted
from primero._reports.audits import payment, payment_made
from primero._reports.reckoning import (
    Asking,
    about_the_counts,
    asked_of,
    doubt_in_words,
    left_out_in_words,
    other_questions,
    question_in_words,
    where_it_went,
)
from primero._reports.text import isolated, safe

_UNSEARCHED = "Some hands with debts were not searched for slips. Look at those before anyone pays."


def evening_view(
    key: EveningKey,
    reckonings: Sequence[Reckoning],
    hands: Sequence[Summary],
    receipt: str | None = None,
) -> Markup:
    """Builds the panels of an evening, which has a reckoning for each currency."""
    parts, refs = [], {hand.id: hand.ref for hand in hands}
    with among(one.name for evening in reckonings for one in evening.players):
        for evening in reckonings:
            own = [
                (hand.label or str(place), list(hand.results()))
                for place, hand in enumerate(hands, 1)
                if hand.currency == evening.currency
            ]
            own += _as_the_counts_have_it(evening, own) if own[1:] else []
            parts += [_results(evening), _who_pays(evening, key, receipt, refs)]
            parts += [panel("Hand by hand", balances_chart(own, "hand"))] if own[1:] else []
        return joined(parts, panel("The hands", hands_table(hands)) if hands else None)


def _as_the_counts_have_it(
    evening: Reckoning, hands: Sequence[tuple[str, list[tuple[str, int]]]]
) -> list[tuple[str, list[tuple[str, int]]]]:
    """Gives a last step for the chart, if the evening's results are not the sum of its hands."""
    rest = Counter({player.name: player.result for player in evening.players})
    for _, results in hands:
        rest.subtract(dict(results))
    return [("end", list(rest.items()))] if any(rest.values()) else []


def _results(evening: Reckoning) -> Markup:
    purses = any(one.purse is not None for one in evening.players)
    rows = (
        [one.name, one.hands, signed(one.result), *([one.purse] if purses else [])]
        for one in _best_first(evening)
    )
    carried = (
        f"{coins(evening.carried, evening.currency)} was left on the table."
        if evening.carried
        else None
    )
    of_the_hands = f" of {counted(evening.hands, 'hand')}" if evening.hands else ""
    return panel(
        f"Results{of_the_hands}{in_currency(evening.currency)}",
        table("figures", ["Player", "Hands", "Result", *(["Purse"] if purses else [])], rows),
        left_out_note(len(evening.left_out)),
        carried and tag("p", carried),
        (tag("p", sentence) for sentence in about_the_counts(evening)),
        (tag("p.flag.note", quoted(f"{note.hand}: {note.message}")) for note in evening.findings),
        (tag("p.flag.note", quoted(where_it_went(pot))) for pot in evening.wrongly_carried),
    )


def _best_first(evening: Reckoning) -> list[Standing]:
    return sorted(evening.players, key=lambda one: -one.result)


def in_currency(currency: str | None) -> str:
    return f", in {currency}" if currency else ""


def left_out_note(hands: int) -> Markup | None:
    return tag("p.flag.note", left_out_in_words(hands, opening="")) if hands else None


def asking_view(asking: Asking, evening: str | None = None) -> Markup:
    """Shows what an evening asks for, or with None what the ledger does."""
    lists = (
        (
            tag("p.quiet", one.heading),
            debts_view(one.lines, evening=evening, money=one.money)
            if one.lines
            else items("payments", [one.if_empty]),
        )
        for one in asking.lists
    )
    return joined(
        (tag("p.flag.note", said) for said in asking.before),
        lists,
        (tag("p.quiet", said) for said in asking.after),
    )


def money_choice(evening: EveningKey) -> Markup:
    """Marks the place of the app's two buttons, which say how an evening was played."""
    return tag("div.money-choice", data_evening=evening.id, data_title=evening_title(evening))


def question_view(text: str, ref: int | None = None) -> Markup:
    link = (" ", tag("a", "See the hand", href=f"#hand={ref}")) if ref else None
    return tag("p.question", tag("strong", "Ask the table first. "), quoted(text), link)


def _who_pays(
    evening: Reckoning, key: EveningKey, receipt: str | None, refs: Mapping[str, int]
) -> Markup:
    asking, names = asked_of(evening), [player.name for player in evening.players]
    questions = {doubt_in_words(doubt): doubt.hand for doubt in evening.doubtful}
    questions |= {question_in_words(one): one.hand for one in other_questions(evening)}
    chat = [evening_title(key)]
    chat += [
        f"{one.name} {coins(one.result, evening.currency, '+' if one.result else '')}"
        for one in _best_first(evening)
    ]
    chat += [left_out_in_words(len(evening.left_out))] if evening.left_out else []
    chat += [
        *(f"Ask first. {with_ids_in_words(question)}" for question in questions),
        *asking.before,
    ]
    for heading, lines, *_ in asking.lists:
        chat += ["", heading, *(payment(line, line.currency) for line in lines)] if lines else []
    chat += ["", f"Receipt: {receipt}"] if receipt else []
    return panel(
        "Who pays whom",
        (question_view(text, refs.get(hand)) for text, hand in questions.items()),
        tag("p.question", _UNSEARCHED) if evening.unsearched else None,
        None if evening.money else money_choice(key),
        asking_view(asking, evening.evening),
        (tag("p.quiet", "Paid so far:"), payments_made_view(evening.paid))
        if evening.paid
        else None,
        tag(
            "details.to-paste",
            tag("summary", "As text, to paste into a chat"),
            tag("pre.for-chat", Markup(escape(isolated(safe("\n".join(chat)), names)))),
        ),
    )


def payments_made_view(payments: Iterable[Payment]) -> Markup:
    """Lists payments that were made. Each carries its id, for the app's "Take back" button."""
    return tag(
        "ul.made", (tag("li", payment_made(made), data_payment=made.id) for made in payments)
    )


def hands_table(hands: Iterable[Summary], whole_ids: bool = False) -> Markup:
    headings = (
        tag("th", "Hand", data_sort="rising"),
        tag("th.number", "Pot", data_sort="falling"),
        tag("th", "Winner", data_sort="rising"),
        "Verdict",
    )
    return table(
        "rows", headings, (_row(place, hand, whole_ids) for place, hand in enumerate(hands))
    )


def _row(place: int, hand: Summary, whole_id: bool) -> list[Content]:
    label = hand.label or str(place + 1)
    if whole_id:
        label = (
            f"{evening_title(hand.evening_key)}, hand {label}"
            if hand.label
            else "A hand with no date"
        )
    winners = "not known" if hand.winners is None else listed(hand.winners) or "nobody"
    verdict = tag(f"strong.{hand.verdict}", hand.verdict) if hand.verdict != "clean" else "clean"
    verdict = joined(verdict, tag("small", " not firm") if hand.doubt else None)
    return [
        tag("th", tag("a", label, href=f"#hand={hand.ref}"), data_key=place),
        tag("td.number", hand.pot),
        winners,
        verdict,
    ]
