"""Says what a correction changes, and warns of what it may lose: a payment, or a real debt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from primero._books import Ledger, Payment
from primero._game.engine import WRONG_AMOUNT
from primero._game.english import listed
from primero._game.hands import Hand, judge_hand, renamed
from primero._game.referee import Audit, debt_in_words
from primero._notation import header_lines, step_text
from primero._store import Records
from primero_events import Pay, Settlement
from primero_events._errors import Hinted


class Change(Struct, frozen=True):
    """What a correction did. `lines` are those removed (`- …`) and added (`+ …`)."""

    lines: list[str]
    before: Audit
    after: Audit
    warnings: tuple[str, ...] = ()
    ruled: bool = False  # Whether the hand now has a ruling.
    payments: Sequence[Payment] = ()  # What was logged in place of `pays` lines.

    @property
    def moves_money(self) -> bool:
        return bool(self.payments) or money_of(self.before) != money_of(self.after)


def money_of(audit: Audit) -> tuple[object, ...]:
    """Gives all that a hand means for anyone's pocket. A change of name leaves it as it is."""
    figures = sorted((one.net or 0, one.owed or 0, seat) for seat, one in enumerate(audit.players))
    return [one for one in figures if one[:2] != (0, 0)], audit.firm, audit.carried_out


def each_result(audit: Audit) -> str:
    """Lists what a hand leaves each player with, once its debts are paid."""
    return ", ".join(f"{one.name} {(one.net or 0) + (one.owed or 0):+}" for one in audit.players)


def results_in_words(hand: Hand) -> str:
    """Gives `each_result` with the debts, or says that the money is not known."""
    audit = judge_hand(hand).audit
    if not audit.money_is_known:
        return "no known money"
    owing = f", with {listed(map(debt_in_words, audit.transfers))}" if audit.transfers else ""
    return each_result(audit) + owing + ("" if audit.firm else " in question")


def changed_lines(old: Hand, new: Hand) -> list[str]:
    old_header, new_header = header_lines(old.header), header_lines(new.header)
    lines = [f"- {line}" for line in old_header if line not in new_header]
    lines += [f"+ {line}" for line in new_header if line not in old_header]
    matcher = SequenceMatcher(None, old.steps, new.steps, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            lines += [f"- {i + 1}. {step_text(old.steps[i])}" for i in range(old_start, old_end)]
            lines += [f"+ {i + 1}. {step_text(new.steps[i])}" for i in range(new_start, new_end)]
    return lines


def change_between(old: Hand, new: Hand) -> Change:
    before, after = judge_hand(old), judge_hand(new)
    return Change(changed_lines(old, new), before.audit, after.audit, ruled=after.state.ruled)


def as_paid(change: Change, before: Ledger | None, records: Records) -> Change:
    """Takes from a change's audits what has been paid. `before` is the ledger before it."""
    return replace(
        change,
        before=before.as_paid(change.before) if before else change.before,
        after=records.ledger().as_paid(change.after) if change.after.transfers else change.after,
    )


def set_aside(old: Hand, new: Hand) -> Iterator[str]:
    """Warns of each wrong amount that is no longer refereed, since it may be a real debt."""
    before, after = judge_hand(old).audit, judge_hand(new).audit
    left, paid = {one.message for one in after.findings}, {a.name: a.paid for a in after.players}
    made_up = {one.name for one in before.players if one.paid < one.due == paid.get(one.name)}
    for finding in before.findings if after.partial else ():
        if (
            finding.code in WRONG_AMOUNT
            and finding.message not in left
            and finding.player not in made_up
        ):
            yield f"this sets aside what may be a real debt. {finding.message}"


def lost_payments(old: Hand, new: Hand) -> Iterator[str]:
    """Warns of each payment that is gone or changed, since that debt would be asked for again."""
    before, after = old.header.players, new.header.players
    gone, come = ([one for one in a if one not in b] for a, b in ((before, after), (after, before)))
    old = renamed(old, dict(zip(gone, come, strict=True))) if len(gone) == len(come) else old
    had, has = (
        Counter(step for step in hand.steps if isinstance(step, Pay | Settlement))
        for hand in (old, new)
    )
    added = list((has - had).elements())
    for step in (had - has).elements():
        lost = f"'{new.id}' no longer has the payment '{step_text(step)}'."
        if changed := next(
            (one for one in added if replace(one, amount=step.amount) == step), None
        ):
            added.remove(changed)
            yield f"{lost} It has '{step_text(changed)}' instead."
        else:
            way_back = f'primero amend "{new.id}" --add "{step_text(step)}"'
            yield Hinted(lost, f"If it was made, put it back: {way_back}")


def struck_payments(hand: Hand) -> Iterator[str]:
    """Warns of the `pays` lines that a void strikes out. A `settles` line outlives it."""
    for step in hand.steps:
        if isinstance(step, Pay):
            payer, payee = step.player or "the table", step.payee or "the table"
            yield (
                f"this strikes out the payment '{step_text(step)}'. If it was made, {payer} is "
                f"{step.amount} out of pocket, and {payee} should give that back."
            )
