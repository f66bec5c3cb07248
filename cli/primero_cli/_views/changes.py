"""What a correction changed in the lines, the verdict and the money."""

from collections.abc import Iterator

from primero._english import listed
from primero._history import Change
from primero_cli._output import Line
from primero_cli._views.audit_report import finding_line, payment


def change_lines(change: Change, currency: str | None) -> Iterator[Line]:
    before, after = change.before, change.after
    for line in change.lines:
        yield [("red" if line.startswith("-") else "green", f"  {line}")]
    same = before.verdict == after.verdict
    yield f"  Verdict: {'still' if same else before.verdict + ' →'} {after.verdict}."
    figures: list[tuple[str, object, object]] = [
        ("Id", before.hand, after.hand),
        ("Pot", before.pot, after.pot),
        ("Winners", listed(before.winners or ()) or None, listed(after.winners or ()) or None),
    ]
    old_accounts = {account.name: account for account in before.players}
    for new in after.players:
        if old := old_accounts.get(new.name):
            figures += [
                (f"{new.name}, net", old.net, new.net),
                (f"{new.name}, owed", old.owed, new.owed),
            ]
    for name, was, now in figures:
        if was != now:
            yield f"  {name}: {_or_unknown(was)} → {_or_unknown(now)}."
    if (before.pot, before.players) == (after.pot, after.players):
        yield "  The money is unchanged."
    known = {finding.message for finding in before.findings}
    yield from (finding_line(one, 2) for one in after.findings if one.message not in known)
    for transfer in after.transfers or ():
        yield f"  Still to pay: {payment(transfer, currency)}"


def _or_unknown(value: object) -> object:
    return "unknown" if value is None else value
