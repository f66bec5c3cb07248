"""A hand's result, ledger and debts; and the key to its rules."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby

from primero._books import Debt, in_coin
from primero._game.engine import Finding
from primero._game.english import capitalised
from primero._game.hands import Hand
from primero._game.referee import Audit, Judgement, Transfer, result_by_pots
from primero._game.rules import TYPES, RulesError, rules_in_words
from primero._notation import step_text
from primero._pages.markup import (
    Content,
    Markup,
    items,
    joined,
    table,
    tag,
    with_breaks,
    with_suits,
)
from primero._pages.titles import with_ids_in_words
from primero._reports.audits import IN_THE_RESULTS, Ways, headline, payment, ruling, ways_out
from primero._reports.text import json_text, plain
from primero._study import REVIEW_MODEL, sheet_of_rules
from primero_events._stream import Money

_LOOKS = {"question": "p.question", "mend": "p.question", "plain": "p", "quiet": "p.quiet"}
_ASK_FIRST = "Ask the table first: a slip in the record may explain this."
_TERMS = {
    "suzuki": {
        "pass": "Change some cards, and pay nothing.",
        "bid": "Put in coins, and claim a hand that is higher than the last claim.",
        "stake": "Put in as much as the last bid.",
        "cover": "A bid is covered once someone has staked it.",
        "forced": "If nobody covers a bid, the last player to answer it has to stake.",
        "prove": "Show the forced player that the claim was true.",
    },
    "rounds": {
        "check": "Stay in, and pay nothing.",
        "bet": "Put in coins for the others to match.",
        "call": "Match the bet.",
        "raise": "Match the bet, and add to it.",
        "forced": "At some tables one player has to call a bet that nobody took up.",
        "side pot": "Coins that a player who is all in could not match, and so cannot win.",
    },
}
_TERMS_OF_ANY_HAND = {
    "outs": "The cards that, if drawn, would make the hand that is hoped for.",
    "6?": "A six whose suit was not seen. ?♥ is some heart, and a card's back is not known at all.",
    "suits": "In the Latin pack ♥ are cups, ♦ coins, ♣ batons and ♠ swords.",
}
_SUM = re.compile(r" \([0-9 +]+ = [0-9]+\)")
_LEDGER = {"Paid": "paid", "Due": "due", "Took": "collected", "Net": "net", "Owed": "owed"}


def money_view(
    audit: Audit, currency: str | None, ref: int = 0, money: Money | None = None
) -> Markup:
    """Shows who pays whom, and what to ask first. It is empty for a hand with nothing to say."""
    ways = Ways("", "On the scorer's page, that is “Say what each put in”.")
    said = [*ruling(audit, currency), *ways_out(audit, currency, ways)]
    debts = audit.transfers if audit.firm else None
    unsearched = debts and audit.findings and audit.mends is None
    return joined(
        None if audit.firm else tag("p.label", "Not firm"),
        tag("p.question", _ASK_FIRST) if unsearched else None,
        debts_view(debts, currency, hand=ref) if debts else None,
        tag("p.quiet", IN_THE_RESULTS) if debts and money == "counters" else None,
        (tag(_LOOKS[tone], quoted(text.strip())) for tone, text in said if tone != "payment"),
    )


def quoted(text: str) -> str:
    """Tidies one of Primero's sentences for a page: its quotes, cards, rules and hands' ids."""
    return with_suits(with_ids_in_words(re.sub("`([^`]*)`", _in_quotes, text)))


def _in_quotes(found: re.Match[str]) -> str:
    with suppress(RulesError):
        return f"“{rules_in_words(found[1], in_full=True)}”"
    return f"“{found[1]}”"


def finding_in_words(finding: Finding) -> str:
    return finding.message if finding.code == "objection" else with_suits(finding.message)


def result_view(judgement: Judgement) -> Markup:
    """Says who won and why, with a row for each pot. The sums of the points come after that."""
    sentences = list(map(with_suits, result_by_pots(judgement)))
    if sum(pot.contested for pot in judgement.pots) > 1:
        return items("result", (_SUM.sub("", one) for one in sentences))
    words = " ".join(sentences)
    sums = "; ".join(found.strip(" ()") for found in _SUM.findall(words))
    return joined(
        tag("p.result", _SUM.sub("", words)),
        tag("p.quiet.sums", f"The points: {sums}.") if sums else None,
    )


def steps_view(hand: Hand) -> Markup:
    return tag("ol", (tag("li", line_in_words(step_text(step))) for step in hand.steps))


def line_in_words(text: str) -> str:
    """Tidies a line of the notation for a reader. Someone's own words stay as they were."""
    return with_breaks(text) if ": " in text else with_suits(text)


