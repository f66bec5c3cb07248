"""What a correction changed in the lines, the verdict and the money."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from primero._books import left_after_void, payments_in, reckon, result_of, summary_of, would_owe
from primero._club import Change, Intake, Settled, Voiding, each_result
from primero._game.english import counted, listed
from primero._game.hands import Hand, judge_hand, kind_of
from primero._game.referee import Account, Audit
from primero._reports.audits import finding_line, headline, payment, payment_made
from primero._reports.tables import table
from primero._reports.text import Line
from primero._store import Revision
from primero._study import Comparison
from primero_events import BuyIn, CashOut, PurseCount, Settlement

_OUTLIVING = {BuyIn: "buy-ins", PurseCount: "counts", CashOut: "counts", Settlement: "payments"}


def change_lines(change: Change, currency: str | None, in_detail: bool = True) -> Iterator[Line]:
    """Tells a change. Unless `in_detail`, each player has one figure: what the hand leaves them."""
    before, after = change.before, change.after
    for line in change.lines:
        yield [("red" if line.startswith("-") else "green", f"  {line}")]
    same = before.verdict == after.verdict
    yield f"  Verdict: {'still' if same else before.verdict + ' →'} {after.verdict}."
    figures: list[tuple[str, object, object]] = [
        ("Id", before.hand, after.hand),
        ("Pot", before.pot, after.pot),
        ("Carried on", before.carried_out, after.carried_out),
        ("Winners", _winners(before), _winners(after)),
    ]
    old_accounts = {account.name: account for account in before.players}
    accounts = [(old_accounts[new.name], new) for new in after.players if new.name in old_accounts]
    for old, new in accounts:
        details = [
            (f"{new.name}, net", old.net, new.net),
            (f"{new.name}, owed", old.owed, new.owed),
        ]
        result = f"{new.name}'s result", _result(old, before), _result(new, after)
        figures += details if in_detail else [result]
    for name, was, now in figures:
        if was != now:
            yield f"  {name}: {_or_unknown(was)} → {_or_unknown(now)}."
    if (before.pot, before.players) == (after.pot, after.players):
        yield "  The money is unchanged."
    elif in_detail:
        yield from (
            f"  {new.name}, net: still {new.net}."
            for old, new in accounts
            if (old.net, old.owed) == (new.net, new.owed) and new.net is not None
        )
    if (
        before.transfers
        and not after.transfers
        and change.ruled
        and [p.net for p in before.players] == [p.net for p in after.players]
    ):
        yield "  A ruling cancels the debts, and moves no coins: each keeps what they took."
    known = {finding.message for finding in before.findings}
    yield from (finding_line(one, 2) for one in after.findings if one.message not in known)
    for transfer in after.transfers or () if after.firm else ():
        yield f"  Still to pay: {payment(transfer, currency)}"
    if not after.firm:
        yield f"  Nobody should pay yet. {after.doubt}"
    yield from (f"  {caveat}" for caveat in after.caveats if caveat not in before.caveats)
    yield from _warning_lines(change.warnings)


def _result(account: Account, audit: Audit) -> str | None:
    if account.net is None:
        return None
    result = result_of(account.net, account.owed or 0, 0 if audit.firm else account.owed or 0)
    return f"{result:+}" if result else "0"


def _winners(audit: Audit) -> str | None:
    return None if audit.winners is None else listed(audit.winners) or "nobody"


def _or_unknown(value: object) -> object:
    return "unknown" if value is None else value


def voiding_lines(voiding: Voiding, is_done: bool = True) -> Iterator[Line]:
    hand = voiding.hand
    if kind_of(hand) == "payments":
        did = "Took back" if is_done else "This would take back"
        yield from (f"{did}: {payment_made(made)}" for made in payments_in(hand))
        return
    kept = f" Its {kept} are kept." if (kept := _what_outlives(hand)) else ""
    if is_done:
        yield f"Voided {hand.id}. It no longer counts.{kept}"
    else:
        yield f"This would void {hand.id}, so that it no longer counts.{kept}"
    yield from (f"  {name}: {result:+} → 0." for name, result in _results_of(hand) if result)
    yield from _warning_lines(voiding.warnings)


def foreseen_lines(
    foreseen: Change | Voiding, currency: str | None, in_detail: bool = True
) -> Iterator[Line]:
    if isinstance(foreseen, Voiding):
        yield from voiding_lines(foreseen, is_done=False)
    else:
        yield [("bold", f"This would amend {foreseen.before.hand}")]
        yield from change_lines(foreseen, currency, in_detail)


def restoring_lines(hand: Hand, is_done: bool = True) -> Iterator[Line]:
    yield f"'{hand.id}' {'is' if is_done else 'would be'} back."
    yield from (f"  {name}: 0 → {result:+}." for name, result in _results_of(hand) if result)


def _results_of(hand: Hand) -> list[tuple[str, int]]:
    """Gives what a record gains or loses each player, be it a hand or only counts."""
    if kind_of(hand) == "hand":
        return list(summary_of(0, hand, judge_hand(hand)).results())
    return [(one.name, one.result) for evening in reckon([hand]) for one in evening.players]


def intake_lines(intake: Intake, is_done: bool = True, in_detail: bool = True) -> Iterator[Line]:
    """Says what an import or a merge does to the hands that the log had."""
    for hand, change in intake.changes():
        yield [("bold", f"{'Amended' if is_done else 'This would amend'} {hand.id}")]
        yield from change_lines(change, hand.header.currency, in_detail)
    yield from intake.kept
    for hand in intake.merged.restored:
        yield from restoring_lines(hand, is_done)
    for hand in intake.merged.struck:
        yield from voiding_lines(Voiding(hand, ()), is_done)


def _what_outlives(hand: Hand) -> str:
    kinds = {type(step) for step in left_after_void(hand).steps}
    return listed(dict.fromkeys(words for kind, words in _OUTLIVING.items() if kind in kinds))


def _warning_lines(warnings: Iterable[str]) -> list[Line]:
    return [[("yellow", f"  Take care: {warning}")] for warning in warnings]


def comparison_lines(comparison: Comparison, currency: str | None) -> Iterator[Line]:
    def side(step: int | None, line: str | None) -> str:
        return f"{step}. {line}" if step else line or "(no such line)"

    rows = [
        (side(one.first_step, one.first), side(one.second_step, one.second))
        for one in comparison.differences
    ]
    yield from table(("A", "B"), rows) if rows else ["No line of one contradicts the other."]
    for name, audit in zip("AB", comparison.audits, strict=True):
        yield from ("", [("bold", f"{name}  "), *headline(audit, currency)])
        if audit.money_is_known:
            yield f"  {leaves_each(audit)}"
        if audit.transfers:
            yield f"  By this account, {would_owe(audit.transfers, currency)}."
    if comparison.same_money:
        yield from ("", [("bold green", "The money is the same by both.")])
    else:
        yield from ("", [("bold red", "The difference matters: the money is not the same.")])


def leaves_each(audit: Audit) -> str:
    return f"{'With its debts paid, it' if audit.transfers else 'It'} leaves {each_result(audit)}."


def revision_lines(revisions: Sequence[Revision]) -> Iterator[Line]:
    if revisions:
        yield [("bold yellow", "But hands under that receipt have been changed since:")]
    renamings = defaultdict(list)
    for one in revisions:
        if one.renamed:
            renamings[one.renamed].append(one)
    for (old, new), own in renamings.items():
        hands, day = (
            counted(len({one.hand for one in own}), "hand"),
            own[-1].recorded_at.astimezone(),
        )
        yield f"  {old} was renamed to {new} in {hands}, on {day:%Y-%m-%d at %H:%M}."
        yield f"    {new} now has the results of those hands. No amount has changed."
    for one in (one for one in revisions if not one.renamed):
        what = {"recorded": "added to", "undone": "partly taken back"}.get(one.kind, one.kind)
        what = f"given {listed(one.added)}" if one.added else what
        why = f": {one.reason}" if one.reason else ", with no reason given"
        yield f"  {one.hand} was {what} on {one.recorded_at.astimezone():%Y-%m-%d at %H:%M}{why}."
        money = [f"{own.player} net {own.net:+}, owed {own.owed:+}" for own in one.money]
        yield f"    {'; '.join(money) or 'The money is unchanged'}."


def how_it_was_settled(done: Settled) -> Iterator[str]:
    """Says whether that was counters or money, since only money pays the accounts."""
    if done.in_counters:
        which = (
            "That was"
            if done.in_counters == done.settled
            else f"In {listed(done.in_counters)} that was"
        )
        yield f"{which} counters, at the table. The evening's results are still to be paid."
    if done.in_counters != done.settled:
        which = "The rest" if done.in_counters else "That"
        yield f"{which} was real money, and the accounts have it."
