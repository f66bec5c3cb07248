"""An audit as a referee would give it: verdict, lines at fault, ledger, and who pays whom."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from primero._books import Payment, would_owe
from primero._game.engine import Finding
from primero._game.english import coins, counted, date_in_words, listed
from primero._game.hands import Hand
from primero._game.referee import OBJECTED, Audit, Mend, Slip, Transfer
from primero._notation import step_text
from primero._reports.tables import table
from primero._reports.text import Line
from primero_events import Pay

_VERDICT_STYLES = {"clean": "bold green", "settled": "bold green", "disputed": "bold red"}
_TONES = {"payment": "bold", "question": "bold yellow", "quiet": "dim"}
MENDS_TO_SHOW = 3
IN_THE_RESULTS = "That is in counters. The evening's results include it, so it is not paid on top."
_OUT_OF_BUDGET = "The search met its budget, so it may have missed something."

_NO_MEND = "No single slip in the record explains this hand."
_FIGURES = ("paid", "due", "collected", "entitled", "net", "owed")


def payment(owed: Transfer, currency: str | None) -> str:
    payer, payee = owed.payer or "The table", owed.payee or "the table"
    return f"{payer} pays {payee} {coins(owed.amount, currency)}."


def payment_made(made: Payment) -> str:
    when = f" on {date_in_words(made.date)}" if made.date else ""
    payer, payee = made.payer or "The table", made.payee or "the table"
    return f"{payer} paid {payee} {coins(made.amount, made.currency)}{when}."


def headline(audit: Audit, currency: str | None) -> list[tuple[str, str]]:
    winners = f", won by {listed(audit.winners)}" if audit.winners else ""
    proven = ", proven" if audit.proven and audit.winners else ""
    if audit.winners == ():
        winners = ", won by nobody"
    carried = f", {audit.carried_out} carried" if audit.carried_out else ""
    so_far = ", as far as it was recorded" if audit.partial and audit.verdict == "clean" else ""
    pot = coins(audit.pot, currency) if audit.money_is_known or not audit.partial else "not known"
    return [
        ("bold", f"{audit.hand}: "),
        (_VERDICT_STYLES.get(audit.verdict, "bold yellow"), audit.verdict),
        ("", f"{so_far}, pot {pot}{winners}{proven}{carried}"),
    ]


def finding_line(finding: Finding, indent: int) -> list[tuple[str, str]]:
    style = "red" if finding.severity == "error" else "yellow"
    label = f"{finding.severity} {finding.code}: "
    return [("", " " * indent), (f"bold {style}", label), (style, finding.message)]


def place(step: int, line: int | None) -> str:
    return f"step {step}" if line is None else f"line {line}, step {step}"


class Said(NamedTuple):
    """A sentence of a ruling. Its `tone` decides how a terminal or a page sets it."""

    tone: Literal["payment", "question", "mend", "plain", "quiet"]
    text: str


class Ways(NamedTuple):
    """How the reader can accept a mend, and give totals, where the ruling is shown."""

    to_accept: str
    to_total: str


# The mends of a trial are not those that `amend` would make.
IN_A_TRIAL = Ways("A trial cannot accept a mend.", "A trial cannot take totals.")


def ruling(audit: Audit, currency: str | None) -> list[Said]:
    """Says first of all what is to be paid. A debt that is not firm is never an order."""
    if not audit.firm:
        said = [Said("question", f"Nobody should pay yet. {audit.doubt}")]
    elif audit.transfers:
        said = [Said("payment", payment(one, currency)) for one in audit.transfers]
    else:
        said = [Said("plain", "No money is owed.")] * (
            audit.money_is_known and bool(audit.findings)
        )
    return [*said, *(Said("plain", caveat) for caveat in audit.caveats)]


def ways_out(audit: Audit, currency: str | None, ways: Ways) -> Iterator[Said]:
    """Gives the mends that differ in money, the other explanations, and what is left to do."""
    numbered = list(enumerate(audit.mends or (), 1))
    shown = [(number, mend) for number, mend in numbered if mend.new_money][:MENDS_TO_SHOW]
    if shown:
        yield Said("question", "Before anyone pays, ask the table whether the record has a slip:")
        yield from (Said("mend", f"Mend {number}. {mend.message}") for number, mend in shown)
        yield Said("quiet", f"A real mistake can look the same. {ways.to_accept}")
    elif numbered:
        yield Said("plain", _mends_that_move_no_money(numbered))
    yield from (Said("plain", sentence) for sentence in _questions(audit))
    if audit.doubt == OBJECTED:
        as_written = would_owe(audit.transfers or (), currency)
        yield Said("plain", f"If the record is right, {as_written}. Only the table can rule.")
    elif not audit.firm:
        yield Said(
            "plain", f"What always works is to give all that each player put in. {ways.to_total}"
        )
        as_written = would_owe(audit.transfers or (), currency)
        yield Said("plain", f"If the table confirms the record as it is, {as_written}.")


def _mends_that_move_no_money(numbered: list[tuple[int, Mend]]) -> str:
    count = MENDS_TO_SHOW if numbered[0][1].kind == "card" else 1
    named = [f"{mend.change} (mend {number})" for number, mend in numbered[:count]]
    others = [counted(len(numbered) - count, "other")] if numbered[count:] else []
    return f"A slip that changes no money would explain it: {listed([*named, *others], 'or')}."


def said_lines(said: Iterable[Said]) -> Iterator[Line]:
    for tone, text in said:
        lead = "To put it right: " if tone == "payment" else "  " if tone == "mend" else ""
        yield [(_TONES.get(tone, ""), f"  {lead}{text}")]


def audit_report(hand: Hand, audit: Audit, result: str, ways: Ways | None = None) -> Iterator[Line]:
    currency = hand.header.currency
    yield headline(audit, currency)
    yield from said_lines(ruling(audit, currency))
    if hand.header.money == "counters" and audit.transfers and audit.firm:
        yield f"  {IN_THE_RESULTS}"
    yield f"  {result}"
    yield from _findings(hand, audit)
    yield ""
    rows = [[one.name, *(getattr(one, figure) for figure in _FIGURES)] for one in audit.players]
    yield from (f"  {row}" for row in table(("player", *_FIGURES), rows))
    if audit.slips and not audit.mends:
        yield from slip_lines(audit.slips)
    advice = list(ways_out(audit, currency, ways or ways_for(hand)))
    if audit.verdict == "disputed" and ways is not IN_A_TRIAL:
        advice.append(Said("plain", _what_to_do_next(hand, audit)))
    yield from ("", *said_lines(advice)) if advice else ()


def _what_to_do_next(hand: Hand, audit: Audit) -> str:
    is_logged = hand.lines is None
    if audit.transfers and audit.firm:
        debt = audit.transfers[0]
        line = step_text(Pay(debt.payer, debt.payee, debt.amount))
        how = f'run: primero settle "{hand.id}"' if is_logged else f"add the line `{line}`."
        return f"Next, if the record is right and the debt has been paid, {how}"
    outcome, line = ("stands", "The debt stands") if audit.transfers else ("forgiven", "Ruling: …")
    how = f'primero amend "{hand.id}" --decide {outcome}' if is_logged else f"add `{line}`."
    return f"Next, correct the record. Or, if the table accepts it as it is: {how}"


def _findings(hand: Hand, audit: Audit) -> Iterator[Line]:
    """Where one slip explains them all, the errors after the first are set under it."""
    errors = [one for one in audit.findings if one.severity == "error"]
    sequel = errors[1:] if audit.mends else []
    last_step = None
    for finding in (one for one in audit.findings if one not in sequel):
        if finding.step != last_step:
            quote, last_step = step_text(hand.steps[finding.step - 1]), finding.step
            yield from ("", [("dim", f"  {place(finding.step, finding.line)}: "), ("bold", quote)])
        yield finding_line(finding, 4)
    if sequel:
        yield from ("", [("dim", "  These may only follow from the first error:")])
    for finding in sequel:
        yield [("dim", f"    {place(finding.step, finding.line)}: "), *finding_line(finding, 0)]


def _questions(audit: Audit) -> Iterator[str]:
    """Gives what a search has to say, other than its mends."""
    if audit.clean_under:
        yield other_rules_text(audit)
    if audit.next_hand_at:
        yield (
            f"Before anyone pays: this looks like two hands. If step {audit.next_hand_at} begins "
            "another, it needs a header above it, such as `Hand: 2`."
        )
    if audit.complete is False:
        yield _OUT_OF_BUDGET
    elif audit.mends == () and not audit.next_hand_at:
        yield _NO_MEND


def ways_for(hand: Hand) -> Ways:
    total = f"{hand.header.players[0]} put in 10"
    if hand.lines is None:
        amounts = " ".join(name.split()[0].upper() for name in hand.header.players)
        return Ways(
            f'If the table agrees on one: primero amend "{hand.id}" --mend NUMBER',
            f'Type their amounts for their names in: primero amend "{hand.id}" --totals '
            f'"{amounts}"',
        )
    return Ways(
        "If the table agrees on one, change that line in the file.",
        f"Write `Play was missed` where the record fell behind, and lines such as `{total}`.",
    )


def other_rules_text(audit: Audit) -> str:
    return (
        f"Under {listed((f'`{rules}`' for rules in audit.clean_under), 'or')} this hand is clean."
    )


def slip_lines(slips: Sequence[Slip]) -> Iterator[Line]:
    yield ""
    if not slips:
        yield "  No change of one card would clear the errors."
        return
    yield [("bold", "  Any one of these slips would explain it:")]
    for slip in slips:
        yield f"    {place(slip.step, slip.line)}: {slip.recorded} written for {slip.suggested}"
