"""A hand's result, ledger and debts; and the key to its rules."""

import re

from primero import Audit
from primero._referee import Judgement, result
from primero._study import REVIEW_MODEL, sheet_of_rules
from primero_cli._output import plain
from primero_cli._page.markup import Markup, items, joined, table, tag
from primero_cli._views.audit_report import Ways, headline, ruling, ways_out

_LOOKS = {"question": "p.question", "mend": "p.question", "plain": "p", "quiet": "p.quiet"}
_ASK_FIRST = "Ask the table first: a slip in the record may explain this."
_LEDGER = {"Paid": "paid", "Due": "due", "Took": "collected", "Net": "net", "Owed": "owed"}


def money_view(audit: Audit, currency: str | None) -> Markup:
    """Shows who pays whom, and what to ask first. It is empty for a hand with nothing to say."""
    ways = Ways("", "On the scorer's page, that is “I missed some of this”.")
    said = [*ruling(audit, currency), *ways_out(audit, currency, ways)]
    debts = [text for tone, text in said if tone == "payment"]
    unsearched = debts and audit.findings and audit.mends is None
    return joined(
        tag("p.question", _ASK_FIRST) if unsearched else None,
        items("payments", debts) if debts else None,
        (tag(_LOOKS[tone], quoted(text.strip())) for tone, text in said if tone != "payment"),
    )


def quoted(text: str) -> str:
    return re.sub("`([^`]*)`", r"“\1”", text)


def verdict_view(ref: int, judgement: Judgement, audit: Audit, currency: str | None) -> Markup:
    """Shows the verdict, findings and ledger. `audit` is the judgement's, perhaps with mends."""
    findings = (
        tag(
            f"li.flag.{one.severity}",
            tag("a", f"Step {one.step}: {one.message}", href=f"#hand={ref}&step={one.step}"),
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
        tag("p", result(judgement)),
        tag("ul", findings) if audit.findings else None,
        money_view(audit, currency),
        ledger,
        tag(
            "p.quiet",
            "Due is what the rules required. Owed is still to come, or to be paid if it is "
            "below 0.",
        ),
    )


def key_view(rules: str) -> Markup:
    sheet = sheet_of_rules(rules)
    changed = [
        meaning
        for setting, meaning in sheet.meanings.items()
        if setting in rules.split(", ") or setting.startswith(("scoring", "ties"))
    ]
    ranks, points = zip(*sheet.rank_points, strict=True)
    return joined(
        tag("p", "The higher type wins, whatever the points. Within a type, more points win."),
        table("rows", ("Type, highest first", "Cards"), sheet.types.items()),
        table("figures", ("Card", *ranks), [("Points", *points)]),
        tag("p", " ".join(changed)),
        tag(
            "p",
            "“Is best” is a player's chance of holding the best hand at this step, from all "
            "that the record "
            "tells. ≈ marks an estimate. Unless bluffing is allowed, claims are taken as "
            "true. A dashed card is "
            "known only from later lines.",
        ),
        tag("p.quiet", f"In a review, {REVIEW_MODEL}"),
    )