def audit_view(
    audit: Audit,
    currency: str | None,
    result: Content = None,
    ref: int = 0,
    money: Money | None = None,
) -> Markup:
    findings = (
        tag(
            f"li.flag.{one.severity}",
            tag(
                "a",
                f"Step {one.step}: {finding_in_words(one)}",
                href=f"#hand={ref}&step={one.step}" if ref else None,
            ),
        )
        for one in audit.findings
    )
    rows = (
        [one.name, *(getattr(one, figure) for figure in _LEDGER.values())] for one in audit.players
    )
    ledger = tag(
        "div.scroll",
        table("figures.ledger", ("Player", *_LEDGER), rows),
        tabindex=0,
        role="group",
        aria_label="Ledger",
    )
    return joined(
        tag(
            "p",
            tag(f"strong.{audit.verdict}", audit.verdict.capitalize()),
            plain(headline(audit, currency)[2:]),
            ".",
        ),
        result,
        tag("ul", findings) if audit.findings else None,
        money_view(audit, currency, ref, money),
        ledger,
        tag(
            "p.quiet",
            "Due is what the rules required. Owed is still to come, or to be paid if it is "
            "below 0.",
        ),
    )


def guide_view(rules: str, with_examples: bool = True) -> Markup:
    """Builds the panels that say how to play: the turns, the ranking and the points."""
    sheet = sheet_of_rules(rules)
    changed = [
        meaning
        for setting, meaning in sheet.meanings.items()
        if setting in rules.split(", ") or setting.startswith(("scoring", "ties"))
    ]
    hands = (
        tag(
            "li",
            tag("span", tag("strong", capitalised(name)), tag("small", what)),
            tag("span.example", with_suits(TYPES[name][1])) if with_examples else None,
        )
        for name, what in sheet.types.items()
    )
    by_points = groupby(sorted(sheet.rank_points, key=lambda pair: -pair[1]), lambda pair: pair[1])
    points = (
        tag("li", tag("strong", " ".join(rank for rank, _ in ranks)), tag("span", worth))
        for worth, ranks in by_points
    )
    return joined(
        tag(
            "section.guide",
            tag("h3", "The hands, best first"),
            tag("ol.ranking", hands),
            tag("p", "The higher type wins, whatever the points. Within a type, more points win."),
            tag("h3", "The points of the cards"),
            tag("ul.points", points),
        ),
        tag(
            "section.guide",
            tag("h3", "How to play"),
            items("how", [*sheet.play, *changed]),
            tag("h3", "The words"),
            _terms(_TERMS[sheet.rules.play]),
        ),
    )


def _terms(terms: Mapping[str, str]) -> Markup:
    return tag("dl", ((tag("dt", term), tag("dd", meaning)) for term, meaning in terms.items()))


def key_view(rules: str) -> Markup:
    return joined(
        guide_view(rules, with_examples=False),  # Beside a hand, they might pass for its cards.
        _terms(_TERMS_OF_ANY_HAND),
        tag(
            "p",
            "“Is best” is a player's chance of holding the best hand at this step, from all that "
            "the record tells. ≈ marks an estimate. Unless bluffing is allowed, claims are taken "
            "as true. A dashed card is known only from later lines.",
        ),
        tag("p.quiet", f"In a review, {REVIEW_MODEL}"),
    )


def debts_view(
    lines: Iterable[Transfer], currency: str | None = None, **asked_by: object
) -> Markup:
    """Lists payments to make. Each line carries what the app's "Paid" button has to send."""
    debts = (line if isinstance(line, Debt) else in_coin(line, currency) for line in lines)
    return tag(
        "ul.payments",
        (tag("li", payment(debt, debt.currency), data_line=json_text(debt)) for debt in debts),
        data_asked_by=json_text(asked_by),
    )
