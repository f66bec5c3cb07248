"""A mend in a scorekeeper's words."""

from collections.abc import Iterator

from msgspec.structs import replace

from primero._game.english import described, in_words, listed
from primero._game.hands import Hand, line_of
from primero._game.referee import Audit, Mend
from primero._mends.edits import Edit
from primero._mends.search import Fit
from primero._notation import header_lines, step_text
from primero_events import Bid, Step

_GUESSED = ("missing", "verb")  # The kinds whose line nobody wrote.
_SLIPS = {
    "missing": "One lost line",
    "doubled": "One line written twice",
    "swapped": "Two lines in the wrong order",
    "name": "One wrong name",
    "amount": "One wrong number",
    "card": "One wrong card",
    "verb": "One wrong verb",
    "seating": "Other seating",
}


def as_mend(hand: Hand, errors: int, fit: Fit, new_money: bool = True) -> Mend:
    edit = fit.edit
    headers = _header_lines(hand, edit)
    change = listed(f"`{line}`" for line in headers) or _change(hand, edit)
    which = {1: "the error", 2: "both errors"}.get(errors, f"all {in_words(errors)} errors")
    sentences = [
        f"{_SLIPS[edit.kind]} would explain {which}: {change}.",
        *_unknowns(fit),
        *_money(fit.audit),
    ]
    lines = tuple(map(step_text, edit.insert))
    return Mend(
        edit.kind,
        edit.keep,
        edit.drop,
        lines,
        " ".join(sentences),
        headers,
        _card_change(hand, edit) if edit.kind == "card" else change,
        new_money,
    )


def _header_lines(hand: Hand, edit: Edit) -> tuple[str, ...]:
    written = header_lines(hand.header)
    return tuple(line for line in header_lines(edit.header or hand.header) if line not in written)


def _card_change(hand: Hand, edit: Edit) -> str:
    old, new = (
        step_text(step).replace(",", "").split() for step in (hand.steps[edit.keep], *edit.insert)
    )
    written, meant = next(pair for pair in zip(old, new, strict=True) if pair[0] != pair[1])
    return f"`{meant}` for `{written}` at {_place(hand, edit.keep + 1)}"


def _place(hand: Hand, step: int) -> str:
    return f"step {step}" if hand.lines is None else f"line {line_of(hand, step)}"


def _change(hand: Hand, edit: Edit) -> str:
    new = listed(
        f"`{_with_claim_left_open(step) if edit.kind in _GUESSED else step_text(step)}`"
        for step in edit.insert
    )
    if edit.keep == len(hand.steps):
        return f"{new} after {_place(hand, edit.keep)}"
    here, old = _place(hand, edit.keep + 1), f"`{step_text(hand.steps[edit.keep])}`"
    match edit.kind:
        case "missing":
            return f"{new} before {here}"
        case "doubled":
            return f"strike out {old}{' and the step after it' if edit.drop > 1 else ''} at {here}"
        case "swapped":
            return f"{old}, at {here}, came after `{step_text(edit.insert[0])}`"
    return f"{new} for {old} at {here}"


def _with_claim_left_open(step: Step) -> str:
    has_claim = isinstance(step, Bid) and step.type
    return (
        f"{step_text(replace(step, type=None, points=None))} on …" if has_claim else step_text(step)
    )


def _unknowns(fit: Fit) -> Iterator[str]:
    last = fit.edit.insert[-1] if fit.edit.insert else None
    if fit.edit.kind in _GUESSED and isinstance(last, Bid) and last.type:
        yield (
            f"Its claim cannot be known: {described(last.type, last.points)}, the lowest that "
            "fits, is a guess."
        )
    if fit.any_amount:
        yield "Other amounts would fit too, so this one is a guess."


def _money(audit: Audit) -> Iterator[str]:
    if audit.transfers is None:
        yield f"Then the {'winner' if audit.winners is None else 'money'} is not known."
        return
    debts = [
        f"{t.payer or 'the table'} owes {t.payee or 'the table'} {t.amount}"
        for t in audit.transfers
    ]
    yield f"Then {listed(debts) or 'nobody owes anything'}."
    if results := [f"{one.name} {one.net:+}" for one in audit.players if one.net]:
        yield f"The hand would give {', '.join(results)}."
